// Adds two terms at a time. The classic slip is to forget the one left over when n is odd.
void add_pairs(int n, const real* x, real* total) {
    real sum = ADD_ODD_TERM && n % 2 == 1 ? x[n - 1] : 0;
    for (int pair = 0; pair < n / 2; ++pair) {
        sum += x[2 * pair] + x[2 * pair + 1];
    }
    *total = sum;
}
