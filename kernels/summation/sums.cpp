// Four ways to add n numbers on a CPU.

// Each addition rounds at the size of the total, which soon dwarfs the terms.
void serial(int n, const real* x, real* total) {
    real sum = 0;
    for (int i = 0; i < n; ++i) {
        sum += x[i];
    }
    *total = sum;
}

// Halves are added to halves, so a term passes through log n roundings, not n.
void tree(int n, const real* x, real* total) {
    if (n <= 16) {
        serial(n, x, total);
        return;
    }
    real left;
    real right;
    tree(n / 2, x, &left);
    tree(n - n / 2, x + n / 2, &right);
    *total = left + right;
}

// Kahan's sum: what one addition loses is recovered and put into the next.
void compensated(int n, const real* x, real* total) {
    real sum = 0;
    real lost = 0;
    for (int i = 0; i < n; ++i) {
        const real term = x[i] + lost;
        const real next = sum + term;
        lost = term - (next - sum);
        sum = next;
    }
    *total = sum;
}

// Many independent sums fill the vector units and the cores. Each is also short, and so accurate.
void tuned(int n, const real* x, real* total) {
    constexpr int lanes = 256 / sizeof(real);
    constexpr int block = 256 * lanes;
    real sum = 0;
#pragma omp parallel for reduction(+ : sum) if (n > 4 * block)
    for (int first = 0; first < n; first += block) {
        const int end = n - first < block ? n : first + block;
        real sums[lanes] = {};
        int i = first;
        for (; i + lanes <= end; i += lanes) {
            for (int lane = 0; lane < lanes; ++lane) {
                sums[lane] += x[i + lane];
            }
        }
        for (int lane = 0; i + lane < end; ++lane) {
            sums[lane] += x[i + lane];
        }
        real block_sum;
        tree(lanes, sums, &block_sum);
        sum += block_sum;
    }
    *total = sum;
}
