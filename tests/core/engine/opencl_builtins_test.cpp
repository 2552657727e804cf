// OpenCL's functions of values give the same bits on the emulator as on a real device, or stay
// within the specification's ULPs.
#include "core/base/text.h"
#include "tests/core/engine/opencl_probes.h"

#include <fmt/format.h>

namespace ulpbench::engine {
namespace {

void add_calls(Probes& probes, const std::string& names, const std::string& arguments,
               double ulps = 0, const std::string& type = "") {
    for (const std::string& name : split(names, ' ')) {
        probes.push_back({fmt::format("{}({})", name, arguments), ulps, type});
    }
}

Probes maths_probes(const std::string& type) {
    Probes probes;
    const bool is_nvidia = is_opencl_driver("nvidia");
    add_calls(probes, "ceil fabs floor logb rint round trunc", "a");
    // NVIDIA's sign(-0) is +0, where the specification has -0.
    add_calls(probes, "sign", is_nvidia ? "a == 0 ? (V)0 : a" : "a");
    add_calls(probes, "copysign fdim fmod remainder", "a, b");
    add_calls(probes, "cbrt log1p rsqrt", "a", 2);
    add_calls(probes, "exp exp2 exp10 expm1 log log2 log10 sqrt", "a", 3);
    add_calls(probes, "acos acosh asin asinh cosh sinh", "a", 4);
    // PoCL 3.1 spoils a vector's tiny angles beside a huge one. Where it gives the wrong zero, one
    // is added.
    const std::string zero = is_opencl_driver("pocl") ? "(T)0+" : "";
    add_calls(probes, fmt::format("{0}cospi {0}sinpi", zero), "a", 4);
    add_calls(probes, "cos sin tan", "p", 5);
    for (const std::string name : {"cos", "sin", "tan"}) {
        probes.push_back({name + "(a)", 5, "", 1});
    }
    add_calls(probes, "acospi asinpi atan atanh", "a", 5);
    // The device adds in float, before a result underflows to half's -0, so there zeros stay out.
    const bool omits_zeros = !zero.empty() && type == "half";
    probes.push_back({omits_zeros ? "atanpi(a == 0 ? p : a)" : zero + "atanpi(a)", 5});
    add_calls(probes, "tanh", "a", 5);
    add_calls(probes, "erf erfc", "a", 16);
    add_calls(probes, "atan2 atan2pi", "a, b", 6);
    add_calls(probes, "hypot", "a, b", 4);
    add_calls(probes, "pow powr", "a, b", 16);
    add_calls(probes, "pown", "p, n", 16);
    add_calls(probes, "rootn", "a, n", 16);
    add_calls(probes, "degrees radians", "p", 2);
    // Which of two zeros these give is left open, and so is NaN in min and max.
    add_calls(probes, "fmax fmin maxmag minmag", "a, b == 0 ? (V)1 : b");
    add_calls(probes, "max min step", "p, q");
    const Probes others{
        {"fma(a, b, c)"},
        {"ldexp(a, n)"},
        {"ldexp(a, 3)"},
        {"fmax(a, (T)0.5f)"},
        {"step((T)0.5f, p)"},
        {"clamp(p, (T)-1, (T)2)"},
        {"clamp(p, min(q, r), max(q, r))"},
        {"tanpi(p / (T)32)", 6},
        {"tgamma(p)", 16},
        {"lgamma(fabs(p) + (T)3)", 16},
        {"lgamma_r(fabs(p) + (T)3, &m)", 16},
        {"mad(fabs(p), fabs(q), fabs(r))", 2},
        {"mix(fabs(p), fabs(p) + fabs(q), fabs(r) / (T)8)", 4},
        // NVIDIA's smoothstep of doubles has only the digits of a float.
        {"smoothstep((T)0, (T)4, p)", is_nvidia && type == "double" ? 8 * 0x1p29 : 8},
        {"sincos(p, &t)", 4},
        {"(sincos(p, &t), t)", 4},
        {"modf(a, &t)"},
        {"(modf(a, &t), t)"},
        {"(fract(a, &t), t)"},
        {"frexp(a, &m)"},
        {"(frexp(a, &m), m)", 0, "int"},
        {"ilogb(isnan(a) ? p : a)", 0, "int"},
        {"remquo(p, q, &m)"},
        {"(remquo(p, q, &m), m % 8)", 0, "int"},
    };
    probes.insert(probes.end(), others.begin(), others.end());
    // NVIDIA's lgamma_r stores 0 for a positive gamma, and in scalars 1 for a negative one.
    if (!is_nvidia) {
        probes.push_back({"(lgamma_r(p, &m), m)", 0, "int"});
    }
    add_calls(probes, "isfinite isinf isnan", "a", 0, "truth");
    add_calls(probes, "signbit", "isnan(a) ? p : a", 0, "truth");
    add_calls(probes,
              "isequal isnotequal isgreater isgreaterequal isless islessequal islessgreater "
              "isordered isunordered",
              "a, b", 0, "truth");
    // A device without half stands in with float, whose neighbours and bits are others.
    if (type != "half") {
        add_calls(probes, "nextafter", "a, b");
        add_calls(probes, "(T)0+fract", "a, &t");
        add_calls(probes, "select", type == "float" ? "a, b, n" : "a, b, convert_long#(n)");
        add_calls(probes, "bitselect", "p, q, c");
        add_calls(probes, "isnormal", "a", 0, "truth");
        probes.push_back({type == "float" ? "nan(as_uint#(n))" : "nan(convert_ulong#(n))"});
    }
    if (type == "float") {
        for (const std::string name : {"cos", "exp", "exp2", "exp10", "log", "log2", "log10",
                                       "recip", "rsqrt", "sin", "sqrt", "tan"}) {
            add_calls(probes, fmt::format("half_{0} native_{0}", name), "fabs(p) / 64 + 0.25f",
                      8192);
        }
        add_calls(probes, "half_divide native_divide half_powr native_powr", "fabs(p), q", 8192);
    }
    return probes;
}

Probes geometric_probes(const std::string& type) {
    Probes probes;
    for (const int lanes : {1, 2, 3, 4}) {
        probes.push_back({"(V)dot(fabs(p), fabs(q))", 8, "", lanes});
        for (const std::string fast : {"", "fast_"}) {
            if (fast.empty() || type == "float") {
                const double ulps = fast.empty() ? 8 : 8192;
                probes.push_back({"(V)" + fast + "length(p)", ulps, "", lanes});
                probes.push_back({"(V)" + fast + "distance(p, q)", ulps, "", lanes});
                probes.push_back({fast + "normalize(p)", ulps, "", lanes});
            }
        }
        if (lanes >= 3) {
            probes.push_back({"cross(rint(p), rint(q)) + (T)0", 0, "", lanes});
        }
    }
    return probes;
}

Probes integer_probes(const std::string& type) {
    const bool is_signed = type[0] != 'u';
    const std::string unsigned_type = is_signed ? "u" + type : type;
    Probes probes;
    add_calls(probes, "clz popcount", "a");
    add_calls(probes, "abs", "a", 0, unsigned_type);
    add_calls(probes, "abs_diff", "a, b", 0, unsigned_type);
    add_calls(probes, "add_sat sub_sat hadd rhadd max min mul_hi rotate", "a, b");
    add_calls(probes, "mad_hi bitselect select", "a, b, c");
    // NVIDIA's mad_sat of longs misses some overflows, so it gets operands that have none.
    add_calls(probes, "mad_sat",
              type == "long" && is_opencl_driver("nvidia") ? "a >> 32, b >> 33, c >> 1"
                                                           : "a, b, c");
    add_calls(probes, "clamp", "a, min(b, c), max(b, c)");
    add_calls(probes, "max min", "a, (T)7");
    if (is_signed) {
        add_calls(probes, "(V)(T)any (V)(T)all", "a");
    }
    if (type.ends_with("int")) {
        add_calls(probes, "mul24", "a >> 8, b >> 8");
        add_calls(probes, "mad24", "a >> 8, b >> 8, c");
    }
    if (!type.ends_with("long")) {
        const std::string wider = type.ends_with("char")    ? "short"
                                  : type.ends_with("short") ? "int"
                                                            : "long";
        add_calls(probes, "upsample", "a, as_" + unsigned_type + "#(b)", 0,
                  is_signed ? wider : "u" + wider);
    }
    for (const int lanes : {2, 4, 8, 16}) {
        probes.push_back({"shuffle(a, as_" + unsigned_type + "#(c))", 0, "", lanes});
        probes.push_back({"shuffle2(a, b, as_" + unsigned_type + "#(c))", 0, "", lanes});
    }
    return probes;
}

Probes conversion_probes(const std::string& from) {
    const bool is_floating = from == "float" || from == "double" || from == "half";
    const std::vector<std::string> modes{"", "_rte", "_rtz", "_rtp", "_rtn"};
    Probes probes;
    std::size_t turn = from.size();
    for (const std::string& to : split("char uchar short ushort int uint long ulong", ' ')) {
        // Every mode meets every kind of target, though not in each pair of types.
        const std::string& mode = modes[is_floating ? ++turn % modes.size() : 0];
        // From or to 64 bits, NVIDIA converts NaN to the top bit. The specification has 0.
        const bool spoils_nan =
            is_floating && (from == "double" || to.ends_with("long")) && is_opencl_driver("nvidia");
        add_calls(probes, "convert_" + to + "#_sat" + mode, spoils_nan ? "isnan(a) ? p : a" : "a",
                  0, to);
        add_calls(probes, "convert_" + to + "#" + mode,
                  !is_floating   ? "a"
                  : to[0] == 'u' ? "fabs(p)"
                                 : "p",
                  0, to);
    }
    for (const std::string& mode : modes) {
        add_calls(probes, "convert_float#" + mode, "a", 0, "float");
        add_calls(probes, "convert_double#" + mode, "a", 0, "double");
        if (is_floating && from != "half") {
            probes.push_back(
                {"(vstore_half#" + mode + "(a, 0, h), vload_half#(0, h))", 0, "float"});
        }
    }
    if (from == "float") {
        for (const int lanes : {3, 4}) {
            probes.push_back({"(vstorea_half#_rtz(a, 1, h), vload_half#(0, h + 4))", 0, "", lanes});
            probes.push_back({"(vstore_half#(a, 0, h + 4), vloada_half#(1, h))", 0, "", lanes});
        }
    }
    return probes;
}

class OpenclFloats : public testing::TestWithParam<std::string> {};
class OpenclIntegers : public testing::TestWithParam<std::string> {};

Probes joined_probes(Probes first, const Probes& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

TEST_P(OpenclFloats, AgreeWithADevice) {
    const std::string& type = GetParam();
    compare_with_device(type,
                        joined_probes(joined_probes(maths_probes(type), geometric_probes(type)),
                                      conversion_probes(type)));
}

TEST_P(OpenclIntegers, AgreeWithADevice) {
    const std::string& type = GetParam();
    compare_with_device(type, joined_probes(integer_probes(type), conversion_probes(type)));
}

INSTANTIATE_TEST_SUITE_P(Engine, OpenclFloats, testing::Values("half", "float", "double"),
                         [](const auto& test) { return test.param; });
INSTANTIATE_TEST_SUITE_P(Engine, OpenclIntegers,
                         testing::ValuesIn(split("char uchar short ushort int uint long ulong",
                                                 ' ')),
                         [](const auto& test) { return test.param; });

} // namespace
} // namespace ulpbench::engine
