#include <math.h>

#define FUNCTION static
#include "newton.h"

void solve(int n, const real* mean_anomaly, const real* eccentricity, real* anomaly) {
    for (int i = 0; i < n; ++i) {
        anomaly[i] = eccentric_anomaly(mean_anomaly[i], eccentricity[i]);
    }
}
