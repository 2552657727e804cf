__kernel void report(__local real* shared, __global real* sizes) {
    if (get_global_id(0) == 0) {
        shared[0] = get_global_size(0);
        sizes[0] = shared[0];
        sizes[1] = get_local_size(0);
    }
}
