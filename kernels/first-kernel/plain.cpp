// A CPU kernel is a plain function, called once. The compiler turns this loop into vector code.
void add(int n, const real* x, const real* y, real* sum) {
    for (int i = 0; i < n; ++i) {
        sum[i] = x[i] + y[i];
    }
}
