// Four ways to add n numbers with OpenCL. Groups have GROUP work-items, a power of two.

// The sum over a group, as a tree in local memory. Every work-item must call it.
real group_sum(real value, __local real* values) {
    const int item = get_local_id(0);
    values[item] = value;
    for (int stride = GROUP / 2; stride > 0; stride /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (item < stride) {
            values[item] += values[item + stride];
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    return values[0];
}

// One term for each work-item. It is accurate, but spends most of its time at barriers.
__kernel void tree(int n, __global const real* x, __global real* sums) {
    __local real values[GROUP];
    const int i = get_global_id(0);
    const real sum = group_sum(i < n ? x[i] : 0, values);
    if (get_local_id(0) == 0) {
        sums[get_group_id(0)] = sum;
    }
}

// Kahan's sum in each work-item: what one addition loses is recovered and put into the next. With a
// single group this also finishes the partial sums of the other kernels.
__kernel void compensated(int n, __global const real* x, __global real* sums) {
    __local real values[GROUP];
    real sum = 0;
    real lost = 0;
    for (int i = get_global_id(0); i < n; i += get_global_size(0)) {
        const real term = x[i] + lost;
        const real next = sum + term;
        lost = term - (next - sum);
        sum = next;
    }
    sum = group_sum(sum, values);
    if (get_local_id(0) == 0) {
        sums[get_group_id(0)] = sum;
    }
}

// Each group takes one stretch of x. Wide loads, several at once, keep the memory busy, and the
// tree is paid for once for many terms.
__kernel void tuned(int n, __global const real* x, __global real* sums) {
    __local real values[GROUP];
    const int stretch = (n / 4 + get_num_groups(0) - 1) / get_num_groups(0);
    const int first = get_group_id(0) * stretch;
    const int end = min(first + stretch, n / 4);
    real4 lanes = 0;
#pragma unroll 4
    for (int i = first + get_local_id(0); i < end; i += GROUP) {
        lanes += ((__global const real4*)x)[i];
    }
    const int rest = n / 4 * 4 + get_global_id(0);
    const real last = rest < n ? x[rest] : 0;
    const real sum = group_sum((lanes.x + lanes.y) + (lanes.z + lanes.w) + last, values);
    if (get_local_id(0) == 0) {
        sums[get_group_id(0)] = sum;
    }
}

// OpenCL 1.2 has no atomic addition of reals, so it is made from compare-and-exchange.
#if REAL_BYTES == 8
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
typedef ulong bits;
#define exchange_if_equal atom_cmpxchg
#else
typedef uint bits;
#define exchange_if_equal atomic_cmpxchg
#endif

// Groups add to the total in whatever order they finish, so the last digits vary between runs.
__kernel void atomic(int n, __global const real* x, __global real* total) {
    __local real values[GROUP];
    real sum = 0;
    for (int i = get_global_id(0); i < n; i += get_global_size(0)) {
        sum += x[i];
    }
    sum = group_sum(sum, values);
    if (get_local_id(0) != 0) {
        return;
    }
    union {
        real value;
        bits pattern;
    } seen = {0}, wanted;
    bits assumed;
    do {
        assumed = seen.pattern;
        wanted.value = seen.value + sum;
        seen.pattern = exchange_if_equal((volatile __global bits*)total, assumed, wanted.pattern);
    } while (seen.pattern != assumed);
}
