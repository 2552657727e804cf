#define FUNCTION
#include "newton.h"

__kernel void solve(int n, __global const real* mean_anomaly, __global const real* eccentricity,
                    __global real* anomaly) {
    const long i = get_global_id(0);
    if (i < n) {
        anomaly[i] = eccentric_anomaly(mean_anomaly[i], eccentricity[i]);
    }
}
