// The bodies of OpenCL's maths, integer, common, relational and geometric functions, and of its
// conversions.
#include "core/engine/support/opencl_call.h"

#include <set>

namespace ulpbench::engine::opencl {
namespace {

/// Those that are one operation of the engine, by the same name.
const std::set<std::string_view> operations = {
    "acos",    "acosh",     "acospi", "asin",  "asinh", "asinpi", "atan",      "atan2",
    "atan2pi", "atanh",     "atanpi", "cbrt",  "ceil",  "cos",    "copysign",  "cosh",
    "cospi",   "erf",       "erfc",   "exp",   "exp10", "exp2",   "expm1",     "fabs",
    "fdim",    "floor",     "fma",    "fmax",  "fmin",  "fmod",   "hypot",     "ldexp",
    "lgamma",  "log",       "log10",  "log1p", "log2",  "logb",   "nextafter", "pow",
    "powr",    "remainder", "rint",   "rootn", "round", "rsqrt",  "sin",       "sinh",
    "sinpi",   "sqrt",      "tan",    "tanh",  "tanpi", "tgamma", "trunc",
};

const Table floating_functions = {
    {"bitselect", "select_bits($0, $1, $2)"},
    {"degrees", R"(ulpbench_op<T>("mul", $0, 57.2957795130823208767981548141051703))"},
    {"divide", "$0 / $1"},
    {"fract", "fraction_above_floor($0, $1)"},
    {"frexp", R"((*$1 = ulpbench_op<int>("frexp_exponent", $0),)"
              R"( ulpbench_op<T>("frexp_fraction", $0)))"},
    {"ilogb", "exponent_of($0)"},
    {"lgamma_r", R"((*$1 = ulpbench_op<int>("lgamma_sign", $0), ulpbench_op<T>("lgamma", $0)))"},
    {"mad", R"(ulpbench_op<T>("fma", $0, $1, $2))"},
    {"maxmag", "larger_in_magnitude($0, $1)"},
    {"minmag", "smaller_in_magnitude($0, $1)"},
    {"mix", "$0 + T(T($1 - $0) * $2)"},
    {"modf", "signed_fraction($0, $1)"},
    {"pown", R"(ulpbench_op<T>("pow", $0, double($1)))"},
    {"radians", R"(ulpbench_op<T>("mul", $0, 0.0174532925199432957692369076848861271))"},
    {"recip", "T(1) / $0"},
    {"remquo", R"((*$2 = quotient_bits($0, $1), ulpbench_op<T>("remainder", $0, $1)))"},
    {"sign", "sign_of($0)"},
    {"sincos", R"((*$1 = ulpbench_op<T>("cos", $0), ulpbench_op<T>("sin", $0)))"},
    {"smoothstep", "smooth_step($0, $1, $2)"},
    {"step", "$1 < $0 ? T(0) : T(1)"},
};

const Table integer_functions = {
    {"abs", "absolute_difference($0, T(0))"},
    {"abs_diff", "absolute_difference($0, $1)"},
    {"add_sat", "saturated<T>(Roomy($0) + $1)"},
    {"bit_reverse", "reversed($0)"},
    {"bitfield_extract_signed", "signed_field($0, $1, $2)"},
    {"bitfield_extract_unsigned", "unsigned_field($0, $1, $2)"},
    {"bitfield_insert", "with_field($0, $1, $2, $3)"},
    {"bitselect", "($0 & ~$2) | ($1 & $2)"},
    {"clz", "leading_zeros($0)"},
    {"ctz", "trailing_zeros($0)"},
    {"hadd", "(Roomy($0) + $1) >> 1"},
    {"mad24",
     "unsigned(ulpbench::watched_update<T>(short_product($0, $1), '+', $2)) + unsigned($2)"},
    {"mad_hi", "high_product($0, $1) + $2"},
    {"mad_sat", "saturated_multiply_add($0, $1, $2)"},
    {"mul24", "short_product($0, $1)"},
    {"mul_hi", "high_product($0, $1)"},
    {"nan", "not_a_number<Lane>"},
    {"popcount", "__builtin_popcountl(bits_of($0))"},
    {"rhadd", "(Roomy($0) + $1 + 1) >> 1"},
    {"rotate", "rotated($0, $1)"},
    {"sub_sat", "saturated<T>(Roomy($0) - $1)"},
    {"upsample", "joined($0, $1)"},
};

const Table functions_of_any_type = {
    {"clamp", "smaller(larger($0, $1), $2)"},
    {"max", "larger($0, $1)"},
    {"min", "smaller($0, $1)"},
};

const Table relations = {
    {"isequal", "$0 == $1"},
    {"isfinite", "is_finite($0)"},
    {"isgreater", "$0 > $1"},
    {"isgreaterequal", "$0 >= $1"},
    {"isinf", "is_infinite($0)"},
    {"isless", "$0 < $1"},
    {"islessequal", "$0 <= $1"},
    {"islessgreater", "$0 < $1 || $0 > $1"},
    {"isnan", "$0 != $0"},
    {"isnormal", "is_normal($0)"},
    {"isnotequal", "$0 != $1"},
    {"isordered", "$0 == $0 && $1 == $1"},
    {"isunordered", "$0 != $0 || $1 != $1"},
    {"signbit", "with_sign(T(1), $0) < T(0)"},
};

const Table packed_bytes = {
    {"_4x8packed_ss_int", "signed char, signed char"},
    {"_4x8packed_su_int", "signed char, unsigned char"},
    {"_4x8packed_us_int", "unsigned char, signed char"},
    {"_4x8packed_uu_uint", "unsigned char, unsigned char"},
};

Body lane_pattern(const Call& call) {
    std::string_view name = call.name;
    if (name == "select") {
        return call.result.lanes == 1 ? "$2 != 0 ? $1 : $0"
                                      : "bits_of($2) >> (width_of<T> - 1) != 0 ? $1 : $0";
    }
    if (Body pattern = look_up(functions_of_any_type, name)) {
        return pattern;
    }
    if (!call.arguments[0].is_floating()) {
        return look_up(integer_functions, name);
    }
    if (const Body test = look_up(relations, name)) {
        return (call.result.lanes == 1 ? "int(" : "-int(") + *test + ")";
    }
    // The quick forms have no one result, so they are the function itself.
    if (!take_prefix(name, "native_")) {
        take_prefix(name, "half_");
    }
    if (!operations.contains(name)) {
        return look_up(floating_functions, name);
    }
    std::string pattern = "ulpbench_op<T>(\"" + std::string(name) + "\"";
    for (std::size_t position = 0; position < call.arguments.size(); ++position) {
        pattern += ", $" + std::to_string(position);
    }
    return pattern + ")";
}

Body dot_body(const Call& call, std::string_view form) {
    const int lanes = call.arguments[0].lanes;
    if (call.arguments[0].is_floating()) {
        return form.empty()
                   ? "T sum = " + call.each("T($0 * $1)", lanes, "; sum += ") + "; return sum;"
                   : Body();
    }
    const bool accumulates = take_prefix(form, "_acc_sat");
    std::string sum = call.each("$0 * $1", lanes, " + ");
    if (const Body bytes = look_up(packed_bytes, form)) {
        sum = "packed_dot<" + *bytes + ">(a0, a1)";
    } else if (!form.empty()) {
        return std::nullopt;
    }
    return accumulates ? "return saturated<R>(Roomy(a2) + " + sum + ");" : "return " + sum + ";";
}

/// The engine's lanes are values, not memory, so a choice made at run time goes through an array.
std::string shuffle_body(const Call& call, bool has_two) {
    const int lanes = call.arguments[0].lanes;
    const std::string count = std::to_string(has_two ? 2 * lanes : lanes);
    return "const T lanes[] = {" + call.each("$0", lanes) +
           (has_two ? ", " + call.each("$1", lanes) : "") + "}; " +
           call.lanewise((has_two ? "lanes[$2 % " : "lanes[$1 % ") + count + "]");
}

} // namespace

Body lanewise_body(const Call& call) {
    const Body pattern = call.arguments.empty() ? Body() : lane_pattern(call);
    return pattern ? call.lanewise(*pattern) : Body();
}

Body whole_vector_body(const Call& call) {
    if (call.arguments.empty()) {
        return std::nullopt;
    }
    const int lanes = call.arguments[0].lanes;
    std::string_view name = call.name;
    if (name == "any" || name == "all") {
        return "return " + call.each("$0 < 0", lanes, name == "any" ? " || " : " && ") + ";";
    }
    if (name == "shuffle" || name == "shuffle2") {
        return shuffle_body(call, name == "shuffle2");
    }
    if (name == "cross") {
        return std::string("return R{determinant(a0[1], a0[2], a1[1], a1[2]), "
                           "determinant(a0[2], a0[0], a1[2], a1[0]), "
                           "determinant(a0[0], a0[1], a1[0], a1[1])") +
               (lanes == 4 ? ", T(0)};" : "};");
    }
    if (take_prefix(name, "dot")) {
        return dot_body(call, name);
    }
    take_prefix(name, "fast_");
    if (name == "length" || name == "distance") {
        return "return length_of(" + call.each(name == "length" ? "$0" : "T($0 - $1)", lanes) +
               ");";
    }
    if (name == "normalize") {
        return "return normalized<R, T>(" + call.each("$0", lanes) + ");";
    }
    return std::nullopt;
}

Body conversion_body(const Call& call) {
    std::string_view name = call.name;
    if (!take_prefix(name, "convert_") || call.arguments.size() != 1) {
        return std::nullopt;
    }
    const Type& from = call.arguments[0];
    if (call.result.is_floating()) {
        const std::string operation = from.is_floating()   ? "convert"
                                      : from.is_unsigned() ? "from_unsigned"
                                                           : "from_signed";
        return call.lanewise("ulpbench_op<Lane>(\"" + operation + rounding_of(name) + "\", $0)");
    }
    if (!from.is_floating()) {
        return call.lanewise(name.find("_sat") == std::string::npos ? "$0" : "saturated<Lane>($0)");
    }
    // Without _sat a value out of range has no defined result, so one form serves both.
    const std::string whole = name.ends_with("_rte")   ? R"(ulpbench_op<T>("rint", $0))"
                              : name.ends_with("_rtp") ? R"(ulpbench_op<T>("ceil", $0))"
                              : name.ends_with("_rtn") ? R"(ulpbench_op<T>("floor", $0))"
                                                       : "$0";
    const std::string operation = call.result.is_unsigned() ? "to_unsigned" : "to_signed";
    return call.lanewise("ulpbench_op<Lane>(\"" + operation + "\", " + whole + ")");
}

} // namespace ulpbench::engine::opencl
