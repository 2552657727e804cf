#include <math.h>

// From pi the steps only ever go down, since the function is convex. So it runs until they stop.
real anomaly_element(long i, const real* mean_anomaly, const real* eccentricity) {
    const real e = eccentricity[i];
    real angle = M_PI;
    for (real change = 1; change > 1e-18;) {
        change = (angle - e * sin(angle) - mean_anomaly[i]) / (1 - e * cos(angle));
        angle -= change;
    }
    return angle;
}
