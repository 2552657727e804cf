#include "core/trace/history.h"

#include <fmt/format.h>

#include <cmath>

namespace ulpbench {
namespace {

constexpr std::size_t most_listed_steps = 200;

double ratio(Wide one, Wide other) {
    return std::abs(static_cast<double>(one / other));
}

bool is_sum(const std::string& name) {
    return name == "add" || name == "sub" || name == "fma" || name == "mul_add";
}

/// It changes no value, or only a sign.
bool says_nothing(const Steps& steps, const engine::Step& step, const std::string& name) {
    return name == "neg" || (step.operands[0] == engine::Step::none && step.value == step.exact) ||
           (name == "convert" && step.value == steps[step.operands[0]].value);
}

/// The relative change of the element for a relative change of the step.
double condition_of(const engine::Step& step, const engine::Step& last) {
    return ratio(step.influence * step.exact, last.exact);
}

/// The largest condition among the step's operands that have an error to pass on.
double operand_condition(const Steps& steps, const engine::Step& step,
                         const TracedOperations& operations) {
    const std::string& name = operations[step.operation].name;
    // A value's influence is all in one place only where it was made.
    const auto operand = [&](std::size_t index) -> const engine::Step& {
        const engine::Step* made = &steps[step.operands.at(index)];
        while (made->operation != engine::Step::none && made->operands[0] != engine::Step::none &&
               says_nothing(steps, *made, operations[made->operation].name)) {
            made = &steps[made->operands[0]];
        }
        return *made;
    };
    const auto count = static_cast<std::size_t>(std::ranges::count_if(
        step.operands, [](auto earlier) { return earlier != engine::Step::none; }));
    double largest = 0;
    for (std::size_t index = 0; index < count; ++index) {
        // In a sum, no more than this step's own part of the operand's influence.
        const Wide term =
            count == 3 && index < 2 ? operand(0).exact * operand(1).exact : operand(index).exact;
        const double through_step =
            is_sum(name) ? ratio(step.influence * term, steps.back().exact) : HUGE_VAL;
        if (operand(index).value != operand(index).exact) {
            largest = std::max(largest,
                               std::min(through_step, condition_of(operand(index), steps.back())));
        } else if (name == "mul_add" && index < 2) {
            largest = std::max(largest, through_step); // Unless it is fused, the product rounds.
        }
    }
    return largest;
}

int shown_digits(Format format) {
    return format == Format::f64 ? 17 : layout_of(format).bytes == 4 ? 9 : 5;
}

std::string true_text(Wide value, Format format) {
    const std::string text = format_wide(value, shown_digits(format));
    return text.ends_with('.') ? text.substr(0, text.size() - 1) : text;
}

std::string describe_step(const Steps& steps, const engine::Step& step,
                          const engine::TracedOperation& operation) {
    std::vector<std::string> operands;
    for (std::size_t index = 0; index < step.operands.size(); ++index) {
        if (const std::int32_t earlier = step.operands.at(index); earlier != engine::Step::none) {
            operands.push_back(fmt::format("{:.{}g}",
                                           (step.is_negated.at(index) ? -1 : 1) *
                                               static_cast<double>(steps[earlier].value),
                                           shown_digits(operation.format)));
        }
    }
    static const std::map<std::string_view, std::string_view> signs{
        {"add", " + "}, {"sub", " - "}, {"mul", " * "}, {"div", " / "}};
    if (const auto sign = signs.find(operation.name); sign != signs.end()) {
        return fmt::format("{}", fmt::join(operands, sign->second));
    }
    if (operation.name == "mul_add") {
        return fmt::format("{} * {} + {}", operands[0], operands[1], operands[2]);
    }
    return operands.empty() ? (operation.name == "constant" ? "a constant" : "a conversion")
                            : fmt::format("{}({})", operation.name, fmt::join(operands, ", "));
}

std::optional<double> digits_of(const engine::Step& step, Format format) {
    const double most = (layout_of(format).fraction_bits + 1) * std::log10(2.0);
    if (step.value == step.exact || step.exact == 0) {
        return step.value == step.exact ? std::optional(most) : std::nullopt;
    }
    const double error = ratio(step.value - step.exact, step.exact);
    return error < 1 ? std::min(-std::log10(error), most) : 0;
}

} // namespace

std::map<engine::SourceLine, Cancellation> find_cancellations(const Steps& steps,
                                                              const TracedOperations& operations) {
    std::map<engine::SourceLine, Cancellation> found;
    for (const engine::Step& step : steps) {
        if (step.operation == engine::Step::none || steps.back().exact == 0) {
            continue;
        }
        const engine::TracedOperation& operation = operations[step.operation];
        if (contains(std::array{"mul", "div", "neg", "convert", "sqrt", "fabs"}, operation.name)) {
            continue;
        }
        const double bits = std::log2(operand_condition(steps, step, operations) /
                                      std::max(condition_of(step, steps.back()), 1.0));
        if (bits >= 1 && bits > found[operation.source].bits) {
            found[operation.source] = {std::min<double>(bits, binary128::fraction_bits),
                                       is_sum(operation.name)};
        }
    }
    return found;
}

std::vector<HistoryStep> fold_history(const Steps& steps, const TracedOperations& operations) {
    std::vector<std::size_t> totals(operations.size());
    for (const engine::Step& step : steps) {
        if (step.operation != engine::Step::none) {
            ++totals[step.operation];
        }
    }
    std::vector<std::size_t> seen(operations.size());
    std::vector<HistoryStep> listed;
    for (const engine::Step& step : steps) {
        if (step.operation == engine::Step::none) {
            continue;
        }
        const engine::TracedOperation& operation = operations[step.operation];
        const std::size_t turn = ++seen[step.operation];
        if ((turn == 1 || turn == totals[step.operation]) &&
            !says_nothing(steps, step, operation.name)) {
            listed.push_back(
                {operation.source.file, operation.source.line,
                 describe_step(steps, step, operation), static_cast<double>(step.value),
                 true_text(step.exact, operation.format), digits_of(step, operation.format),
                 std::max<std::size_t>(turn - 1, 1)});
        }
    }
    listed.erase(listed.begin(), listed.end() - std::min(listed.size(), most_listed_steps));
    return listed;
}

} // namespace ulpbench
