#include <stdint.h>

#include "vectors.cuh"

struct Particle {
    int kind;
    float3 position;
    float mass;

    __device__ float distance() const { return ::sqrtf(dot(position, position)); }
};

struct Settings { int count; float dt, pull[3]; };

__global__ void drift(const Settings settings, Particle* particles, float* energy, uint8_t* octant)
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= settings.count)
        return;
    Particle& p = particles[i];
    octant[i] = (p.position.x < 0) | (p.position.y < 0) << 1 | (p.position.z < 0) << 2;
    const float3 force = settings.pull[p.kind] * cross(normalize(p.position), make_float3(0, .6f, .8f));
    p.position += settings.dt / p.mass * force;
    energy[i] = __fdividef(p.mass, p.distance());
}
