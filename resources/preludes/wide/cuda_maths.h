// CUDA's vector types and the maths that it adds to C. Intrinsics such as __expf and __fadd_rd are
// the exact function.

// Beside the kernel, so that its operators for these types are found as they would be globally.
namespace ulpbench_builtins::kernel {

#define ULPBENCH_CUDA_VECTOR(name, T, alignment, members, ...)                                     \
    struct alignas(alignment < 16 ? alignment : 16) name {                                         \
        static constexpr int ulpbench_element = ::ulpbench::element_code<T>();                     \
        T __VA_ARGS__;                                                                             \
    };                                                                                             \
    }                                                                                              \
    namespace ulpbench_builtins {                                                                  \
    constexpr kernel::name make_##name members {                                                   \
        return {__VA_ARGS__};                                                                      \
    }                                                                                              \
    }                                                                                              \
    namespace ulpbench_builtins::kernel {
#define ULPBENCH_CUDA_VECTORS(name, T)                                                             \
    ULPBENCH_CUDA_VECTOR(name##1, T, sizeof(T), (T x), x)                                          \
    ULPBENCH_CUDA_VECTOR(name##2, T, 2 * sizeof(T), (T x, T y), x, y)                              \
    ULPBENCH_CUDA_VECTOR(name##3, T, sizeof(T), (T x, T y, T z), x, y, z)                          \
    ULPBENCH_CUDA_VECTOR(name##4, T, 4 * sizeof(T), (T x, T y, T z, T w), x, y, z, w)
// clang-format off
ULPBENCH_CUDA_VECTORS(char, signed char) ULPBENCH_CUDA_VECTORS(uchar, unsigned char)
ULPBENCH_CUDA_VECTORS(short, short) ULPBENCH_CUDA_VECTORS(ushort, unsigned short)
ULPBENCH_CUDA_VECTORS(int, int) ULPBENCH_CUDA_VECTORS(uint, unsigned)
ULPBENCH_CUDA_VECTORS(long, long) ULPBENCH_CUDA_VECTORS(ulong, unsigned long)
ULPBENCH_CUDA_VECTORS(longlong, long long) ULPBENCH_CUDA_VECTORS(ulonglong, unsigned long long)
ULPBENCH_CUDA_VECTORS(ulpbench_wide, ulpbench_wide)
// clang-format on

} // namespace ulpbench_builtins::kernel

namespace ulpbench::wide::exact {

using Pair = ulpbench_builtins::kernel::ulpbench_wide2;

// clang-format off
inline Wide rcbrt(Wide x) { return 1 / cbrt(x); }
inline Wide rhypot(Wide x, Wide y) { return 1 / hypot(x, y); }
inline Wide norm3d(Wide x, Wide y, Wide z) { return hypot(hypot(x, y), z); }
inline Wide rnorm3d(Wide x, Wide y, Wide z) { return 1 / norm3d(x, y, z); }
inline Wide norm4d(Wide x, Wide y, Wide z, Wide w) { return hypot(norm3d(x, y, z), w); }
inline Wide normcdf(Wide x) { return erfc(-x / sqrt(2)) / 2; }
inline Wide saturate(Wide x) { return fmin(fmax(x, 0), 1); }
inline Wide negate(Wide x) { return -x; }
inline Wide nan(const char*) { return not_a_number; }
inline void sincospi(Wide x, Wide* sine, Wide* cosine) { *sine = sinpi(x); *cosine = cospi(x); }

inline Wide cuCreal(Pair z) { return z.x; }
inline Wide cuCimag(Pair z) { return z.y; }
inline Wide cuCabs(Pair z) { return hypot(z.x, z.y); }
inline Pair cuConj(Pair z) { return {z.x, -z.y}; }
inline Pair cuCadd(Pair a, Pair b) { return {a.x + b.x, a.y + b.y}; }
inline Pair cuCsub(Pair a, Pair b) { return {a.x - b.x, a.y - b.y}; }
inline Pair cuCmul(Pair a, Pair b) { return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x}; }
inline Pair cuCfma(Pair a, Pair b, Pair c) { return cuCadd(cuCmul(a, b), c); }
inline Pair cuCdiv(Pair a, Pair b) { return cuCmul(cuCmul(a, cuConj(b)), {1 / (b.x * b.x + b.y * b.y), 0}); }

inline Pair same_pair(Pair a) { return a; }
inline Pair pair_of(Wide x, Wide y) { return {x, y}; }
inline Pair pair_of(Wide x) { return {x, x}; }
inline Pair multiply_pairs(Pair a, Pair b) { return {a.x * b.x, a.y * b.y}; }
inline Pair fma_pairs(Pair a, Pair b, Pair c) { return cuCadd(multiply_pairs(a, b), c); }
// clang-format on

/// Newton's method on the logarithm of erfc, which is concave, so it converges from the right.
inline Wide erfcinv(Wide y) {
    if (y > 1) {
        return -erfcinv(2 - y);
    }
    Wide x = sqrt(-log(y));
    for (int round = 0; round < 10 && x > 0 && isfinite(x); ++round) {
        const Wide tail = erfc(x);
        x += log(tail / y) * tail * exp(x * x) * sqrt(pi) / 2;
    }
    return x;
}

inline Wide erfinv(Wide y) {
    if (fabs(y) < 1e-9Q) {
        return y * (1 + pi * y * y / 12) * sqrt(pi) / 2;
    }
    return copysign(erfcinv(1 - fabs(y)), y);
}

inline Wide normcdfinv(Wide y) {
    return -sqrt(2) * erfcinv(2 * y);
}

} // namespace ulpbench::wide::exact

namespace ulpbench_builtins {

typedef ulpbench_wide half;

#define ULPBENCH_INTRINSIC(name) ULPBENCH_BUILTIN(__##name##f, name)
#define ULPBENCH_ROUNDINGS(name, target)                                                           \
    ULPBENCH_BUILTIN(name##_rn, target)                                                            \
    ULPBENCH_BUILTIN(name##_rz, target)                                                            \
    ULPBENCH_BUILTIN(name##_ru, target)                                                            \
    ULPBENCH_BUILTIN(name##_rd, target)
#define ULPBENCH_ROUNDED(name, target)                                                             \
    ULPBENCH_ROUNDINGS(__f##name, target) ULPBENCH_ROUNDINGS(__d##name, target)
#define ULPBENCH_TO_INTEGER(name, T, direction)                                                    \
    inline T name(ulpbench_wide x) {                                                               \
        return ::ulpbench::wide::saturated<T>(::ulpbench::wide::rounded<direction>(x));            \
    }
#define ULPBENCH_CONVERSIONS(from, to, T)                                                          \
    ULPBENCH_TO_INTEGER(__##from##2##to##_rn, T, 'e')                                              \
    ULPBENCH_TO_INTEGER(__##from##2##to##_rz, T, 'z')                                              \
    ULPBENCH_TO_INTEGER(__##from##2##to##_ru, T, 'p')                                              \
    ULPBENCH_TO_INTEGER(__##from##2##to##_rd, T, 'n')                                              \
    ULPBENCH_ROUNDINGS(__##to##2##from, same)

// clang-format off
#define ULPBENCH_CUDA_MATHS(X)                                                                     \
    X(rsqrt) X(rcbrt) X(rhypot) X(norm3d) X(rnorm3d) X(norm4d) X(normcdf) X(normcdfinv) X(erfinv)  \
    X(erfcinv) X(sinpi) X(cospi) X(sincospi) X(nan) X(min) X(max) X(cuCreal) X(cuCimag) X(cuCabs)  \
    X(cuConj) X(cuCadd) X(cuCsub) X(cuCmul) X(cuCfma) X(cuCdiv)
#define ULPBENCH_INTRINSICS(X)                                                                     \
    X(sin) X(cos) X(tan) X(sincos) X(tanh) X(exp) X(exp10) X(log) X(log2) X(log10) X(pow) X(saturate)
ULPBENCH_CUDA_MATHS(ULPBENCH_C_FUNCTION)
ULPBENCH_INTRINSICS(ULPBENCH_INTRINSIC)

ULPBENCH_ROUNDED(add, add) ULPBENCH_ROUNDED(sub, subtract) ULPBENCH_ROUNDED(mul, multiply)
ULPBENCH_ROUNDED(div, divide) ULPBENCH_ROUNDED(rcp, recip) ULPBENCH_ROUNDED(sqrt, sqrt)
ULPBENCH_ROUNDINGS(__fmaf, fma) ULPBENCH_ROUNDINGS(__fma, fma) ULPBENCH_ROUNDINGS(__double2float, same)
ULPBENCH_BUILTIN(__frsqrt_rn, rsqrt) ULPBENCH_BUILTIN(__fdividef, divide) ULPBENCH_BUILTIN(fdividef, divide)
ULPBENCH_CONVERSIONS(float, int, int) ULPBENCH_CONVERSIONS(float, uint, unsigned)
ULPBENCH_CONVERSIONS(float, ll, long long) ULPBENCH_CONVERSIONS(double, int, int)
ULPBENCH_CONVERSIONS(double, uint, unsigned) ULPBENCH_CONVERSIONS(double, ll, long long)

ULPBENCH_BUILTIN(__half2float, same) ULPBENCH_BUILTIN(__float2half, same)
ULPBENCH_BUILTIN(__float2half_rn, same) ULPBENCH_BUILTIN(__bfloat162float, same)
ULPBENCH_BUILTIN(__float2bfloat16, same) ULPBENCH_BUILTIN(__float2bfloat16_rn, same)
ULPBENCH_BUILTIN(__hadd, add) ULPBENCH_BUILTIN(__hsub, subtract) ULPBENCH_BUILTIN(__hmul, multiply)
ULPBENCH_BUILTIN(__hdiv, divide) ULPBENCH_BUILTIN(__hfma, fma) ULPBENCH_BUILTIN(__hneg, negate)
ULPBENCH_BUILTIN(__hmax, fmax) ULPBENCH_BUILTIN(__hmin, fmin) ULPBENCH_BUILTIN(__habs, fabs)
ULPBENCH_BUILTIN(hexp, exp) ULPBENCH_BUILTIN(hlog, log) ULPBENCH_BUILTIN(hsqrt, sqrt)
ULPBENCH_BUILTIN(hrsqrt, rsqrt) ULPBENCH_BUILTIN(hsin, sin) ULPBENCH_BUILTIN(hcos, cos)
ULPBENCH_BUILTIN(__hadd2, cuCadd) ULPBENCH_BUILTIN(__hsub2, cuCsub)
ULPBENCH_BUILTIN(__hmul2, multiply_pairs) ULPBENCH_BUILTIN(__hfma2, fma_pairs)
ULPBENCH_BUILTIN(__low2float, cuCreal) ULPBENCH_BUILTIN(__high2float, cuCimag)
ULPBENCH_BUILTIN(__half22float2, same_pair) ULPBENCH_BUILTIN(__float22half2_rn, same_pair)
ULPBENCH_BUILTIN(__floats2half2_rn, pair_of) ULPBENCH_BUILTIN(__float2half2_rn, pair_of)

inline ulpbench_wide __int_as_float(int bits) { return __builtin_bit_cast(float, bits); }
inline ulpbench_wide __uint_as_float(unsigned bits) { return __builtin_bit_cast(float, bits); }
inline ulpbench_wide __longlong_as_double(long long bits) { return __builtin_bit_cast(double, bits); }

inline int __popc(unsigned x) { return __builtin_popcount(x); }
inline int __popcll(unsigned long long x) { return __builtin_popcountll(x); }
inline int __clz(int x) { return ::ulpbench::wide::exact::clz(x); }
inline int __clzll(long long x) { return ::ulpbench::wide::exact::clz(x); }
inline int __ffs(int x) { return __builtin_ffs(x); }
inline int __ffsll(long long x) { return __builtin_ffsll(x); }
inline int __mul24(int a, int b) { return a * b; }
inline unsigned __umul24(unsigned a, unsigned b) { return a * b; }
inline int __mulhi(int a, int b) { return ::ulpbench::wide::exact::mul_hi(a, b); }
inline unsigned __umulhi(unsigned a, unsigned b) { return ::ulpbench::wide::exact::mul_hi(a, b); }
inline unsigned long __umul64hi(unsigned long a, unsigned long b) { return ::ulpbench::wide::exact::mul_hi(a, b); }
inline unsigned umin(unsigned a, unsigned b) { return min(a, b); }
inline unsigned umax(unsigned a, unsigned b) { return max(a, b); }
// clang-format on

inline unsigned __brev(unsigned x) {
    unsigned reversed = 0;
    for (int bit = 0; bit < 32; ++bit) {
        reversed |= (x >> bit & 1) << (31 - bit);
    }
    return reversed;
}

namespace std {

using ulpbench_builtins::max;
using ulpbench_builtins::min;

template <class T>
constexpr T clamp(T x, T low, T high) {
    return x < low ? low : high < x ? high : x;
}

} // namespace std
} // namespace ulpbench_builtins
