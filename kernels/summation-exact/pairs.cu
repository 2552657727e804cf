// One warp adds two terms at a time. The classic slip is to forget the one left over when n is odd.
__global__ void add_pairs(int n, const real* x, real* total) {
    real sum = ADD_ODD_TERM && n % 2 == 1 && threadIdx.x == 0 ? x[n - 1] : real(0);
    for (int pair = threadIdx.x; pair < n / 2; pair += 32) {
        sum += x[2 * pair] + x[2 * pair + 1];
    }
    atomicAdd(total, sum); // exact sums are the same in any order
}
