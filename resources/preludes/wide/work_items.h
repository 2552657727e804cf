// What OpenCL C and CUDA share: waiting for the warp, atomics, and functions that C lacks.

namespace ulpbench::wide {

inline void keep_step(int position) {
    thread.group->meet(0, position, {});
}

template <class T>
struct Exactly {
    using Type = T;
};

/// Kernels with atomics run on one thread of the host, so plain code is atomic.
template <class T, class Change>
T exchange(T* place, Change change) {
    const T old = *place;
    *place = change(old);
    return old;
}

#define ULPBENCH_ATOMIC(name, result)                                                              \
    template <class T>                                                                             \
    T name(T* place, typename ::ulpbench::wide::Exactly<T>::Type value) {                          \
        return ::ulpbench::wide::exchange(place, [&](T old) { return result; });                   \
    }

#define ULPBENCH_COMPARE_AND_SWAP(name)                                                            \
    template <class T, class Expected, class Value>                                                \
    T name(T* place, Expected expected, Value value) {                                             \
        return ::ulpbench::wide::exchange(                                                         \
            place, [&](T old) { return old == T(expected) ? T(value) : old; });                    \
    }

template <Integer T>
constexpr T highest = T(-1) > 0 ? T(-1) : T(~0UL >> (65 - 8 * sizeof(T)));

template <Integer T>
constexpr T lowest = T(-1) > 0 ? 0 : -highest<T> - 1;

template <Integer T, class From>
T saturated(From value) {
    const auto exact = static_cast<Wide>(value);
    return exact != exact       ? 0
           : exact < lowest<T>  ? lowest<T>
           : exact > highest<T> ? highest<T>
                                : T(value);
}

/// To nearest even, or towards zero, plus infinity or minus infinity.
template <char direction>
Wide rounded(Wide x) {
    return direction == 'e'   ? exact::rint(x)
           : direction == 'p' ? exact::ceil(x)
           : direction == 'n' ? exact::floor(x)
                              : exact::trunc(x);
}

namespace exact {

template <Integer T>
constexpr T popcount(T x) {
    return __builtin_popcountl(static_cast<unsigned long>(x) << (64 - 8 * sizeof(T)));
}

template <Integer T>
constexpr T clz(T x) {
    return x == 0 ? 8 * sizeof(T)
                  : __builtin_clzl(static_cast<unsigned long>(x) << (64 - 8 * sizeof(T)));
}

template <Integer A, Integer B>
constexpr A mul_hi(A a, B b) {
    return static_cast<unsigned __int128>(a) * static_cast<A>(b) >> 8 * sizeof(A);
}

template <Integer A, Integer B>
constexpr auto mul24(A a, B b) {
    return a * b;
}

} // namespace exact
} // namespace ulpbench::wide
