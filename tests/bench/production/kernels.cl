#define RADIUS 8

__kernel void convolve(int n, __global const float* image, __constant float* filter,
                       __global float* blurred) {
    const int x = get_global_id(0);
    const int y = get_global_id(1);
    float sum = 0;
    for (int down = -RADIUS; down <= RADIUS; ++down) {
        for (int across = -RADIUS; across <= RADIUS; ++across) {
            sum += image[clamp(y + down, 0, n - 1) * n + clamp(x + across, 0, n - 1)] *
                   filter[(down + RADIUS) * (2 * RADIUS + 1) + across + RADIUS];
        }
    }
    blurred[y * n + x] = sum;
}

__kernel void relax(int n, __global const float* u, __global float* next) {
    const int x = get_global_id(0);
    const int y = get_global_id(1);
    const int i = y * n + x;
    const bool is_inside = x > 0 && y > 0 && x < n - 1 && y < n - 1;
    next[i] = is_inside ? u[i] + 0.2f * (u[i - 1] + u[i + 1] + u[i - n] + u[i + n] - 4 * u[i]) : u[i];
}
