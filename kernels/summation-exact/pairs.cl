// One group of 16 adds two terms at a time. The classic slip is to forget the one left over when
// n is odd.
__kernel void add_pairs(int n, __global const real* x, __global real* total) {
    __local real sums[16];
    const int item = get_local_id(0);
    real sum = 0;
    for (int pair = item; pair < n / 2; pair += 16) {
        sum += x[2 * pair] + x[2 * pair + 1];
    }
    sums[item] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item == 0) {
        for (int other = 1; other < 16; ++other) {
            sum += sums[other];
        }
        *total = sum + (ADD_ODD_TERM && n % 2 == 1 ? x[n - 1] : 0);
    }
}
