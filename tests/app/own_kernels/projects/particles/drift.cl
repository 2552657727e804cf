typedef struct { int kind; float3 position; float mass; } Particle;
typedef struct { int count; float dt; float pull[3]; } Settings;

__kernel void drift(Settings settings, __global Particle* particles, __global float* energy,
                    __global uchar* octant)
{
    const int i = get_global_id(0);
    if (i >= settings.count)
        return;
    __global Particle* p = particles + i;
    const int3 below = convert_int3(p->position < 0.0f) ? (int3)(1, 2, 4) : (int3)(0);
    octant[i] = below.x | below.y | below.z;
    const float3 force = settings.pull[p->kind] * cross(normalize(p->position), (float3)(0, 0.6f, 0.8f));
    p->position += settings.dt / p->mass * force;
    energy[i] = p->mass / length(p->position);
}
