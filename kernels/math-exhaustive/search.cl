#define FUNCTION
#define FROM_BITS as_float
#include "ulp_error.h"

// A group of up to 64 searches one bucket.
__kernel void search(int bits, __global real* worst_ulp) {
    __local real worsts[64];
    const uint bucket = get_group_id(0);
    real worst = 0;
    for (uint part = get_local_id(0); part < inputs_per_bucket(bits); part += get_local_size(0)) {
        worst = fmax(worst, ulp_error(bit_pattern(bucket, part, bits)));
    }
    worsts[get_local_id(0)] = worst;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) == 0) {
        for (int other = 1; other < get_local_size(0); ++other) {
            worst = fmax(worst, worsts[other]);
        }
        worst_ulp[bucket] = worst;
    }
}
