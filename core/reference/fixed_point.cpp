#include "core/reference/fixed_point.h"

#include "core/accuracy/tolerance.h"
#include "core/reference/wide.h"

#include <cmath>

namespace ulpbench {

bool may_be_fixed_point(const Answer& answer, const Limits& limits) {
    return answer.kind == ReferenceKind::widened && !answer.independent &&
           !is_floating(answer.values->type()) && !limits.max_ulp && !limits.rtol && !limits.atol &&
           !limits.outliers && !limits.min_digits;
}

std::map<std::string, Limits> fixed_point_limits(const Problem& problem, const Emulation& emulation,
                                                 const Reference& reference,
                                                 const Attempts& attempts) {
    TrueOutputs emulated;
    try {
        emulated = compute_as_written(problem, emulation, attempts);
    } catch (const Error&) {
        return {};
    }
    const double tolerance = std::ldexp(1.0, default_tolerance_exponent(emulation.call.real));
    std::map<std::string, Limits> limits;
    for (const auto& [name, output] : emulated) {
        const Answer& answer = reference.outputs.at(name);
        if (!may_be_fixed_point(answer, emulation.call.limits.at(name)) ||
            answer.indices != output.indices || *answer.values == output.values) {
            continue;
        }
        double mean = 0;
        for (std::size_t index = 0; index < answer.values->size(); ++index) {
            mean += std::abs(static_cast<double>(answer.values->at(index)));
        }
        mean /= static_cast<double>(answer.values->size());
        // Smaller ones are counts, indices or pixels, where a difference of one matters.
        if (mean * tolerance >= 1) {
            limits[name] = {.rtol = tolerance, .atol = tolerance * mean};
        }
    }
    return limits;
}

} // namespace ulpbench
