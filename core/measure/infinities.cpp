#include "core/measure/infinities.h"

#include "core/source/tokens.h"

#include <cmath>

namespace ulpbench {
namespace {

bool names_infinity(const SourceFiles::value_type& file) {
    const Tokens tokens = tokenize(file.second);
    return mentions(tokens, {0, tokens.size()},
                    "INFINITY infinity HUGE_VAL HUGE_VALF CUDART_INF CUDART_INF_F CUDART_INF_FP16 "
                    "CUDART_INF_BF16 __builtin_inf __builtin_inff __builtin_huge_val "
                    "__builtin_huge_valf");
}

bool has_infinite_scalar(const Launch& launch) {
    return std::ranges::any_of(launch.arguments, [](const Argument& argument) {
        return std::isinf(static_cast<double>(argument.value));
    });
}

template <class Test>
std::optional<std::size_t> first_where(const Array& array, const Test& test) {
    std::array<double, 1024> block{};
    for (std::size_t first = 0; first < array.size(); first += block.size()) {
        const auto values = std::span(block).first(std::min(block.size(), array.size() - first));
        array.read(first, values);
        if (const auto found = std::ranges::find_if(values, test); found != values.end()) {
            return first + static_cast<std::size_t>(found - values.begin());
        }
    }
    return std::nullopt;
}

bool holds_infinity(const Array& array) {
    return first_where(array, [](double value) { return std::isinf(value); }).has_value();
}

} // namespace

std::optional<std::size_t> first_not_finite(const Array& array) {
    return first_where(array, [](double value) { return !std::isfinite(value); });
}

bool holds_nan(const Array& array) {
    return first_where(array, [](double value) { return std::isnan(value); }).has_value();
}

bool is_given_infinity(const Problem& problem, const Call& call) {
    const auto is_infinite_input = [&](const Member& member) {
        const Role role = member.data->role;
        // In f64, since an input that overflows on its way into a narrow type is no mask.
        return (role == Role::input || role == Role::in_place) && is_floating(member.type) &&
               holds_infinity(problem.contents(*member.data, Precision::f64));
    };
    return std::ranges::any_of(call.source.files, names_infinity) ||
           std::ranges::any_of(call.launches, has_infinite_scalar) ||
           std::ranges::any_of(call.buffers, [&](const BufferPlan& buffer) {
               return std::ranges::any_of(buffer.members, is_infinite_input);
           });
}

} // namespace ulpbench
