// The same steps in binary128. So the error shown is that of rounding, not of the method.
#include <vector>

#define FUNCTION static
#define GLOBAL
#define WEIGHTS 0
#include "stencil.h"

void evolve(int n, int time_steps, real rate, real* u) {
    for (int step = 0; step < time_steps; ++step) {
        const std::vector<real> last(u, u + n * n);
        for (int i = 0; i < n * n; ++i) {
            u[i] = next_temperature(n, rate, last.data(), i / n, i % n);
        }
    }
}
