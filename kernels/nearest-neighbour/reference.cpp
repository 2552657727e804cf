#define FUNCTION static
#define GLOBAL
#define EXPANDED 0
#include "nearest.h"

int true_nearest(long index, int points, const real* cloud, const real* query) {
    return find_nearest(points, cloud, query + index * DIMENSIONS);
}
