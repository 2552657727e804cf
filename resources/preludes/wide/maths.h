// The maths of all three languages in binary128, and the counting of its cost.

typedef __float128 ulpbench_wide;

namespace ulpbench::wide {

thread_local Thread thread{.allowance = ~0UL};

inline void count(unsigned long operations) {
    if ((thread.operations += operations) > thread.allowance) {
        throw TooCostly{};
    }
}

extern "C" [[gnu::visibility("default")]] Thread* ulpbench_thread() {
    return &thread;
}

// The compiler turns arithmetic into these calls, and the linker's --wrap sends them here.
#define ULPBENCH_COUNTED(routine, cost)                                                            \
    extern "C" Wide __real_##routine(Wide, Wide);                                                  \
    extern "C" Wide __wrap_##routine(Wide a, Wide b) {                                             \
        count(cost);                                                                               \
        return __real_##routine(a, b);                                                             \
    }
#if !defined(_OPENMP)
ULPBENCH_COUNTED(__addtf3, 1)
ULPBENCH_COUNTED(__subtf3, 1)
ULPBENCH_COUNTED(__multf3, 1)
ULPBENCH_COUNTED(__divtf3, 2)
#endif

constexpr Wide pi = 3.141592653589793238462643383279502884Q;
constexpr Wide infinity = __builtin_inf();
constexpr Wide not_a_number = __builtin_nan("");

template <class T>
concept Integer = !__is_class(T) && requires(T value) {
    value % value;
};

/// As an argument, any number.
template <class T>
concept Number = __is_same(T, Wide) || Integer<T>;

