// The engine's x86 intrinsics give the bits that this processor gives, and stay wide.
#include "tests/core/engine/engine_rig.h"

#if defined(__x86_64__)

#include <fmt/format.h>
#include <immintrin.h>

#include <bit>
#include <random>

namespace ulpbench::engine {
namespace {

// One text, for this compiler and for the engine's.
#define X86_BOTH(name, ...)                                                                        \
    __VA_ARGS__                                                                                    \
    const std::string name = #__VA_ARGS__;

// clang-format off
X86_BOTH(x86_types,
union alignas(64) X86Register {
    __m128 s4; __m256 s8; __m512 s16; __m128d d2; __m256d d4; __m512d d8;
    __m128i i4; __m256i i8; __m512i i16;
    float s[16]; double d[8]; int i[16]; long l[8]; unsigned short k;
};
struct X86Sample { X86Register a, b, c, x, y, z, n, m; };
)
// clang-format on

struct X86Case {
    std::string statement;
    char kind; ///< The first letter of the member that it writes.
    void (*native)(const X86Sample&, X86Register&);
};

// `a`, `b` and `c` hold floats, `x`, `y` and `z` doubles, `n` any bits, and `m` indices below 8.
#define X86_CASE(features, text, kind, ...)                                                        \
    X86Case {                                                                                      \
        text, kind,                                                                                \
            [](const X86Sample& sample, X86Register& r) __attribute__((target(features))) {        \
            [[maybe_unused]] const auto& [a, b, c, x, y, z, n, m] = sample;                        \
            __VA_ARGS__;                                                                           \
        }                                                                                          \
    }
#define AVX2_CASE(kind, ...) X86_CASE("avx2,fma,f16c", #__VA_ARGS__, kind, __VA_ARGS__)
#define AVX512_CASE(kind, ...)                                                                     \
    X86_CASE("avx512f,avx512dq,avx512vl", #__VA_ARGS__, kind, __VA_ARGS__)

std::vector<X86Case> avx2_cases() {
    return {
        AVX2_CASE('s', r.s8 = _mm256_hadd_ps(a.s8, b.s8)),
        AVX2_CASE('d', r.d4 = _mm256_hsub_pd(x.d4, y.d4)),
        AVX2_CASE('s', r.s4 = _mm_addsub_ps(a.s4, b.s4)),
        AVX2_CASE('d', r.d4 = _mm256_fmaddsub_pd(x.d4, y.d4, z.d4)),
        AVX2_CASE('s', r.s4 = _mm_fmsubadd_ps(a.s4, b.s4, c.s4)),
        AVX2_CASE('s', r.s8 = _mm256_dp_ps(a.s8, b.s8, 0xfb)),
        AVX2_CASE('d', r.d2 = _mm_dp_pd(x.d2, y.d2, 0x31)),
        AVX2_CASE('s', r.s8 = _mm256_min_ps(a.s8, b.s8)),
        AVX2_CASE('d', r.d2 = _mm_max_sd(x.d2, y.d2)),
        AVX2_CASE('s', r.s8 = _mm256_round_ps(a.s8, 8)),
        AVX2_CASE('d', r.d2 = _mm_round_sd(x.d2, y.d2, 1)),
        AVX2_CASE('i', r.s8 = _mm256_cmp_ps(a.s8, b.s8, _CMP_NGE_UQ)),
        AVX2_CASE('i', r.s4 = _mm_cmp_ss(a.s4, b.s4, _CMP_NEQ_OQ)),
        AVX2_CASE('i', r.d2 = _mm_cmpunord_sd(x.d2, y.d2)),
        AVX2_CASE('i', r.d2 = _mm_cmp_sd(x.d2, y.d2, _CMP_GT_OQ)),
        AVX2_CASE('i', r.i[0] = _mm_comigt_ss(a.s4, b.s4)),
        AVX2_CASE('i', r.i[0] = _mm256_movemask_ps(a.s8)),
        AVX2_CASE('i', r.i[0] = _mm256_movemask_pd(_mm256_cmp_pd(x.d4, y.d4, _CMP_LT_OQ))),
        AVX2_CASE('i', r.i[0] = _mm_testz_ps(a.s4, b.s4) + 2 * _mm_testnzc_pd(x.d2, y.d2)),
        AVX2_CASE('i', r.i8 = _mm256_cvtps_epi32(a.s8)),
        AVX2_CASE('i', r.i4 = _mm_cvttpd_epi32(x.d2)),
        AVX2_CASE('i', r.l[0] = _mm_cvtsd_si64(x.d2)),
        AVX2_CASE('s', r.s4 = _mm_cvtpd_ps(x.d2)),
        AVX2_CASE('s', r.s4 = _mm_cvtsd_ss(a.s4, x.d2)),
        AVX2_CASE('s', r.s8 = _mm256_cvtph_ps(_mm256_cvtps_ph(a.s8, 0))),
        AVX2_CASE('s', r.s4 = _mm_cvtph_ps(_mm_cvtps_ph(a.s4, 2))),
        AVX2_CASE('s', r.s8 = _mm256_blendv_ps(a.s8, b.s8, c.s8)),
        AVX2_CASE('i', r.i4 = _mm_blendv_epi8(a.i4, b.i4, n.i4)),
        AVX2_CASE('s', r.s8 = _mm256_permutevar8x32_ps(a.s8, n.i8)),
        AVX2_CASE('s', r.s8 = _mm256_permutevar_ps(a.s8, n.i8)),
        AVX2_CASE('d', r.d4 = _mm256_permutevar_pd(x.d4, n.i8)),
        AVX2_CASE('s', r.s4 = _mm_insert_ps(a.s4, b.s4, 0x98)),
        AVX2_CASE('s', r.s8 = _mm256_maskload_ps(a.s + 1, n.i8)),
        AVX2_CASE('d', _mm256_maskstore_pd(r.d + 1, n.i8, x.d4)),
        AVX2_CASE('i', _mm_maskmoveu_si128(a.i4, n.i4, reinterpret_cast<char*>(r.i))),
        AVX2_CASE('s', r.s8 = _mm256_mask_i32gather_ps(a.s8, b.s, m.i8, c.s8, 8)),
        AVX2_CASE('d', r.d2 = _mm_i32gather_pd(x.d, m.i4, 8)),
        AVX2_CASE('s', r.s4 = _mm_i64gather_ps(a.s, _mm_cvtepi32_epi64(m.i4), 4)),
    };
}

std::vector<X86Case> avx512_cases() {
    return {
        AVX512_CASE('s', r.s16 = _mm512_add_round_ps(a.s16, b.s16, 9)),
        AVX512_CASE('d', r.d8 = _mm512_div_round_pd(x.d8, y.d8, 10)),
        AVX512_CASE('s', r.s16 = _mm512_fmadd_round_ps(a.s16, b.s16, c.s16, 11)),
        AVX512_CASE('s', r.s4 = _mm_mask_mul_round_ss(c.s4, n.k, a.s4, b.s4, 10)),
        AVX512_CASE('d', r.d8 = _mm512_fmaddsub_pd(x.d8, y.d8, z.d8)),
        AVX512_CASE('s', r.s16 = _mm512_max_ps(a.s16, b.s16)),
        AVX512_CASE('s', r.s16 = _mm512_mask_roundscale_ps(b.s16, n.k, a.s16, 0x21)),
        AVX512_CASE('d', r.d4 = _mm256_reduce_pd(x.d4, 0x10)),
        AVX512_CASE('s', r.s16 = _mm512_scalef_ps(a.s16, b.s16)),
        AVX512_CASE('d', r.d8 = _mm512_scalef_round_pd(x.d8, y.d8, 11)),
        AVX512_CASE('s', r.s16 = _mm512_getexp_ps(a.s16)),
        AVX512_CASE('s',
                    r.s16 = _mm512_getmant_ps(a.s16, _MM_MANT_NORM_p75_1p5, _MM_MANT_SIGN_src)),
        AVX512_CASE('d', r.d8 = _mm512_getmant_pd(x.d8, _MM_MANT_NORM_p5_2, _MM_MANT_SIGN_nan)),
        AVX512_CASE('s', r.s16 = _mm512_range_ps(a.s16, b.s16, 2)),
        AVX512_CASE('d', r.d8 = _mm512_range_pd(x.d8, y.d8, 5)),
        AVX512_CASE('i', r.k = _mm512_mask_cmp_ps_mask(n.k, a.s16, b.s16, _CMP_EQ_UQ)),
        AVX512_CASE('i', r.k = _mm_cmp_pd_mask(x.d2, y.d2, _CMP_LE_OQ)),
        AVX512_CASE('i', r.k = _mm512_fpclass_ps_mask(a.s16, 0x2d)),
        AVX512_CASE('i', r.i16 = _mm512_cvt_roundps_epi32(a.s16, 10)),
        AVX512_CASE('i', r.i16 = _mm512_mask_cvttpd_epu64(m.i16, n.k, x.d8)),
        AVX512_CASE('i', r.i4 = _mm_cvtps_epi64(a.s4)),
        AVX512_CASE('s', r.s16 = _mm512_cvt_roundepu32_ps(n.i16, 11)),
        AVX512_CASE('s', r.s8 = _mm512_cvtpd_ps(x.d8)),
        AVX512_CASE('s', r.s16 = _mm512_cvtph_ps(_mm512_cvtps_ph(a.s16, 0))),
        AVX512_CASE('s', r.s4 = _mm_mask_sqrt_round_ss(c.s4, n.k, a.s4, b.s4, 9)),
        AVX512_CASE('d', r.d2 = _mm_fmadd_round_sd(x.d2, y.d2, z.d2, 10)),
        AVX512_CASE('s', r.s4 = _mm_mask_min_ss(c.s4, n.k, a.s4, b.s4)),
        AVX512_CASE('s', r.s4 = _mm_roundscale_ss(a.s4, b.s4, 0x32)),
        AVX512_CASE('s', r.s4 = _mm_mask_reduce_ss(c.s4, n.k, a.s4, b.s4, 1)),
        AVX512_CASE('d', r.d2 = _mm_getexp_sd(x.d2, y.d2)),
        AVX512_CASE('d', r.d2 = _mm_scalef_sd(x.d2, y.d2)),
        AVX512_CASE('s', r.s4 = _mm_getmant_ss(a.s4, b.s4, _MM_MANT_NORM_1_2, _MM_MANT_SIGN_zero)),
        AVX512_CASE('s', r.s4 = _mm_mask_range_ss(c.s4, n.k, a.s4, b.s4, 7)),
        AVX512_CASE('i', r.k = _mm_mask_cmp_ss_mask(n.k, a.s4, b.s4, _CMP_GE_OQ)),
        AVX512_CASE('i', r.i[0] = _mm_comi_round_sd(x.d2, y.d2, _CMP_LT_OQ, 8)),
        AVX512_CASE('i', r.i[0] = _mm_cvt_roundss_u32(a.s4, 9)),
        AVX512_CASE('i', r.l[0] = _mm_cvtt_roundsd_i64(x.d2, 8)),
        AVX512_CASE('s', r.s4 = _mm_cvt_roundi64_ss(a.s4, n.l[0], 10)),
        AVX512_CASE('s', r.s4 = _mm_cvt_roundsd_ss(a.s4, x.d2, 11)),
        AVX512_CASE('s', r.s16 = _mm512_permutex2var_ps(a.s16, n.i16, b.s16)),
        AVX512_CASE('d', r.d8 = _mm512_permutexvar_pd(n.i16, x.d8)),
        AVX512_CASE('s', r.s16 = _mm512_mask_compress_ps(b.s16, n.k, a.s16)),
        AVX512_CASE('d', r.d8 = _mm512_maskz_expand_pd(n.k, x.d8)),
        AVX512_CASE('s', r.s16 = _mm512_mask_i32gather_ps(a.s16, n.k, m.i16, b.s, 4)),
        AVX512_CASE('s', _mm512_mask_i32scatter_ps(r.s, n.k, m.i16, a.s16, 8)),
    };
}

#undef X86_BOTH
#undef X86_CASE
#undef AVX2_CASE
#undef AVX512_CASE

template <class T>
T x86_number(std::mt19937& random) {
    using Limits = std::numeric_limits<T>;
    const std::array<T, 10> specials{
        0,   1,      2.5,           Limits::denorm_min(), Limits::min(),
        0.5, 0x1p31, Limits::max(), Limits::infinity(),   Limits::quiet_NaN()};
    const T size = random() % 3 == 0 ? specials.at(random() % specials.size())
                                     : std::ldexp(static_cast<T>(random()) / 3,
                                                  static_cast<int>(random() % 24) - 40);
    return random() % 2 == 0 ? size : -size;
}

std::vector<X86Sample> x86_samples() {
    std::mt19937 random(1);
    std::vector<X86Sample> samples(200);
    for (auto& [a, b, c, x, y, z, n, m] : samples) {
        for (int i = 0; i < 16; ++i) {
            for (X86Register* floats : {&a, &b, &c}) {
                floats->s[i] = x86_number<float>(random);
            }
            for (X86Register* doubles : {&x, &y, &z}) {
                doubles->d[i / 2] = x86_number<double>(random);
            }
            n.i[i] = static_cast<int>(random());
            m.i[i] = static_cast<int>(random() % 8);
        }
    }
    return samples;
}

/// The first lane that differs, with its inputs. Any NaN is as good as another.
std::string x86_difference(char kind, const X86Sample& sample, const X86Register& emulated,
                           const X86Register& real) {
    for (int i = 0; i < 16; ++i) {
        const int j = i / 2;
        const bool both_nan = kind == 's' ? std::isnan(emulated.s[i]) && std::isnan(real.s[i])
                                          : std::isnan(emulated.d[j]) && std::isnan(real.d[j]);
        if (emulated.i[i] != real.i[i] && (kind == 'i' || !both_nan)) {
            return fmt::format("word {} is {:#x}, not {:#x}, for a {} b {} x {} y {}", i,
                               unsigned(emulated.i[i]), unsigned(real.i[i]), sample.a.s[i],
                               sample.b.s[i], sample.x.d[j], sample.y.d[j]);
        }
    }
    return "";
}

void expect_the_processors_bits(const std::vector<X86Case>& cases,
                                const std::vector<std::string>& options) {
    std::string text = "#include <immintrin.h>\n" + x86_types +
                       "\nvoid k(const X86Sample* samples, X86Register* out, int count) {\n"
                       "for (int i = 0; i < count; ++i) {\n"
                       "const auto& [a, b, c, x, y, z, n, m] = samples[i];\n";
    for (const X86Case& each : cases) {
        text += "{ X86Register& r = *out++; " + each.statement + "; }\n";
    }
    const std::vector<X86Sample> samples = x86_samples();
    std::vector<X86Register> results(samples.size() * cases.size());
    std::memset(results.data(), 0, results.size() * sizeof(X86Register));
    TestKernel("k.cpp", text + "}}", {}, options)
        .run(grid({1}, {1}), samples, results, static_cast<int>(samples.size()));
    for (std::size_t index = 0; index < cases.size(); ++index) {
        std::string difference;
        for (std::size_t i = 0; i < samples.size() && difference.empty(); ++i) {
            X86Register real;
            std::memset(&real, 0, sizeof(real));
            cases[index].native(samples[i], real);
            difference = x86_difference(cases[index].kind, samples[i],
                                        results[i * cases.size() + index], real);
        }
        EXPECT_EQ(difference, "") << cases[index].statement;
    }
}

TEST(X86, Avx2AgreesWithTheProcessor) {
    if (!__builtin_cpu_supports("avx2")) {
        GTEST_SKIP() << "no AVX2";
    }
    expect_the_processors_bits(avx2_cases(), {"-mavx2", "-mfma", "-mf16c"});
}

TEST(X86, Avx512AgreesWithTheProcessor) {
    if (!__builtin_cpu_supports("avx512dq") || !__builtin_cpu_supports("avx512vl")) {
        GTEST_SKIP() << "no AVX-512";
    }
    expect_the_processors_bits(avx512_cases(), {"-mavx512f", "-mavx512dq", "-mavx512vl"});
}

TEST(X86, KeepsFloatsWide) {
    if (!__builtin_cpu_supports("avx2")) {
        GTEST_SKIP() << "no AVX2";
    }
    // `t` is a third in every lane, as is each expression.
    const std::vector<std::string> expressions{
        "_mm256_hadd_ps(t, t) - t",
        "_mm256_dp_ps(t, t, 0x7f)",
        "_mm256_rcp_ps(_mm256_rsqrt_ps(t * t))",
        "_mm256_fmaddsub_ps(t, one, zero)",
        "_mm256_max_ps(_mm256_min_ps(t, one), zero) + _mm256_floor_ps(t)",
        "_mm256_blendv_ps(one, t, _mm256_cmp_ps(t, one, _CMP_LT_OQ))",
        "_mm256_blendv_ps(one, t, -t)",
        "_mm256_and_ps(t, _mm256_cmp_ps(t, one, _CMP_LT_OQ))",
        "_mm256_movemask_ps(-t) == 255 ? t : one",
        "_mm256_permutevar8x32_ps(t, indices)",
        "__m256(_mm256_permutevar8x32_epi32(__m256i(t), indices))",
        "__m256(_mm256_blendv_epi8(__m256i(one), __m256i(t), ~indices))",
        "_mm256_maskload_ps(thirds, ~indices)",
        "_mm256_i32gather_ps(thirds, indices, 4)",
        "_mm256_cvtph_ps(_mm256_cvtps_ph(t, 0))",
    };
    std::string text = R"(#include <immintrin.h>
void k(float* y, float unit) {
_MM_SET_FLUSH_ZERO_MODE(_MM_FLUSH_ZERO_ON);
const __m256 one = _mm256_set1_ps(unit), zero = one - one, t = one / 3;
const __m256i indices = _mm256_cvtps_epi32(t * 11);
float thirds[8];
_mm256_storeu_ps(thirds, t);
)";
    for (const std::string& expression : expressions) {
        text += "*y++ = (" + expression + ")[5];\n";
    }
    TestKernel kernel("k.cpp", text + "}", wide_settings, {"-mavx2", "-mfma", "-mf16c"});
    kernel.run(grid({1}, {1}), std::vector<float>(expressions.size()), 1.0F);
    const std::vector<Wide> results = kernel.wide(0);
    for (std::size_t i = 0; i < expressions.size(); ++i) {
        EXPECT_LT(relative_error(results[i], Wide(1) / 3), 1e-30) << expressions[i];
    }
    for (const SourceLine& narrowed : kernel.emulated().narrowed_lines()) {
        ADD_FAILURE() << "narrowed at line " << narrowed.line;
    }
}

} // namespace
} // namespace ulpbench::engine

#endif
