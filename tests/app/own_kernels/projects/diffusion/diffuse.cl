#include "grid.inc"

#ifdef USE_DOUBLE
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
typedef double scalar;
#else
typedef float scalar;
#endif

__kernel __attribute__((reqd_work_group_size(TILE, TILE, 2)))
void diffuse(const ushort nx, const int ny, const long nz, const scalar rate, const int step,
             __global const scalar* restrict old, __global scalar* restrict new)
{
    const int x = get_global_id(0), y = get_global_id(1), z = get_global_id(2);
    if (x >= nx || y >= ny || z >= nz)
        return;
    const scalar here = old[AT(x, y, z)];
    new[AT(x, y, z)] = here + rate * (NEIGHBOURS(old, x, y, z) - 6 * here) + SOURCE * exp((scalar)-step);
}
