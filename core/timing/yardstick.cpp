#include "core/timing/yardstick.h"

#include "core/base/clock.h"

#include <cstdint>

namespace ulpbench {

double time_yardstick() {
    // Independent sums fill the integer units, which is what a neighbour competes for.
    std::uint64_t a = 1;
    std::uint64_t b = 2;
    std::uint64_t c = 3;
    std::uint64_t d = 4;
    std::uint64_t e = 5;
    std::uint64_t f = 6;
    const Stopwatch watch;
    for (std::uint64_t step = 0; step < 5000; ++step) {
        a += step;
        b ^= step;
        c += step;
        d ^= step;
        e += step;
        f ^= step;
        // This keeps the compiler from folding or vectorising the loop.
        __asm__ volatile("" : "+r"(a), "+r"(b), "+r"(c), "+r"(d), "+r"(e), "+r"(f));
    }
    return watch.seconds();
}

} // namespace ulpbench