// clang-format off
#define ULPBENCH_QUAD(name, cost, Result, parameters, arguments)                                   \
    extern "C" Result name##q parameters;                                                          \
    inline Result name parameters { count(cost); return name##q arguments; }
#define ULPBENCH_QUAD_1(name, cost) ULPBENCH_QUAD(name, cost, Wide, (Wide x), (x))
#define ULPBENCH_QUAD_2(name, cost) ULPBENCH_QUAD(name, cost, Wide, (Wide x, Wide y), (x, y))

namespace exact {

ULPBENCH_QUAD_1(sin, 40) ULPBENCH_QUAD_1(cos, 40) ULPBENCH_QUAD_1(tan, 40)
ULPBENCH_QUAD_1(asin, 50) ULPBENCH_QUAD_1(acos, 50) ULPBENCH_QUAD_1(atan, 30)
ULPBENCH_QUAD_1(sinh, 50) ULPBENCH_QUAD_1(cosh, 50) ULPBENCH_QUAD_1(tanh, 50)
ULPBENCH_QUAD_1(asinh, 70) ULPBENCH_QUAD_1(acosh, 70) ULPBENCH_QUAD_1(atanh, 50)
ULPBENCH_QUAD_1(exp, 45) ULPBENCH_QUAD_1(exp2, 50) ULPBENCH_QUAD_1(expm1, 45)
ULPBENCH_QUAD_1(log, 40) ULPBENCH_QUAD_1(log2, 50) ULPBENCH_QUAD_1(log10, 50)
ULPBENCH_QUAD_1(log1p, 50) ULPBENCH_QUAD_1(logb, 1) ULPBENCH_QUAD_1(sqrt, 12)
ULPBENCH_QUAD_1(cbrt, 30) ULPBENCH_QUAD_1(erf, 50) ULPBENCH_QUAD_1(erfc, 100)
ULPBENCH_QUAD_1(tgamma, 200) ULPBENCH_QUAD_1(lgamma, 80) ULPBENCH_QUAD_1(j0, 150)
ULPBENCH_QUAD_1(j1, 150) ULPBENCH_QUAD_1(y0, 150) ULPBENCH_QUAD_1(y1, 150)
ULPBENCH_QUAD_1(floor, 1) ULPBENCH_QUAD_1(ceil, 1) ULPBENCH_QUAD_1(trunc, 1)
ULPBENCH_QUAD_1(round, 1) ULPBENCH_QUAD_1(rint, 2)
ULPBENCH_QUAD_2(atan2, 40) ULPBENCH_QUAD_2(pow, 100) ULPBENCH_QUAD_2(hypot, 25)
ULPBENCH_QUAD_2(fmin, 1) ULPBENCH_QUAD_2(fmax, 1) ULPBENCH_QUAD_2(fdim, 2)
ULPBENCH_QUAD_2(fmod, 5) ULPBENCH_QUAD_2(remainder, 8)
ULPBENCH_QUAD(ilogb, 1, int, (Wide x), (x))
ULPBENCH_QUAD(ldexp, 1, Wide, (Wide x, int power), (x, power))
ULPBENCH_QUAD(frexp, 1, Wide, (Wide x, int* power), (x, power))
ULPBENCH_QUAD(modf, 2, Wide, (Wide x, Wide* whole), (x, whole))
ULPBENCH_QUAD(remquo, 10, Wide, (Wide x, Wide y, int* quotient), (x, y, quotient))
ULPBENCH_QUAD(jn, 400, Wide, (int order, Wide x), (order, x))
ULPBENCH_QUAD(yn, 400, Wide, (int order, Wide x), (order, x))

constexpr Wide fabs(Wide x) { return __builtin_fabsq(x); }
constexpr Wide copysign(Wide x, Wide sign) { return __builtin_copysignq(x, sign); }
constexpr bool isnan(Wide x) { return x != x; }
constexpr bool isinf(Wide x) { return fabs(x) == infinity; }
constexpr bool isfinite(Wide x) { return fabs(x) < infinity; }
constexpr bool signbit(Wide x) { return copysign(1, x) < 0; }
/// The product of two doubles is exact here, and libquadmath's own fma is very slow.
constexpr Wide fma(Wide a, Wide b, Wide c) { return a * b + c; }
constexpr Wide add(Wide a, Wide b) { return a + b; }
constexpr Wide subtract(Wide a, Wide b) { return a - b; }
constexpr Wide multiply(Wide a, Wide b) { return a * b; }
constexpr Wide divide(Wide a, Wide b) { return a / b; }
constexpr Wide recip(Wide x) { return 1 / x; }
constexpr Wide same(Wide x) { return x; }
constexpr Wide lerp(Wide a, Wide b, Wide share) { return a + share * (b - a); }
inline Wide hypot(Wide x, Wide y, Wide z) { return hypot(hypot(x, y), z); }
inline Wide rsqrt(Wide x) { return 1 / sqrt(x); }
inline Wide exp10(Wide x) { return pow(10, x); }
inline Wide nearbyint(Wide x) { return rint(x); }
inline Wide scalbn(Wide x, int power) { return ldexp(x, power); }
inline long lrint(Wide x) { return static_cast<long>(rint(x)); }
inline long lround(Wide x) { return static_cast<long>(round(x)); }
inline long long llrint(Wide x) { return lrint(x); }
inline long long llround(Wide x) { return lround(x); }
inline void sincos(Wide x, Wide* sine, Wide* cosine) { *sine = sin(x); *cosine = cos(x); }
// clang-format on

/// Reduces before multiplying by pi, so that whole numbers give exact zeros.
inline Wide sinpi(Wide x) {
    const Wide turn = remainder(x, 2);
    const Wide folded = fabs(turn) > 0.5Q ? copysign(1, turn) - turn : turn;
    return folded == 0 ? copysign(0, x) : sin(pi * folded);
}

inline Wide cospi(Wide x) {
    return sinpi(0.5Q - fabs(remainder(x, 2)));
}

template <Number T>
constexpr auto abs(T x) {
    if constexpr (Integer<T>) {
        return x < 0 ? -x : +x;
    } else {
        return fabs(x);
    }
}

template <Number A, Number B>
constexpr auto min(A a, B b) {
    return b < a || a != a ? b : a;
}

template <Number A, Number B>
constexpr auto max(A a, B b) {
    return a < b || a != a ? b : a;
}

} // namespace exact

/// Makes `target` known to kernels as `name`. Being a variadic template, it gives way to any
/// overload that the kernel defines itself.
#define ULPBENCH_BUILTIN(name, target)                                                             \
    template <class... Arguments>                                                                  \
    constexpr auto name(Arguments... arguments)                                                    \
        ->decltype(::ulpbench::wide::exact::target(arguments...)) {                                \
        return ::ulpbench::wide::exact::target(arguments...);                                      \
    }

// clang-format off
/// The functions that all three languages have.
#define ULPBENCH_COMMON_MATHS(X)                                                                   \
    X(sin) X(cos) X(tan) X(asin) X(acos) X(atan) X(atan2) X(sinh) X(cosh) X(tanh) X(asinh)         \
    X(acosh) X(atanh) X(exp) X(exp2) X(exp10) X(expm1) X(log) X(log2) X(log10) X(log1p) X(logb)    \
    X(ilogb) X(pow) X(sqrt) X(cbrt) X(hypot) X(erf) X(erfc) X(tgamma) X(lgamma) X(fabs) X(fmin)    \
    X(fmax) X(fdim) X(fma) X(fmod) X(remainder) X(remquo) X(floor) X(ceil) X(trunc) X(round)       \
    X(rint) X(copysign) X(ldexp) X(frexp) X(modf)

/// Those that C++ and CUDA add.
#define ULPBENCH_C_MATHS(X)                                                                        \
    X(j0) X(j1) X(jn) X(y0) X(y1) X(yn) X(nearbyint) X(scalbn) X(lrint) X(lround) X(llrint)        \
    X(llround) X(sincos) X(isnan) X(isinf) X(isfinite) X(signbit) X(abs) X(lerp)
// clang-format on

} // namespace ulpbench::wide

namespace ulpbench_builtins {

/// The kernel's own run has printed already.
template <class... Arguments>
int printf(Arguments...) {
    return 0;
}

} // namespace ulpbench_builtins
