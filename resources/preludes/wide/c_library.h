// C's maths and the parts of `std` that depend on the width of a float, for C++ and CUDA.
// A kernel is compiled inside ulpbench_builtins, so these names hide the system's.

#if defined(_GLIBCXX_OSTREAM)
namespace std {
/// Without it, a kernel that prints a number anywhere would not compile.
template <class Letter, class Traits, class Value>
requires(__is_same(Value, ulpbench_wide)) auto& operator<<(basic_ostream<Letter, Traits>& stream,
                                                           Value value) {
    return stream << static_cast<double>(value);
}
} // namespace std
#endif

namespace ulpbench_builtins {

#define ULPBENCH_C_FUNCTION(name)                                                                  \
    ULPBENCH_BUILTIN(name, name)                                                                   \
    ULPBENCH_BUILTIN(name##f, name)                                                                \
    ULPBENCH_BUILTIN(name##l, name)
ULPBENCH_COMMON_MATHS(ULPBENCH_C_FUNCTION)
ULPBENCH_C_MATHS(ULPBENCH_C_FUNCTION)

#if defined(_GLIBCXX_COMPLEX)
typedef ::std::complex<ulpbench_wide> ulpbench_complex;

inline ulpbench_wide abs(const ulpbench_complex& z) {
    return hypot(z.real(), z.imag());
}

inline ulpbench_wide arg(const ulpbench_complex& z) {
    return atan2(z.imag(), z.real());
}

inline ulpbench_complex polar(ulpbench_wide length, ulpbench_wide angle = 0) {
    return {length * cos(angle), length * sin(angle)};
}

inline ulpbench_complex exp(const ulpbench_complex& z) {
    return polar(exp(z.real()), z.imag());
}

inline ulpbench_complex log(const ulpbench_complex& z) {
    return {log(abs(z)), arg(z)};
}

inline ulpbench_complex sqrt(const ulpbench_complex& z) {
    return polar(sqrt(abs(z)), arg(z) / 2);
}
#endif

namespace std {

using namespace ::std;

#define ULPBENCH_IN_STD(name)                                                                      \
    using ulpbench_builtins::name;                                                                 \
    using ulpbench_builtins::name##f;
ULPBENCH_COMMON_MATHS(ULPBENCH_IN_STD)
ULPBENCH_C_MATHS(ULPBENCH_IN_STD)
using ulpbench_builtins::printf;

#if defined(_GLIBCXX_STRING)
using ::std::to_string;
inline ::std::string to_string(ulpbench_wide value) {
    return ::std::to_string(static_cast<double>(value));
}
#endif

#if defined(_GLIBCXX_COMPLEX)
using ulpbench_builtins::arg;
using ulpbench_builtins::polar;
#endif

#if defined(_GLIBCXX_NUMERIC_LIMITS)
/// Thresholds and sentinels keep the values that they have in the point that is being judged.
template <class T>
struct numeric_limits : ::std::numeric_limits<T> {};

template <>
struct numeric_limits<ulpbench_wide> : ::std::numeric_limits<ulpbench_narrow> {
    using Narrow = ::std::numeric_limits<ulpbench_narrow>;
    // clang-format off
    static constexpr ulpbench_wide min() { return Narrow::min(); }
    static constexpr ulpbench_wide max() { return Narrow::max(); }
    static constexpr ulpbench_wide lowest() { return Narrow::lowest(); }
    static constexpr ulpbench_wide epsilon() { return Narrow::epsilon(); }
    static constexpr ulpbench_wide denorm_min() { return Narrow::denorm_min(); }
    static constexpr ulpbench_wide infinity() { return Narrow::infinity(); }
    static constexpr ulpbench_wide quiet_NaN() { return Narrow::quiet_NaN(); }
    // clang-format on
};
#endif

#if defined(_GLIBCXX_NUMBERS)
namespace numbers {
using namespace ::std::numbers;
#define ULPBENCH_NUMBER(name) constexpr ulpbench_wide name = name##_v<ulpbench_wide>;
// clang-format off
ULPBENCH_NUMBER(e) ULPBENCH_NUMBER(log2e) ULPBENCH_NUMBER(log10e) ULPBENCH_NUMBER(pi)
ULPBENCH_NUMBER(inv_pi) ULPBENCH_NUMBER(inv_sqrtpi) ULPBENCH_NUMBER(ln2) ULPBENCH_NUMBER(ln10)
ULPBENCH_NUMBER(sqrt2) ULPBENCH_NUMBER(sqrt3) ULPBENCH_NUMBER(inv_sqrt3) ULPBENCH_NUMBER(egamma)
ULPBENCH_NUMBER(phi)
// clang-format on
} // namespace numbers
#endif

} // namespace std
} // namespace ulpbench_builtins
