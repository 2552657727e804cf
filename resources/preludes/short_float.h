// What C++ and CUDA lack for a 16-bit float, `ulpbench_short`: maths functions and "?:".

// Only nvcc cannot be told that unmarked functions are the device's.
#ifndef ULPBENCH_ON_DEVICE
#define ULPBENCH_ON_DEVICE
#endif

namespace ulpbench {

// clang-format off
template <bool test, class T> struct Only {};
template <class T> struct Only<true, T> { typedef T type; };
template <class T> constexpr bool is_short = false;
template <> constexpr bool is_short<ulpbench_short> = true;
template <class T> constexpr bool is_wider = false;
template <> constexpr bool is_wider<float> = true;
template <> constexpr bool is_wider<double> = true;

template <class T> ULPBENCH_ON_DEVICE constexpr T promoted(T value) { return value; }
ULPBENCH_ON_DEVICE inline float promoted(ulpbench_short value) { return value; }
// clang-format on

/// As in C, a result is as wide as the widest float among the arguments.
template <class... Arguments, class Result>
ULPBENCH_ON_DEVICE auto narrowed(Result value) {
    if constexpr (is_wider<Result> && !(is_wider<Arguments> || ...)) {
        return ulpbench_short(static_cast<float>(value));
    } else {
        return value;
    }
}

} // namespace ulpbench

/// Computed in f32 and rounded, as 16-bit hardware does.
#define ULPBENCH_SHORT_FUNCTION(name)                                                              \
    template <class... Arguments,                                                                  \
              typename ulpbench::Only<(ulpbench::is_short<Arguments> || ...), int>::type = 0>      \
    ULPBENCH_ON_DEVICE auto name(Arguments... arguments) {                                         \
        return ulpbench::narrowed<Arguments...>(name(ulpbench::promoted(arguments)...));           \
    }                                                                                              \
    namespace std {                                                                                \
    using ::name;                                                                                  \
    }
