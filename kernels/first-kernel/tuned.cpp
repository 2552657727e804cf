// One core cannot use all the memory's bandwidth, but waking the others costs microseconds.
void add(int n, const real* x, const real* y, real* sum) {
#pragma omp parallel for simd if (parallel : n > 30000)
    for (int i = 0; i < n; ++i) {
        sum[i] = x[i] + y[i];
    }
}
