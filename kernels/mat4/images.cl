// A matrix as four RGBA pixels, read through the texture cache. Images hold nothing wider than f32.
__constant sampler_t exact = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;

real4 row_of(__read_only image2d_t matrices, int row) {
    return read_imagef(matrices, exact, (int2)(row % 1024, row / 1024));
}

__kernel void images(int count, __read_only image2d_t a, __read_only image2d_t b,
                     __global real4* c) {
    const int row = get_global_id(0);
    if (row / 4 >= count) {
        return;
    }
    const real4 scales = row_of(a, row);
    const int first = row / 4 * 4;
    c[row] = scales.x * row_of(b, first) + scales.y * row_of(b, first + 1) +
             scales.z * row_of(b, first + 2) + scales.w * row_of(b, first + 3);
}
