// OpenCL's maths, common, integer, relational and geometric functions. The quick forms, such as
// native_sin and fast_length, are the exact function.

namespace ulpbench::wide {
namespace exact {

// clang-format off
inline Wide acospi(Wide x) { return acos(x) / pi; }
inline Wide asinpi(Wide x) { return asin(x) / pi; }
inline Wide atanpi(Wide x) { return atan(x) / pi; }
inline Wide atan2pi(Wide y, Wide x) { return atan2(y, x) / pi; }
inline Wide tanpi(Wide x) { return sinpi(x) / cospi(x); }
inline Wide degrees(Wide x) { return x * 180 / pi; }
inline Wide radians(Wide x) { return x * pi / 180; }
inline Wide maxmag(Wide x, Wide y) { return fabs(x) > fabs(y) ? x : fabs(y) > fabs(x) ? y : fmax(x, y); }
inline Wide minmag(Wide x, Wide y) { return fabs(x) < fabs(y) ? x : fabs(y) < fabs(x) ? y : fmin(x, y); }
inline Wide mix(Wide x, Wide y, Wide share) { return x + (y - x) * share; }
inline Wide step(Wide edge, Wide x) { return x < edge ? 0 : 1; }
inline Wide sign(Wide x) { return x > 0 ? 1 : x < 0 ? -1 : x == 0 ? x : 0; }
inline Wide nan(unsigned long) { return not_a_number; }
inline Wide sine_and_cosine(Wide x, Wide* cosine) { *cosine = cos(x); return sin(x); }
inline Wide fract(Wide x, Wide* whole) { *whole = floor(x); return isinf(x) ? 0 : x - *whole; }
inline bool isequal(Wide x, Wide y) { return x == y; }
inline bool isnotequal(Wide x, Wide y) { return x != y; }
inline bool isgreater(Wide x, Wide y) { return x > y; }
inline bool isgreaterequal(Wide x, Wide y) { return x >= y; }
inline bool isless(Wide x, Wide y) { return x < y; }
inline bool islessequal(Wide x, Wide y) { return x <= y; }
inline bool islessgreater(Wide x, Wide y) { return x < y || x > y; }
inline bool isordered(Wide x, Wide y) { return x == x && y == y; }
inline bool isunordered(Wide x, Wide y) { return !isordered(x, y); }

auto clamp(auto x, auto low, auto high) { return min(max(x, low), high); }
auto abs_diff(auto a, auto b) { return a > b ? a - b : b - a; }
auto mad24(auto a, auto b, auto c) { return a * b + c; }
auto mad_hi(auto a, auto b, auto c) { return mul_hi(a, b) + c; }
template <class T> T add_sat(T a, auto b) { return saturated<T>(__int128(a) + b); }
template <class T> T sub_sat(T a, auto b) { return saturated<T>(__int128(a) - b); }
template <class T> T mad_sat(T a, auto b, auto c) { return saturated<T>(Wide(a) * b + c); }
template <class T> T hadd(T a, auto b) { return (__int128(a) + b) >> 1; }
template <class T> T rhadd(T a, auto b) { return (__int128(a) + b + 1) >> 1; }
template <class T> T bitselect(T a, auto b, auto mask) { return (a & ~mask) | (b & mask); }
// clang-format on

template <Integer T>
T rotate(T x, unsigned long count) {
    constexpr int width = 8 * sizeof(T);
    const unsigned __int128 bits = static_cast<unsigned long>(x) & ~0UL >> (64 - width);
    return (bits << width | bits) >> (width - count % width);
}

template <Integer T>
auto upsample(T high, unsigned low) {
    if constexpr (sizeof(T) < 4) {
        return high << 8 * sizeof(T) | low;
    } else if constexpr (lowest<T> < 0) {
        return static_cast<long>(high) << 32 | low;
    } else {
        return static_cast<unsigned long>(high) << 32 | low;
    }
}

inline Wide powr(Wide x, Wide y) {
    const bool is_undefined =
        x < 0 || isunordered(x, y) || (y == 0 && (x == 0 || isinf(x))) || (x == 1 && isinf(y));
    return is_undefined ? not_a_number : pow(fabs(x), y);
}

inline Wide rootn(Wide x, int n) {
    if (n == 0 || (x < 0 && n % 2 == 0)) {
        return not_a_number;
    }
    return copysign(pow(fabs(x), Wide(1) / n), n % 2 == 0 ? 1 : x);
}

inline Wide lgamma_r(Wide x, int* sign_of_gamma) {
    *sign_of_gamma = signbit(x) && sinpi(x) < 0 ? -1 : 1;
    return lgamma(x);
}

inline Wide smoothstep(Wide low, Wide high, Wide x) {
    const Wide t = clamp((x - low) / (high - low), 0, 1);
    return t * t * (3 - 2 * t);
}

template <class A, class B>
Wide dot(const A& a, const B& b) {
    Wide sum = 0;
    for (int index = 0; index < max(lane_count<A>, lane_count<B>); ++index) {
        sum += lane(a, index) * lane(b, index);
    }
    return sum;
}

template <int N>
Vector<Wide, N> cross(const Vector<Wide, N>& a, const Vector<Wide, N>& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

// clang-format off
Wide length(const auto& a) { return sqrt(dot(a, a)); }
Wide distance(const auto& a, const auto& b) { return length(a - b); }
auto normalize(const auto& a) { return a / (dot(a, a) == 0 ? 1 : length(a)); }
auto select(const auto& a, const auto& b, const auto& test) { return choose(test, b, a); }
// clang-format on

template <class T>
int count_true(const T& tests) {
    int found = 0;
    for (int index = 0; index < lane_count<T>; ++index) {
        found += lane(tests, index) < 0;
    }
    return found;
}

// clang-format off
template <class T> int any(const T& tests) { return count_true(tests) > 0; }
template <class T> int all(const T& tests) { return count_true(tests) == lane_count<T>; }
// clang-format on

template <class T, int N>
auto shuffle2(const Vector<T, N>& a, const Vector<T, N>& b, const auto& picks) {
    return lanewise([&](unsigned long pick) { return (pick / N % 2 ? b : a)[pick % N]; }, picks);
}

auto shuffle(const auto& a, const auto& picks) {
    return shuffle2(a, a, picks);
}

} // namespace exact
} // namespace ulpbench::wide

namespace ulpbench_builtins {

#define ULPBENCH_LANEWISE(name, target)                                                            \
    template <class... Arguments>                                                                  \
    auto name(const Arguments&... arguments) {                                                     \
        return ::ulpbench::wide::lanewise(                                                         \
            [](auto... each) { return ::ulpbench::wide::exact::target(each...); }, arguments...);  \
    }
#define ULPBENCH_SAME(name) ULPBENCH_LANEWISE(name, name)
#define ULPBENCH_QUICK(name)                                                                       \
    ULPBENCH_LANEWISE(native_##name, name) ULPBENCH_LANEWISE(half_##name, name)
#define ULPBENCH_WHOLE(name) ULPBENCH_BUILTIN(name, name)

// clang-format off
#define ULPBENCH_OPENCL_MATHS(X)                                                                   \
    X(acospi) X(asinpi) X(atanpi) X(atan2pi) X(sinpi) X(cospi) X(tanpi) X(rsqrt) X(powr) X(rootn)  \
    X(lgamma_r) X(fract) X(maxmag) X(minmag) X(nan) X(degrees) X(radians) X(mix) X(step)           \
    X(smoothstep) X(sign) X(clamp) X(min) X(max) X(abs) X(abs_diff) X(add_sat) X(sub_sat)          \
    X(mad_sat) X(hadd) X(rhadd) X(clz) X(popcount) X(mul24) X(mad24) X(mul_hi) X(mad_hi) X(rotate) \
    X(upsample) X(bitselect) X(isnan) X(isinf) X(isfinite) X(signbit) X(isequal) X(isnotequal)     \
    X(isgreater) X(isgreaterequal) X(isless) X(islessequal) X(islessgreater) X(isordered)          \
    X(isunordered)
#define ULPBENCH_QUICK_MATHS(X)                                                                    \
    X(sin) X(cos) X(tan) X(exp) X(exp2) X(exp10) X(log) X(log2) X(log10) X(powr) X(sqrt) X(rsqrt)  \
    X(divide) X(recip)
#define ULPBENCH_VECTOR_MATHS(X)                                                                   \
    X(dot) X(cross) X(length) X(distance) X(normalize) X(select) X(any) X(all) X(shuffle) X(shuffle2)

ULPBENCH_COMMON_MATHS(ULPBENCH_SAME)
ULPBENCH_OPENCL_MATHS(ULPBENCH_SAME)
ULPBENCH_QUICK_MATHS(ULPBENCH_QUICK)
ULPBENCH_VECTOR_MATHS(ULPBENCH_WHOLE)
ULPBENCH_LANEWISE(mad, fma)
ULPBENCH_LANEWISE(pown, pow)
ULPBENCH_LANEWISE(sincos, sine_and_cosine)
ULPBENCH_BUILTIN(fast_length, length)
ULPBENCH_BUILTIN(fast_distance, distance)
ULPBENCH_BUILTIN(fast_normalize, normalize)
// clang-format on

} // namespace ulpbench_builtins
