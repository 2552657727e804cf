#define FUNCTION __device__
#include "newton.h"

__global__ void solve(int n, const real* mean_anomaly, const real* eccentricity, real* anomaly) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        anomaly[i] = eccentric_anomaly(mean_anomaly[i], eccentricity[i]);
    }
}
