// Memory bandwidth and arithmetic rate of the CPU, on all cores.
#if defined(__AVX512F__)
constexpr int vector_bytes = 64;
#elif defined(__AVX__)
constexpr int vector_bytes = 32;
#else
constexpr int vector_bytes = 16;
#endif

typedef real Vector __attribute__((vector_size(vector_bytes)));

// Two units that each take four or five cycles need ten independent chains to stay busy.
constexpr int chains = 12;
constexpr long batch = chains * vector_bytes / sizeof(real);

void copy(long n, const real* x, real* y) {
#pragma omp parallel for simd if (parallel : n > 30000)
    for (long i = 0; i < n; ++i) {
        y[i] = x[i];
    }
}

void multiply_add(long n, real factor, real term, const real* x, real* y) {
#pragma omp parallel for schedule(guided) if (n > batch)
    for (long first = 0; first < n; first += batch) {
        const long bytes = (n - first < batch ? n - first : batch) * sizeof(real);
        Vector values[chains] = {};
        __builtin_memcpy(values, x + first, bytes);
        for (int round = 0; round < ROUNDS; ++round) {
#pragma GCC unroll 12
            for (Vector& value : values) {
                value = value * factor + term;
            }
        }
        __builtin_memcpy(y + first, values, bytes);
    }
}
