#include "grid.inc"

#include <cmath>
#include <cstddef>
#include <vector>

namespace solver {

void diffuse(int nx, int ny, int nz, double rate, int step, const double* u, double* next) {
    const std::vector<double> source(1, 0.01 * std::exp(-static_cast<double>(step)));
#pragma omp parallel for collapse(2)
    for (int z = 0; z < nz; ++z) {
        for (int y = 0; y < ny; ++y) {
            for (int x = 0; x < nx; ++x) {
                const double here = u[AT(x, y, z)];
                next[AT(x, y, z)] = here + rate * (NEIGHBOURS(u, x, y, z) - 6.0 * here) + source[0];
            }
        }
    }
}

} // namespace solver
