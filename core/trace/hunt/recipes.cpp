#include "core/trace/hunt/recipes.h"

#include "core/base/text.h"

#include <fmt/format.h>

#include <cmath>

namespace ulpbench {
namespace {

constexpr std::size_t most_inputs = 32;

using Kind = Recipe::Kind;

bool has_bit(std::uint32_t bits, std::size_t index) {
    return (bits >> index & 1) != 0;
}

std::string shown(double value) {
    return fmt::format("{:.7g}", value);
}

/// A power of ten, so that what is found reads easily.
double size_for(const Recipe& recipe, const HuntedInput& input) {
    const double given = std::max(std::abs(input.given.low), std::abs(input.given.high));
    return std::pow(10, (given > 0 ? std::round(std::log10(given)) : 0) + recipe.decades);
}

Interval interval_for(const Recipe& recipe, const HuntedInput& input, bool is_negated) {
    const double size = size_for(recipe, input);
    const double spread = size * std::pow(10, -recipe.closeness);
    const Interval positive = recipe.kind == Kind::mixed        ? Interval{-size, size}
                              : recipe.kind == Kind::one_sign   ? Interval{size / 100, size}
                              : recipe.kind == Kind::magnitudes ? Interval{size / 1e6, size}
                              : recipe.kind == Kind::cluster
                                  ? Interval{size - spread, size + spread}
                                  : input.given;
    return is_negated && recipe.kind != Kind::magnitudes && recipe.kind < Kind::ties
               ? Interval{-positive.high, -positive.low}
               : positive;
}

/// It keeps clear of the top of the type's range, where even a sum of the inputs overflows.
bool fits_type(const Interval& interval, ElementType type) {
    const FloatFormat format = float_format(type);
    const double largest = std::max(std::abs(interval.low), std::abs(interval.high));
    return largest <= std::ldexp(1.0, format.max_exponent - format.max_exponent / 8) &&
           largest >= std::ldexp(1.0, format.min_exponent - format.bits / 2);
}

struct Fill {
    std::string formula;
    std::string words;
};

std::optional<Fill> fill_for(const Recipe& recipe, const HuntedInput& input, std::size_t number) {
    Interval values = interval_for(recipe, input, has_bit(recipe.negated, number));
    if (input.range) {
        const Interval whole = values;
        values = {std::max(values.low, input.range->low), std::min(values.high, input.range->high)};
        if (values.low >= values.high ||
            (recipe.kind >= Kind::some_zeros && (input.range->low > 0 || input.range->high < 0)) ||
            (recipe.kind == Kind::cluster &&
             values.high - values.low < (whole.high - whole.low) / 3)) {
            return std::nullopt;
        }
    }
    if (!fits_type(values, input.type)) {
        return std::nullopt;
    }
    const std::string low = shown(values.low);
    const std::string high = shown(values.high);
    const double middle = (values.low + values.high) / 2;
    const double half = (values.high - values.low) / 2;
    switch (recipe.kind) {
    case Kind::magnitudes:
        return Fill{fmt::format("loguniform({}, {})", low, high),
                    fmt::format("of all magnitudes from {} to {}", low, high)};
    case Kind::ties:
        return Fill{fmt::format("{} + {} * (mod(i * i + {}, 5) - 2)", shown(middle),
                                shown(half / 4), number),
                    "with many ties"};
    case Kind::constant:
        return Fill{shown(middle + half / 3), "all equal to " + shown(middle + half / 3)};
    case Kind::some_zeros:
        return Fill{fmt::format("mod(i + {0}, 3) == 0 ? 0 : {1} + {2} * sin(i * i + {0})", number,
                                shown(middle), shown(half * 0.99)),
                    "with every third element zero"};
    case Kind::zeros:
        return Fill{"0", "all zero"};
    default:
        return Fill{fmt::format("uniform({}, {})", low, high),
                    fmt::format("from {} to {}", low, high)};
    }
}

} // namespace

std::vector<HuntedInput> hunted_inputs(const Problem& problem, const Call& call) {
    std::vector<HuntedInput> inputs;
    const Variables variables = problem.variables(call.real);
    for (const BufferPlan& buffer : call.buffers) {
        for (const Member& member : buffer.members) {
            const Data& data = *member.data;
            if (!is_floating(member.type) || data.shape.empty() || data.set_up ||
                (data.role != Role::input && data.role != Role::in_place) ||
                inputs.size() == most_inputs) {
                continue;
            }
            HuntedInput input{data.name, member.type, {HUGE_VAL, -HUGE_VAL}};
            const Array values = problem.contents(data, call.precision).converted(ElementType::f64);
            for (const double value : values.as<double>()) {
                if (std::isfinite(value)) {
                    input.given = {std::min(input.given.low, value),
                                   std::max(input.given.high, value)};
                }
            }
            if (!data.range.empty()) {
                input.range = {evaluate(data.range[0], variables),
                               evaluate(data.range[1], variables)};
            }
            // An output that starts at zero is no input.
            if (input.given.low <= input.given.high &&
                (data.role == Role::input || input.given.low != 0 || input.given.high != 0)) {
                inputs.push_back(std::move(input));
            }
        }
    }
    return inputs;
}

std::optional<InputCase> make_case(const Recipe& recipe, const std::vector<HuntedInput>& inputs) {
    InputCase made;
    std::vector<std::pair<std::string, std::vector<std::string>>> names_by_words;
    for (std::size_t number = 0; number < inputs.size(); ++number) {
        if (!has_bit(recipe.inputs, number)) {
            continue;
        }
        const std::optional<Fill> fill = fill_for(recipe, inputs[number], number);
        if (!fill && inputs[number].range) {
            continue;
        }
        if (!fill) {
            return std::nullopt;
        }
        made.fills.emplace_back(inputs[number].name, fill->formula);
        if (find_named(names_by_words, fill->words) == nullptr) {
            names_by_words.emplace_back(fill->words, std::vector<std::string>());
        }
        find_named(names_by_words, fill->words)->push_back(inputs[number].name);
    }
    for (const auto& [words, names] : names_by_words) {
        made.description += fmt::format("{}{} {}", made.description.empty() ? "" : "; ",
                                        fmt::join(names, ", "), words);
    }
    return made.fills.empty() ? std::nullopt : std::optional(std::move(made));
}

double largest_value(const Recipe& recipe, const std::vector<HuntedInput>& inputs) {
    double largest = 0;
    for (std::size_t number = 0; number < inputs.size(); ++number) {
        if (has_bit(recipe.inputs, number)) {
            largest = std::max(largest, size_for(recipe, inputs[number]));
        }
    }
    return largest;
}

double most_closeness(ElementType type) {
    return std::max(std::floor((float_format(type).bits - 2) * std::log10(2.0) / 2), 1.0);
}

} // namespace ulpbench
