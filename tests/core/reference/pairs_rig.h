// Computes a call both in binary128 and in double-double, and compares the two.
#pragma once

#include "core/backends/driver.h"
#include "core/base/or_nothing.h"
#include "core/reference/compute.h"

#include <cmath>

namespace ulpbench {

/// Null if there is none.
inline Device* first_cuda_device() {
    static const auto driver = or_nothing([] { return load_driver({Backend::cuda}); });
    static const auto device = or_nothing(
        [] { return driver != nullptr ? driver->open(driver->devices().at(0)) : nullptr; });
    return device.get();
}

/// The largest difference of an element, over its own size or, with `normwise`, over the largest.
/// Missing if double-double declines, which must leave the call as it was.
inline std::optional<double> gap_of_pairs(const Problem& problem, const Emulation& emulation,
                                          Device* gpu, bool normwise) {
    HostCall host(problem, emulation, engine::Arithmetic::wide, HUGE_VAL);
    const auto paired = host.program().may_run_in_pairs()
                            ? compute_in_pairs(host, emulation.by_element, 1e9, gpu)
                            : std::nullopt;
    if (!paired) {
        return std::nullopt;
    }
    host.reload();
    double gap = 0;
    for (const auto& [name, truth] :
         compute_outputs(host, emulation.by_element, unlimited_budget)) {
        double largest = 0;
        for (std::size_t index = 0; normwise && index < truth.values.size(); ++index) {
            largest = std::fmax(largest, std::abs(static_cast<double>(truth.values.at(index))));
        }
        for (std::size_t index = 0; index < truth.values.size(); ++index) {
            const Wide wanted = truth.values.at(index);
            const Wide found = paired->at(name).values.at(index);
            const auto near = static_cast<double>(wanted);
            const bool is_same =
                std::isnan(near) ? std::isnan(static_cast<double>(found))
                                 : found == wanted && std::signbit(near) ==
                                                          std::signbit(static_cast<double>(found));
            const double error =
                std::abs(static_cast<double>(found - wanted)) / std::max(std::abs(near), largest);
            gap = is_same ? gap : std::isnan(error) ? HUGE_VAL : std::max(gap, error);
        }
    }
    return gap;
}

} // namespace ulpbench
