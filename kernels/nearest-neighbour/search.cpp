#define FUNCTION static
#define GLOBAL
#include "nearest.h"

void search(int points, int queries, const real* cloud, const real* query, int* nearest) {
#pragma omp parallel for
    for (long i = 0; i < queries; ++i) {
        nearest[i] = find_nearest(points, cloud, query + i * DIMENSIONS);
    }
}
