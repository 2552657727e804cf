#include "core/engine/monitor/arithmetic_watch.h"

#include "core/base/text.h"
#include "core/engine/runtime/calls.h"
#include "core/engine/runtime/thread.h"

#include <fmt/format.h>

#include <cmath>

namespace ulpbench::engine {
namespace {

constexpr std::size_t most_decisions = 20'000'000;
/// A decision is a tie if this many units in the last place would turn it.
constexpr double tie_ulps = 64;

using Values = std::array<double, 3>;

double value_of(std::optional<Format> format, std::uint64_t bits) {
    return format ? static_cast<double>(calls_for(*format).extend(bits))
                  : static_cast<double>(static_cast<std::int64_t>(bits));
}

Values values_of(const WatchedOperation& operation, const OperandBits& operands) {
    Values values{};
    for (std::size_t index = 0; index < operation.operands.size(); ++index) {
        values.at(index) = value_of(operation.operands[index], operands.at(index));
    }
    return values;
}

std::uint64_t largest_bits(Format format) {
    return static_cast<std::uint64_t>(
        calls_for(format).round_as(HUGE_VAL, Rounding::nearest_even, 1));
}

std::string_view format_name(Format format) {
    constexpr std::array names{"f8e4m3", "f8e5m2", "bf16", "f16", "TF32", "f32", "f64"};
    return names.at(static_cast<std::size_t>(format));
}

bool is_product_and_sum(std::string_view name) {
    return name == "fma" || name == "mul_add";
}

bool is_conversion(std::string_view name) {
    return name == "convert" || name.starts_with("to_") || name.starts_with("from_");
}

/// "-inf - (-inf)", "exp(89.5)".
std::string formula_of(const WatchedOperation& operation, const Values& values, int digits = 6) {
    const auto plain = [&](std::size_t index) {
        return std::isnan(values.at(index)) ? "NaN"
                                            : fmt::format("{:.{}g}", values.at(index), digits);
    };
    const auto after_sign = [&](std::size_t index) {
        return std::signbit(values.at(index)) ? "(" + plain(index) + ")" : plain(index);
    };
    static const Named<std::string> signs{{"add", "+"}, {"sub", "-"}, {"mul", "*"}, {"div", "/"}};
    const std::string& name = operation.name;
    const std::string* const sign = find_named(signs, name);
    if (sign != nullptr || !is_identifier(name)) {
        return fmt::format("{} {} {}", plain(0), sign != nullptr ? *sign : name, after_sign(1));
    }
    if (is_product_and_sum(name)) {
        return fmt::format("{} * {} + {}", plain(0), after_sign(1), after_sign(2));
    }
    std::vector<std::string> operands;
    while (operands.size() < operation.operands.size()) {
        operands.push_back(plain(operands.size()));
    }
    return is_conversion(name)
               ? plain(0)
               : fmt::format("{}({})", name == "powr" ? "pow" : name, fmt::join(operands, ", "));
}

/// Whether infinity is the exact result.
bool is_pole(const std::string& name, const Values& values) {
    if (name == "div") {
        return values[1] == 0;
    }
    return name == "log1p" || name == "atanh" || name == "lgamma" || name.ends_with("inv") ||
           (values[0] == 0 && !is_product_and_sum(name));
}

/// Whether a result of zero from these finite operands is not exact.
bool has_underflowed(const std::string& name, const Values& values) {
    if (name == "mul" || is_product_and_sum(name)) {
        return values[0] != 0 && values[1] != 0 && values[2] == 0;
    }
    return values[0] != 0 && (name == "div" || name == "pow" || name == "ldexp" || name == "erfc" ||
                              is_conversion(name) || (name.starts_with("exp") && name != "expm1"));
}

/// Where a rounding changes from one of two neighbouring integers to the other.
double turning_between(std::string_view rounding, double one, double other) {
    if (rounding == "rint" || rounding == "round") {
        return (one + other) / 2;
    }
    const bool goes_up = rounding == "ceil" || (rounding != "floor" && one + other < 0);
    return goes_up ? std::min(one, other) : std::max(one, other);
}

double ulps_between(double one, double other, int bits) {
    return one == other
               ? 0
               : std::ldexp(std::abs(one - other), bits) / std::max(std::abs(one), std::abs(other));
}

} // namespace

std::uint64_t ArithmeticWatch::check_result(const WatchedOperation& operation, std::uint64_t result,
                                            const OperandBits& operands) {
    const FormatLayout layout = layout_of(operation.result.value_or(Format::f64));
    const std::uint64_t sign = std::uint64_t{1} << (8 * layout.bytes - 1);
    const std::uint64_t magnitude = result & (sign - 1);
    const std::uint64_t top_binades = sign - (sign >> (layout.exponent_bits - 1));
    return magnitude != 0 && magnitude < top_binades ? result
                                                     : check_edge(operation, result, operands);
}

std::uint64_t ArithmeticWatch::check_edge(const WatchedOperation& operation, std::uint64_t result,
                                          const OperandBits& operands) {
    const Format format = operation.result.value_or(Format::f64);
    const Values values = values_of(operation, operands);
    const double value = value_of(format, result);
    const std::uint64_t sign = result & std::uint64_t{1} << (8 * layout_of(format).bytes - 1);
    const auto report = [&](FaultKind kind, const auto& outcome) {
        return log_.add(kind, operation.site, [&] {
            return fmt::format("{} {}{}", formula_of(operation, values), outcome(), log_.in_whom());
        });
    };
    const bool are_finite =
        std::ranges::all_of(values, [](double one) { return std::isfinite(one); });
    if (std::isnan(value) && !(are_finite && is_conversion(operation.name))) {
        const bool is_new =
            std::ranges::none_of(values, [](double one) { return std::isnan(one); });
        return is_new && report(FaultKind::nan_made, [] { return "made NaN"; })
                   ? static_cast<std::uint64_t>(calls_for(format).round(1))
                   : result;
    }
    if (!are_finite) {
        return result;
    }
    if (value == 0) {
        const auto outcome = [&] {
            return fmt::format("is too small for {} and became 0", format_name(format));
        };
        return has_underflowed(operation.name, values) && report(FaultKind::underflow, outcome)
                   ? sign | (format == Format::tf32 ? 1U << 13 : 1U)
                   : result;
    }
    const double largest = value_of(format, largest_bits(format));
    if (std::isfinite(value) && !(operation.saturates && std::abs(values[0]) > 1.07 * largest)) {
        return result;
    }
    const bool is_varied = is_pole(operation.name, values)
                               ? report(FaultKind::pole, [] { return "is infinite"; })
                               : report(FaultKind::overflow, [&] {
                                     return fmt::format("is past the largest {} ({:.5g})",
                                                        format_name(format), largest);
                                 });
    return !is_varied ? result : operation.saturates ? 0 : sign | largest_bits(format);
}

void ArithmeticWatch::record_decision(const WatchedOperation& operation, std::uint64_t outcome) {
    if (decisions_.size() == most_decisions) {
        stop_for_cost();
    }
    decisions_.push_back({outcome, log_.line_number(operation.site)});
}

std::uint64_t ArithmeticWatch::follow_decision(const WatchedOperation& operation,
                                               std::uint64_t outcome, const OperandBits& operands) {
    if (decisions_.empty()) {
        return outcome;
    }
    // The two runs have parted, as they do in code that the engine models differently when wide.
    if (next_decision_ == decisions_.size() ||
        decisions_[next_decision_].line != log_.line_number(operation.site)) {
        stop_for_cost();
    }
    const std::uint64_t wide = decisions_[next_decision_++].outcome;
    const bool is_comparison = operation.operands.size() > 1;
    if (wide == outcome ||
        value_of(operation.result, wide) == value_of(operation.result, outcome)) {
        return outcome;
    }
    const Values values = values_of(operation, operands);
    const auto outcome_text = [&](std::uint64_t bits) {
        return is_comparison ? (bits != 0 ? "true" : "false")
                             : format_number(value_of(operation.result, bits));
    };
    const double written = value_of(operation.result, outcome);
    const double exact = value_of(operation.result, wide);
    const int bits = layout_of(operation.operands[0].value_or(Format::f64)).fraction_bits;
    const bool is_coarse = !is_comparison && std::abs(values[0]) >= std::ldexp(1.0, bits + 1) &&
                           ulps_between(written, exact, bits) <= tie_ulps;
    const bool is_far = is_coarse || (!is_comparison && std::abs(exact - written) > 1);
    const double turning =
        is_comparison ? values[1] : turning_between(operation.name, written, exact);
    const FaultKind kind = !is_far && ulps_between(values[0], turning, bits) <= tie_ulps
                               ? FaultKind::tie
                               : FaultKind::other_decision;
    const auto describe = [&] {
        return fmt::format(
            "{} {} {}{}, and {} in exact arithmetic",
            formula_of(operation, values, operation.operands[0] == Format::f64 ? 17 : 9),
            is_comparison ? "is" : "becomes", outcome_text(outcome), log_.in_whom(),
            outcome_text(wide));
    };
    log_.add(kind, operation.site, describe,
             is_coarse ? "Its floating type cannot hold every integer of that size: keep the "
                         "number in an integer, or give the output 'rtol'."
                       : "");
    if (is_far) {
        log_.mark_far(kind, operation.site);
    }
    return wide;
}

void ArithmeticWatch::check_integer(char sign, int bits, std::int64_t left, std::int64_t right,
                                    int site) {
    __extension__ using Exact = __int128;
    const Exact exact = sign == '+'   ? Exact{left} + right
                        : sign == '-' ? Exact{left} - right
                                      : Exact{left} * right;
    const std::int64_t wrapped = static_cast<std::int64_t>(exact) << (64 - bits) >> (64 - bits);
    if (wrapped != exact) {
        log_.add(FaultKind::integer_overflow, site, [&] {
            return fmt::format("{} {} {} does not fit a signed {}-bit integer, and wrapped to {}{}",
                               left, sign, right, bits, wrapped, log_.in_whom());
        });
    }
}

bool ArithmeticWatch::check_shift(int bits, std::int64_t value, std::int64_t distance, int site) {
    return (distance < 0 || distance >= bits) && log_.add(FaultKind::bad_shift, site, [&] {
        return fmt::format("the {}-bit value {} is shifted by {}{}", bits, value, distance,
                           log_.in_whom());
    });
}

bool ArithmeticWatch::check_conversion(double value, int bits, bool is_signed, int site) {
    const double end = std::ldexp(1.0, is_signed ? bits - 1 : bits);
    const bool fits = value < end && std::trunc(value) >= (is_signed ? -end : 0);
    return !fits && log_.add(FaultKind::bad_conversion, site, [&] {
        return fmt::format("{} is converted to {} {}-bit integer{}, which cannot hold it",
                           std::isnan(value) ? "NaN" : fmt::format("{:.9g}", value),
                           is_signed ? "a signed" : "an unsigned", bits, log_.in_whom());
    });
}

} // namespace ulpbench::engine
