// The search, with two ways to rank points. FUNCTION and GLOBAL are each language's qualifiers.
#define DIMENSIONS 8

FUNCTION real rank(GLOBAL const real* point, GLOBAL const real* query) {
    real sum = 0;
    for (int d = 0; d < DIMENSIONS; ++d) {
#if EXPANDED
        // |p|^2 - 2 p.q, which is how a search becomes a matrix product; |q|^2 changes no order.
        // The terms grow with the distance from the origin, and their differences do not.
        sum += point[d] * point[d] - 2 * point[d] * query[d];
#else
        sum += (point[d] - query[d]) * (point[d] - query[d]);
#endif
    }
    return sum;
}

// Of equally near points, the first.
FUNCTION int find_nearest(int points, GLOBAL const real* cloud, GLOBAL const real* query) {
    int nearest = 0;
    real least = rank(cloud, query);
    for (int point = 1; point < points; ++point) {
        const real candidate = rank(cloud + point * DIMENSIONS, query);
        if (candidate < least) {
            least = candidate;
            nearest = point;
        }
    }
    return nearest;
}
