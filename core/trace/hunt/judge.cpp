#include "core/trace/hunt/judge.h"

#include "core/accuracy/compare.h"
#include "core/accuracy/norms.h"

#include <cmath>

namespace ulpbench {
namespace {

/// An error is the kernel's own if it is this many times what rounding the inputs does.
constexpr double own_fault_factor = 16;
/// A single one may move two inputs so that their errors cancel.
constexpr std::uint64_t jittered_runs = 3;

/// Missing if an element is not finite.
std::optional<double> mean_magnitude(const Array& values) {
    Wide sum = 0;
    for (const Wide value : values.as<Wide>()) {
        sum += value < 0 ? -value : value;
    }
    return sum - sum == 0
               ? std::optional(static_cast<double>(sum / std::max<Wide>(values.size(), 1)))
               : std::nullopt;
}

} // namespace

InputJudge::InputJudge(Experiment& experiment, TracedCall& call)
    : experiment_(experiment), given_(experiment.data), call_(call) {
    for (const Array& values : call.run({})) {
        usual_sizes_.push_back(mean_magnitude(values).value_or(0));
    }
}

void InputJudge::load(const InputCase& tried) {
    for (std::size_t index = 0; index < given_.size(); ++index) {
        Data& data = experiment_.data[index];
        const std::string* fill = find_named(tried.fills, data.name);
        data.fill = fill != nullptr ? Formula{*fill, data.place} : given_[index].fill;
    }
    call_.reload();
}

InputVerdict InputJudge::judge_output(std::size_t number, const TracedValues& written,
                                      const TracedValues& exact, double largest_input) {
    const SampledOutput& output = call_.outputs()[number];
    const FloatFormat format = float_format(output.type);
    const std::optional<double> size = mean_magnitude(exact[number]);
    if (!size) {
        return InputVerdict::undefined;
    }
    const int margin = format.max_exponent / 8;
    if (*size > std::ldexp(1.0, format.max_exponent - margin) ||
        (!is_all_zero(exact[number]) && *size < std::ldexp(1.0, format.min_exponent + margin))) {
        return InputVerdict::out_of_range;
    }
    const Array values = written[number].converted(output.type);
    const Verdict verdict = compare_output({.name = output.data->name,
                                            .output = &values,
                                            .reference = &exact[number],
                                            .limits = call_.call().limits.at(output.data->name),
                                            .is_given_infinity = [] { return false; },
                                            .with_plots = false});
    if (verdict.passed) {
        return InputVerdict::holds;
    }
    const double error = relative_error(written[number], exact[number]);
    const double unit = own_fault_factor * std::ldexp(1.0, -format.bits);
    if (std::isfinite(error) &&
        verdict.metrics.max_abs <= unit * std::min(largest_input, usual_sizes_[number]) * 4 &&
        *size < usual_sizes_[number] / own_fault_factor) {
        return InputVerdict::vanishing;
    }
    for (std::uint64_t seed = 0; seed < jittered_runs && std::isfinite(error); ++seed) {
        const TracedValues moved = call_.run_jittered(seed);
        if (moved.empty() ||
            error < own_fault_factor * relative_error(moved[number], exact[number])) {
            return InputVerdict::ill_conditioned;
        }
    }
    return InputVerdict::breaks;
}

InputOutcome InputJudge::judge(const InputCase& tried, double largest_input) {
    load(tried);
    const TracedValues exact = call_.run_observed();
    InputOutcome outcome{.extremes = call_.tracer().extremes()};
    if (exact.empty()) {
        return {InputVerdict::undefined};
    }
    const TracedValues written = call_.run({[](const engine::SourceLine&) { return true; }});
    if (written.empty()) {
        return {InputVerdict::breaks};
    }
    const auto& [overflow, underflow, cancellation] = outcome.extremes;
    outcome.nearness = std::max({overflow, underflow, cancellation});
    for (std::size_t number = 0; number < exact.size(); ++number) {
        const ElementType type = call_.outputs()[number].type;
        if (!is_floating(type) || exact[number].size() == 0) {
            continue;
        }
        const InputVerdict verdict = judge_output(number, written, exact, largest_input);
        if (verdict != InputVerdict::holds &&
            (outcome.verdict != InputVerdict::breaks || verdict == InputVerdict::undefined) &&
            outcome.verdict != InputVerdict::undefined) {
            outcome.verdict = verdict;
        }
        const double lost =
            1 + std::log10(relative_error(written[number], exact[number])) / most_digits(type);
        outcome.nearness = std::max(outcome.nearness, 2 * lost);
    }
    return outcome;
}

} // namespace ulpbench
