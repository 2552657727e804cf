#define FUNCTION
#define GLOBAL __global
#include "nearest.h"

__kernel void search(int points, int queries, __global const real* cloud,
                     __global const real* query, __global int* nearest) {
    const long i = get_global_id(0);
    if (i < queries) {
        nearest[i] = find_nearest(points, cloud, query + i * DIMENSIONS);
    }
}
