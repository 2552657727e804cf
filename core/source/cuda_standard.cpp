#include "core/source/float_names.h"
#include "core/source/preludes.h"

#include <fmt/format.h>

namespace ulpbench {
namespace {

using Definition = std::pair<std::string_view, std::string_view>;

/// As libcu++ has them under NVRTC, so that its headers can follow.
constexpr auto standard_types = std::to_array<Definition>({
    {"int8_t", "signed char"},
    {"int16_t", "short"},
    {"int32_t", "int"},
    {"int64_t", "long long"},
    {"uint8_t", "unsigned char"},
    {"uint16_t", "unsigned short"},
    {"uint32_t", "unsigned"},
    {"uint64_t", "unsigned long long"},
    {"intptr_t", "long long"},
    {"uintptr_t", "unsigned long long"},
    {"ssize_t", "long"},
    {"ushort", "unsigned short"},
    {"uint", "unsigned"},
    {"ulong", "unsigned long"},
});

constexpr auto standard_constants = std::to_array<Definition>({
    {"M_E", "2.718281828459045"},
    {"M_LOG2E", "1.4426950408889634"},
    {"M_LOG10E", "0.4342944819032518"},
    {"M_LN2", "0.6931471805599453"},
    {"M_LN10", "2.302585092994046"},
    {"M_PI", "3.141592653589793"},
    {"M_PI_2", "1.5707963267948966"},
    {"M_PI_4", "0.7853981633974483"},
    {"M_1_PI", "0.3183098861837907"},
    {"M_2_PI", "0.6366197723675814"},
    {"M_2_SQRTPI", "1.1283791670955126"},
    {"M_SQRT2", "1.4142135623730951"},
    {"M_SQRT1_2", "0.7071067811865476"},
    {"INFINITY", "__int_as_float(0x7f800000)"},
    {"HUGE_VALF", "__int_as_float(0x7f800000)"},
    {"HUGE_VAL", "((double)__int_as_float(0x7f800000))"},
    {"NAN", "__int_as_float(0x7fffffff)"},
    {"FLT_MAX", "0x1.fffffep127f"},
    {"FLT_MIN", "0x1p-126f"},
    {"FLT_EPSILON", "0x1p-23f"},
    {"FLT_MANT_DIG", "24"},
    {"DBL_MAX", "0x1.fffffffffffffp1023"},
    {"DBL_MIN", "0x1p-1022"},
    {"DBL_EPSILON", "0x1p-52"},
    {"DBL_MANT_DIG", "53"},
    {"CHAR_BIT", "8"},
    {"INT_MAX", "0x7fffffff"},
    {"INT_MIN", "(-0x7fffffff - 1)"},
    {"UINT_MAX", "0xffffffffu"},
    {"INT32_MAX", "0x7fffffff"},
    {"INT32_MIN", "(-0x7fffffff - 1)"},
    {"UINT32_MAX", "0xffffffffu"},
    {"INT64_MAX", "0x7fffffffffffffffll"},
    {"LONG_MAX", "0x7fffffffffffffffl"},
    {"LLONG_MAX", "0x7fffffffffffffffll"},
    {"UINT64_MAX", "0xffffffffffffffffull"},
    {"ULLONG_MAX", "0xffffffffffffffffull"},
    {"SIZE_MAX", "0xfffffffffffffffful"},
});

/// The header of libcu++ that has a name of `std`; empty if there is none to take it from.
std::string_view library_header(std::string_view name) {
    for (const char* start : {"is_", "remove_", "enable_if", "conditional", "decay", "make_signed",
                              "make_unsigned", "common_type", "integral_constant"}) {
        if (name.starts_with(start)) {
            return "type_traits";
        }
    }
    if (in_list(name, "array complex tuple")) {
        return name;
    }
    return name == "numeric_limits"                ? "limits"
           : in_list(name, "true_type false_type") ? "type_traits"
           : in_list(name, "swap pair make_pair")  ? "utility"
                                                   : "";
}

} // namespace

std::string cuda_standard_names(const SourceUnit& unit, const std::set<std::string>& words) {
    std::string headers;
    std::string text;
    for (const auto& [name, type] : standard_types) {
        if (words.contains(std::string(name)) && !unit.declares(std::string(name))) {
            text += fmt::format("typedef {} {}{};\n", type, unit.reading ? "" : spare_type_prefix,
                                name);
        }
    }
    for (const auto& [name, value] : standard_constants) {
        if (words.contains(std::string(name)) && !unit.declares(std::string(name))) {
            text += fmt::format("#ifndef {0}\n#define {0} {1}\n#endif\n", name, value);
        }
    }
    std::set<std::string> seen;
    const Tokens& code = unit.code;
    for (std::size_t index = 2; index < code.size(); ++index) {
        const std::string& name = code[index].text;
        if (code[index - 2] != "std" || code[index - 1] != "::" || at(code, index - 4) == "cuda" ||
            !seen.insert(name).second) {
            continue;
        }
        if (const std::string_view header = library_header(name); !header.empty()) {
            headers += fmt::format("#include <cuda/std/{}>\n", header);
            text += fmt::format("namespace std {{ using ::cuda::std::{}; }}\n", name);
        } else if (name == "clamp") {
            text += "namespace std { template <class T> __device__ T clamp(T x, T low, T high) "
                    "{ return x < low ? low : high < x ? high : x; } }\n";
        } else if (const auto* type = find_named(standard_types, name)) {
            text += fmt::format("namespace std {{ typedef {} {}; }}\n", *type, name);
        } else if (is_math_function(name) || is_f32_function(name, Dialect::cuda) ||
                   in_list(name, "size_t ptrdiff_t min max abs isnan isinf isfinite signbit printf "
                                 "memcpy memset")) {
            text += fmt::format("namespace std {{ using ::{}; }}\n", name);
        }
    }
    return headers + text;
}

} // namespace ulpbench
