// The table of x86 intrinsics that compute with floats, move them, or touch memory.
#include "core/engine/support/bodies.h"

#include "core/base/text.h"

#include <fnmatch.h>

#include <algorithm>

namespace ulpbench::engine {
namespace {

enum class Shape {
    whole,      ///< The expression is the result.
    each,       ///< It is lane `i` of the result.
    lowest,     ///< It is the result's lane `i`, which is 0. The others come from `a0`.
    narrowing,  ///< It is lane `i` of the result, if `a0` has such a lane. The others are zero.
    statements, ///< They are the body.
};

struct Intrinsic {
    /// Shell patterns for what follows "llvm.x86.", between spaces.
    std::string_view names;
    /// One more than these is AVX-512's rounding control, which the expression sees as `rounding`.
    std::size_t parameters;
    Shape shape;
    std::string_view code;
};

using enum Shape;

// clang-format off
constexpr Intrinsic intrinsics[] = {
    // Arithmetic. An approximate instruction is its exact function, correctly rounded.
    {"sse3.hadd.p? avx.hadd.p?.256", 2, each, "neighbour(a0, a1, i, 0) + neighbour(a0, a1, i, 1)"},
    {"sse3.hsub.p? avx.hsub.p?.256", 2, each, "neighbour(a0, a1, i, 0) - neighbour(a0, a1, i, 1)"},
    {"sse3.addsub.p? avx.addsub.p?.256", 2, each, "i % 2 == 0 ? a0[i] - a1[i] : a0[i] + a1[i]"},
    {"fma.vfmaddsub.p[sd]* avx512.vfmaddsub.p?.512", 3, each,
     "multiply_add(a0[i], a1[i], i % 2 == 0 ? -a2[i] : a2[i], rounding)"},
    {"avx512.vfmadd.p?.512", 3, each, "multiply_add(a0[i], a1[i], a2[i], rounding)"},
    {"avx512.vfmadd.f32 avx512.vfmadd.f64", 3, whole, "multiply_add(a0, a1, a2, rounding)"},
    {"avx512.add.p?.512", 2, each, "add(a0[i], a1[i], rounding)"},
    {"avx512.sub.p?.512", 2, each, "subtract(a0[i], a1[i], rounding)"},
    {"avx512.mul.p?.512", 2, each, "multiply(a0[i], a1[i], rounding)"},
    {"avx512.div.p?.512", 2, each, "divide(a0[i], a1[i], rounding)"},
    {"avx512.sqrt.p?.512", 1, each, "square_root(a0[i], rounding)"},
    {"avx512.mask.add.s?.round", 4, lowest, "on(a3, i) ? add(a0[i], a1[i], rounding) : a2[i]"},
    {"avx512.mask.sub.s?.round", 4, lowest, "on(a3, i) ? subtract(a0[i], a1[i], rounding) : a2[i]"},
    {"avx512.mask.mul.s?.round", 4, lowest, "on(a3, i) ? multiply(a0[i], a1[i], rounding) : a2[i]"},
    {"avx512.mask.div.s?.round", 4, lowest, "on(a3, i) ? divide(a0[i], a1[i], rounding) : a2[i]"},
    {"avx512.mask.sqrt.s?", 4, lowest, "on(a3, i) ? square_root(a1[i], rounding) : a2[i]"},
    {"sse41.dpp? avx.dp.ps.256", 3, whole, "dot_products(a0, a1, a2)"},
    {"sse.rcp.ps avx.rcp.ps.256", 1, each, "1 / without_subnormals(a0[i])"},
    {"sse.rcp.ss", 1, lowest, "1 / without_subnormals(a0[i])"},
    {"sse.rsqrt.ps avx.rsqrt.ps.256", 1, each, "reciprocal_root(without_subnormals(a0[i]))"},
    {"sse.rsqrt.ss", 1, lowest, "reciprocal_root(without_subnormals(a0[i]))"},
    {"avx512.rcp14.p?.*", 3, each, "on(a2, i) ? 1 / a0[i] : a1[i]"},
    {"avx512.rcp14.s?", 4, lowest, "on(a3, i) ? 1 / a1[i] : a2[i]"},
    {"avx512.rsqrt14.p?.*", 3, each, "on(a2, i) ? reciprocal_root(a0[i]) : a1[i]"},
    {"avx512.rsqrt14.s?", 4, lowest, "on(a3, i) ? reciprocal_root(a1[i]) : a2[i]"},
    {"avx512bf16.dpbf16ps.*", 3, each,
     "bf16_step(bf16_step(a0[i], a1[2 * i + 1], a2[2 * i + 1]), a1[2 * i], a2[2 * i])"},

    // Whole numbers and exponents.
    {"sse41.round.p? avx.round.p?.256", 2, each, "integral(a0[i], a1)"},
    {"sse41.round.s?", 3, lowest, "integral(a1[i], a2)"},
    {"avx512.mask.rndscale.p?.*", 4, each, "on(a3, i) ? fixed_point(a0[i], a1) : a2[i]"},
    {"avx512.mask.rndscale.s?", 5, lowest, "on(a3, i) ? fixed_point(a1[i], a4) : a2[i]"},
    {"avx512.mask.reduce.p?.*", 4, each, "on(a3, i) ? beyond_fixed_point(a0[i], a1) : a2[i]"},
    {"avx512.mask.reduce.s?", 5, lowest, "on(a3, i) ? beyond_fixed_point(a1[i], a4) : a2[i]"},
    {"avx512.mask.scalef.p?.*", 4, each, "on(a3, i) ? scaled(a0[i], a1[i], rounding) : a2[i]"},
    {"avx512.mask.scalef.s?", 4, lowest, "on(a3, i) ? scaled(a0[i], a1[i], rounding) : a2[i]"},
    {"avx512.mask.getexp.p?.*", 3, each, "on(a2, i) ? exponent(a0[i]) : a1[i]"},
    {"avx512.mask.getexp.s?", 4, lowest, "on(a3, i) ? exponent(a1[i]) : a2[i]"},
    {"avx512.mask.getmant.p?.*", 4, each, "on(a3, i) ? significand(a0[i], a1) : a2[i]"},
    {"avx512.mask.getmant.s?", 5, lowest, "on(a4, i) ? significand(a1[i], a2) : a3[i]"},

    // Comparisons. A minimum or maximum is its second operand if either is a NaN.
    {"sse*.min.p? avx.min.p?.256 avx512.min.p?.512", 2, each, "minimum(a0[i], a1[i])"},
    {"sse*.max.p? avx.max.p?.256 avx512.max.p?.512", 2, each, "maximum(a0[i], a1[i])"},
    {"sse*.min.s?", 2, lowest, "minimum(a0[i], a1[i])"},
    {"sse*.max.s?", 2, lowest, "maximum(a0[i], a1[i])"},
    {"avx512.mask.min.s?.round", 4, lowest, "on(a3, i) ? minimum(a0[i], a1[i]) : a2[i]"},
    {"avx512.mask.max.s?.round", 4, lowest, "on(a3, i) ? maximum(a0[i], a1[i]) : a2[i]"},
    {"avx512.mask.range.p?.*", 5, each, "on(a4, i) ? ranged(a0[i], a1[i], a2) : a3[i]"},
    {"avx512.mask.range.s?", 5, lowest, "on(a3, i) ? ranged(a0[i], a1[i], a4) : a2[i]"},
    {"sse*.cmp.p? avx.cmp.p?.256", 3, each, "all_ones_if(a0[i], a1[i], a2)"},
    {"sse*.cmp.s?", 3, lowest, "all_ones_if(a0[i], a1[i], a2)"},
    {"avx512.mask.cmp.p?.*", 4, each, "on(a3, i) && holds(a0[i], a1[i], a2) ? -1 : 0"},
    {"avx512.mask.cmp.s?", 4, whole, "on(a3, 0) && holds(a0[0], a1[0], a2)"},
    {"avx512.vcomi.s?", 3, whole, "holds(a0[0], a1[0], a2)"},
    {"sse*comieq.s?", 2, whole, "a0[0] == a1[0]"},
    {"sse*comineq.s?", 2, whole, "a0[0] != a1[0]"},
    {"sse*comilt.s?", 2, whole, "a0[0] < a1[0]"},
    {"sse*comile.s?", 2, whole, "a0[0] <= a1[0]"},
    {"sse*comigt.s?", 2, whole, "a0[0] > a1[0]"},
    {"sse*comige.s?", 2, whole, "a0[0] >= a1[0]"},
    {"avx512.fpclass.p?.*", 2, each, "is_in_class(a0[i], a1) ? -1 : 0"},
    {"avx512.mask.fpclass.s?", 3, whole, "on(a2, 0) && is_in_class(a0[0], a1)"},
    {"sse*.movmsk.p? avx.movmsk.p?.256", 1, whole, "signs(a0)"},
    {"avx.vtestz.p*", 2, whole, "(signs(a0) & signs(a1)) == 0"},
    {"avx.vtestc.p*", 2, whole, "(~signs(a0) & signs(a1)) == 0"},
    {"avx.vtestnzc.p*", 2, whole, "(signs(a0) & signs(a1)) != 0 && (~signs(a0) & signs(a1)) != 0"},

    // Conversions.
    {"sse2.cvtp?2dq avx.cvt.p?2dq.256", 1, narrowing, "to_signed<Lane<R>>(a0[i], rounding)"},
    {"sse2.cvttp?2dq avx.cvtt.p?2dq.256", 1, narrowing, "to_signed<Lane<R>>(a0[i], truncating)"},
    {"sse*.cvts?2si* avx512.vcvts?2si??", 1, whole, "to_signed<R>(a0[0], rounding)"},
    {"sse*.cvtts?2si* avx512.cvtts?2si*", 1, whole, "to_signed<R>(a0[0], truncating)"},
    {"avx512.vcvts?2usi??", 1, whole, "to_unsigned<R>(a0[0], rounding)"},
    {"avx512.cvtts?2usi*", 1, whole, "to_unsigned<R>(a0[0], truncating)"},
    {"avx512.mask.cvtp?2[dq]q.*", 3, narrowing,
     "on(a2, i) ? to_signed<Lane<R>>(a0[i], rounding) : a1[i]"},
    {"avx512.mask.cvttp?2[dq]q.*", 3, narrowing,
     "on(a2, i) ? to_signed<Lane<R>>(a0[i], truncating) : a1[i]"},
    {"avx512.mask.cvtp?2u[dq]q.*", 3, narrowing,
     "on(a2, i) ? to_unsigned<Lane<R>>(a0[i], rounding) : a1[i]"},
    {"avx512.mask.cvttp?2u[dq]q.*", 3, narrowing,
     "on(a2, i) ? to_unsigned<Lane<R>>(a0[i], truncating) : a1[i]"},
    {"avx512.sitofp.round.*", 1, each, "from_signed<Lane<R>>(a0[i], rounding)"},
    {"avx512.uitofp.round.*", 1, each, "from_unsigned<Lane<R>>(a0[i], rounding)"},
    {"avx512.cvtsi2s*", 2, lowest, "from_signed<Lane<R>>(a1, rounding)"},
    {"avx512.cvtusi*", 2, lowest, "from_unsigned<Lane<R>>(a1, rounding)"},
    {"sse2.cvtpd2ps avx.cvt.pd2.ps.256", 1, narrowing, "converted<float>(a0[i], rounding)"},
    {"sse2.cvtsd2ss", 2, lowest, "converted<float>(a1[i], rounding)"},
    {"avx512.mask.cvtpd2ps* avx512.mask.cvtps2pd.512", 3, narrowing,
     "on(a2, i) ? converted<Lane<R>>(a0[i], rounding) : a1[i]"},
    {"avx512.mask.cvts?2s?.round", 4, lowest,
     "on(a3, i) ? converted<Lane<R>>(a1[i], rounding) : a2[i]"},
    {"vcvtps2ph.*", 2, narrowing, "to_half(a0[i], a1)"},
    {"avx512.mask.vcvtps2ph.*", 4, narrowing, "on(a3, i) ? to_half(a0[i], a1) : a2[i]"},
    {"avx512.mask.vcvtph2ps.512", 3, each, "on(a2, i) ? from_half(a0[i]) : a1[i]"},
    {"avx512bf16.cvtneps2bf16.*", 1, each, "to_bf16(a0[i])"},
    {"avx512bf16.cvtne2ps2bf16.*", 2, each, "to_bf16(from_either(a1, a0, i))"},

    // Moves.
    {"sse41.blendvp? avx.blendv.p?.256 sse41.pblendvb avx2.pblendvb", 3, each,
     "has_sign(a2[i]) ? a1[i] : a0[i]"},
    {"avx2.permps avx2.permd avx512.permvar.*", 2, each, "a0[a1[i] & (lanes_in<R> - 1)]"},
    {"avx*.vpermilvar.ps*", 2, each, "a0[i / 4 * 4 + (a1[i] & 3)]"},
    {"avx*.vpermilvar.pd*", 2, each, "a0[i / 2 * 2 + (a1[i] >> 1 & 1)]"},
    {"avx512.vpermi2var.*", 3, each, "from_either(a0, a2, a1[i])"},
    {"sse41.insertps", 3, each,
     "on(a2, i) ? 0 : (i == (a2 >> 4 & 3) ? a1[a2 >> 6 & 3] : a0[i])"},
    {"avx512.mask.compress.*", 3, whole, "compressed(a0, a1, a2)"},
    {"avx512.mask.expand.*", 3, whole, "expanded(a0, a1, a2)"},

    // Memory. A lane that is masked off is not touched.
    {"sse3.ldu.dq avx.ldu.dq.256", 1, whole, "load<R>(a0, 0)"},
    {"avx*.maskload.*", 2, each, "has_sign(a1[i]) ? load<Lane<R>>(a0, i * sizeof(Lane<R>)) : 0"},
    {"avx*.maskstore.*", 3, statements, "store_where_signed(a0, a1, a2);"},
    {"sse2.maskmov.dqu", 3, statements, "store_where_signed(a2, a1, a0);"},
    {"avx2.gather.*", 5, whole, "gathered(a0, a1, a2, a4, [&](int i) { return has_sign(a3[i]); })"},
    {"avx512.mask.gather*", 5, whole, "gathered(a0, a1, a2, a4, [&](int i) { return on(a3, i); })"},
    {"avx512.mask.scatter*", 5, statements, "scatter(a0, a1, a2, a3, a4);"},

    // The control register belongs to the engine's own arithmetic too.
    {"sse.stmxcsr", 1, statements, "store(a0, 0, usual_control);"},
    {"sse.ldmxcsr", 1, statements, "set_control(load<unsigned>(a0, 0));"},
};
// clang-format on

std::string body_of(const Intrinsic& intrinsic) {
    std::string code(intrinsic.code);
    const std::string lane = "[&](int i) { return " + code + "; }";
    switch (intrinsic.shape) {
    case whole:
        return "return " + code + ";";
    case each:
        return "return from_lanes<R>(" + lane + ");";
    case lowest:
        return "R result = a0; result[0] = " + lane + "(0); return result;";
    case narrowing:
        return "return from_lanes<R, lanes_in<decltype(a0)>>(" + lane + ");";
    case statements:
        break;
    }
    return code;
}

} // namespace

std::optional<std::string> x86_body(const Builtin& builtin) {
    constexpr std::string_view prefix = "llvm.x86.";
    if (!builtin.name.starts_with(prefix)) {
        return std::nullopt;
    }
    const auto matches = [&](const std::string& pattern) {
        return fnmatch(pattern.c_str(), builtin.name.c_str() + prefix.size(), 0) == 0;
    };
    for (const Intrinsic& intrinsic : intrinsics) {
        const bool rounds = builtin.parameters.size() == intrinsic.parameters + 1;
        if ((rounds || builtin.parameters.size() == intrinsic.parameters) &&
            std::ranges::any_of(split(intrinsic.names, ' '), matches)) {
            const std::string rounding =
                rounds ? "a" + std::to_string(intrinsic.parameters) : "current_rounding";
            return "using namespace ulpbench::x86; const int rounding = " + rounding + "; " +
                   body_of(intrinsic);
        }
    }
    return std::nullopt;
}

} // namespace ulpbench::engine
