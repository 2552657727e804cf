#include "core/reference/widening/wide_numbers.h"

#include "core/source/float_names.h"

#include <fmt/format.h>

namespace ulpbench {
namespace {

constexpr auto wide_constants = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"M_E", "2.718281828459045235360287471352662498Q"},
    {"M_LOG2E", "1.442695040888963407359924681001892137Q"},
    {"M_LOG10E", "0.434294481903251827651128918916605082Q"},
    {"M_LN2", "0.693147180559945309417232121458176568Q"},
    {"M_LN10", "2.302585092994045684017991454684364208Q"},
    {"M_PI", "::ulpbench::wide::pi"},
    {"M_PI_2", "::ulpbench::wide::pi / 2"},
    {"M_PI_4", "::ulpbench::wide::pi / 4"},
    {"M_1_PI", "1 / ::ulpbench::wide::pi"},
    {"M_2_PI", "2 / ::ulpbench::wide::pi"},
    {"M_2_SQRTPI", "1.128379167095512573896158903121545172Q"},
    {"M_SQRT2", "1.414213562373095048801688724209698079Q"},
    {"M_SQRT1_2", "0.707106781186547524400844362104849039Q"},
    {"CUDART_PI", "::ulpbench::wide::pi"},
    {"CUDART_INF", "::ulpbench::wide::infinity"},
    {"CUDART_NAN", "::ulpbench::wide::not_a_number"},
    {"INFINITY", "::ulpbench::wide::infinity"},
    {"HUGE_VAL", "::ulpbench::wide::infinity"},
    {"HUGE_VALF", "::ulpbench::wide::infinity"},
    {"NAN", "::ulpbench::wide::not_a_number"},
});

std::string wide_constant(std::string_view word) {
    word.remove_suffix(word.ends_with("_F") ? 2 : word.ends_with('l') ? 1 : 0);
    const auto* value = find_named(wide_constants, word);
    return value != nullptr ? fmt::format("({})", *value) : "";
}

std::string wide_limit(std::string_view word, const FollowingLimits& limits) {
    word = word == "MAXFLOAT" ? "FLT_MAX" : word;
    const std::string_view family = word.substr(0, 4);
    if (!in_list(family, "FLT_ DBL_") || !in_list(word.substr(4), "MAX MIN EPSILON")) {
        return {};
    }
    ElementType type = family == "FLT_" ? ElementType::f32 : ElementType::f64;
    if (type == limits.written) {
        type = std::max(element_type(limits.precision), ElementType::f32);
    }
    return fmt::format("ulpbench_wide(__{}_{}__)", type == ElementType::f32 ? "FLT" : "DBL",
                       word.substr(4));
}

std::string wide_type(std::string_view word, Dialect dialect) {
    if (dialect == Dialect::cuda && word.starts_with("cu") && floating_width(word, dialect)) {
        return "ulpbench_wide2";
    }
    if (dialect == Dialect::cuda && in_list(word, "half half2 nv_bfloat16 __nv_bfloat162")) {
        return word.ends_with('2') ? "ulpbench_wide2" : "ulpbench_wide";
    }
    if (!is_real_name(word) && !floating_width(word, dialect)) {
        return {};
    }
    const bool has_lanes = !in_list(word, "_Float16 __nv_bfloat16");
    return "ulpbench_wide" +
           std::string(word.starts_with("double4") ? "4" : (has_lanes ? lane_suffix(word) : ""));
}

std::string wide_word(const SourceUnit& unit, const FollowingLimits& limits,
                      const std::string& word) {
    // `real` and `half` are also good names for variables, so the prelude defines those types.
    if (is_real_name(word) || (word == "half" && unit.dialect == Dialect::cuda)) {
        return {};
    }
    if (unit.dialect == Dialect::cuda && word.starts_with("make_")) {
        const std::string type = wide_type(word.substr(5), unit.dialect);
        return type.empty() ? "" : "make_" + type;
    }
    if (word.starts_with("__builtin_") && unit.dialect == Dialect::cpp &&
        (is_math_function(word.substr(10)) || is_f32_function(word, unit.dialect))) {
        return "::ulpbench_builtins::" + word.substr(10);
    }
    for (const std::string& wide :
         {wide_type(word, unit.dialect), wide_constant(word), wide_limit(word, limits)}) {
        if (!wide.empty() && !unit.declares(word)) {
            return wide;
        }
    }
    return {};
}

} // namespace

void widen_numbers(const SourceUnit& unit, const FollowingLimits& limits, Tokens& tokens) {
    for (std::size_t index = 0; index < tokens.size(); ++index) {
        Token& token = tokens[index];
        if (const auto literal = float_literal(token)) {
            token.text = literal->digits + "Q";
        } else if (token == "long" && at(tokens, index + 1) == "double") {
            token.text.clear();
        } else if (token.is_word()) {
            const std::string wide = wide_word(unit, limits, token.text);
            token.text = wide.empty() ? token.text : wide;
        }
    }
}

} // namespace ulpbench
