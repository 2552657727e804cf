// From which size a GPU beats the CPU.
#pragma once

#include "core/results/run.h"

namespace ulpbench {

/// One GPU's best kernel against the best on any CPU device, size by size. Failed points take no
/// part, and parameters other than the x axis are held at the last values that the GPU ran.
struct Crossover {
    enum class Kind { always, from, never }; ///< `never`: it is behind at the largest size.

    std::string device;
    Precision precision = Precision::f32;
    Kind kind = Kind::never;
    double x = 0;         ///< For `from`: interpolated between two measured sizes, on log axes.
    double largest_x = 0; ///< The largest size that both sides ran.
    double speed_up = 0;  ///< There.
    std::size_t sizes = 0;
};

/// One for each GPU and precision that shares a size with a CPU device.
std::vector<Crossover> find_crossovers(const Run& run, bool round_trip);

/// To two digits, since it lies between measurements.
std::string format_crossing(double x);

} // namespace ulpbench
