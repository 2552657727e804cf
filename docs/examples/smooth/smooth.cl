__kernel void smooth(int width, int height, float strength,
                     __global const float* in, __global float* out) {
    const int x = get_global_id(0), y = get_global_id(1);
    if (x >= width || y >= height) return;
    const float left = in[y * width + max(x - 1, 0)];
    const float right = in[y * width + min(x + 1, width - 1)];
    out[y * width + x] = mix(in[y * width + x], 0.5f * (left + right), strength);
}
