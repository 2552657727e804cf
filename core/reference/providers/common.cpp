#include "core/reference/providers/common.h"

#include <fmt/format.h>

#include <ranges>

namespace ulpbench {

bool may_be_reference(const Experiment& experiment, const Kernel& kernel) {
    return experiment.reference_kernel.empty() || experiment.reference_kernel == kernel.name;
}

bool is_other_code(const Problem& problem, const std::string& one, const std::string& other) {
    if (problem.experiment().find_kernel(other) == nullptr) {
        return true;
    }
    const auto code_of = [&](const std::string& name) {
        const KernelSource source = plan_call(problem, *problem.experiment().find_kernel(name), {},
                                              Precision::f64, ElementType::f64)
                                        .source;
        return std::pair(source.path, source.entries);
    };
    try {
        return one != other && code_of(one) != code_of(other);
    } catch (const Error&) {
        return true; // One of them cannot be planned without its own device or precision.
    }
}

void offer_binary128(Computed computed, const Answer& origin, Reference& reference) {
    constexpr std::size_t most_narrowed_lines = 3;
    reference.has_binary128 = true;
    for (const auto& [file, line] : computed.narrowed | std::views::take(most_narrowed_lines)) {
        reference.findings.push_back(
            {FindingCode::narrowed,
             fmt::format("{}The bits of a float are used here, or it is rounded on purpose, so the "
                         "reference goes on from the rounded value and shares that rounding.",
                         line > 0 ? fmt::format("{}:{}: ", file, line) : ""),
             file, line});
    }
    for (auto& [name, output] : computed.outputs) {
        Answer answer = origin;
        answer.values = std::make_shared<const Array>(std::move(output.values));
        answer.indices = std::move(output.indices);
        reference.offer(name, std::move(answer));
    }
}

Finding gave_way(FindingCode code, const std::string& what, const Error& reason) {
    const std::string place =
        reason.line() > 0 ? fmt::format("{}:{}: ", reason.file(), reason.line()) : "";
    return {code, fmt::format("{}{}: {}.", place, what, reason.what()), reason.file(),
            reason.line()};
}

} // namespace ulpbench
