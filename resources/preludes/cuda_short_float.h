// The Toolkit's 16-bit floats do arithmetic only with their own kind. This lets them mix with other
// numbers by the rules of C, and gives them vectors of any length.

namespace ulpbench {

template <class T>
constexpr bool is_number = is_wider<T> || (!__is_class(T) && sizeof(T) <= 8);

/// The type that an operation is done in, if exactly one of its operands is a 16-bit float.
template <class A, class B>
using Mixed = decltype(narrowed<A, B>(
    promoted(*(typename Only<(is_short<A> && is_number<B>) || (is_number<A> && is_short<B>),
                             A>::type*)nullptr) +
    promoted(*(B*)nullptr)));

template <class To, class From>
ULPBENCH_ON_DEVICE To converted(From value) {
    if constexpr (is_short<To> && is_short<From>) {
        return value;
    } else if constexpr (is_short<To>) {
        return static_cast<float>(value);
    } else {
        return promoted(value);
    }
}

} // namespace ulpbench

#define ULPBENCH_MIXED(symbol)                                                                     \
    template <class A, class B, class T = ulpbench::Mixed<A, B>>                                   \
    ULPBENCH_ON_DEVICE auto operator symbol(A a, B b) {                                            \
        return ulpbench::converted<T>(a) symbol ulpbench::converted<T>(b);                         \
    }
#define ULPBENCH_ARITHMETIC(symbol)                                                                \
    ULPBENCH_MIXED(symbol)                                                                         \
    template <class A, class B, class = ulpbench::Mixed<A, B>>                                     \
    ULPBENCH_ON_DEVICE A& operator symbol##=(A& a, B b) {                                          \
        return a = ulpbench::converted<A>(a symbol b);                                             \
    }
// clang-format off
ULPBENCH_ARITHMETIC(+) ULPBENCH_ARITHMETIC(-) ULPBENCH_ARITHMETIC(*) ULPBENCH_ARITHMETIC(/)
ULPBENCH_MIXED(<) ULPBENCH_MIXED(>) ULPBENCH_MIXED(<=) ULPBENCH_MIXED(>=) ULPBENCH_MIXED(==)
ULPBENCH_MIXED(!=)

struct __align__(4) ulpbench_short2 { ulpbench_short x, y; };
struct ulpbench_short3 { ulpbench_short x, y, z; };
struct __align__(8) ulpbench_short4 { ulpbench_short x, y, z, w; };
// clang-format on

ULPBENCH_ON_DEVICE inline ulpbench_short2 make_ulpbench_short2(ulpbench_short x, ulpbench_short y) {
    return {x, y};
}

ULPBENCH_ON_DEVICE inline ulpbench_short3 make_ulpbench_short3(ulpbench_short x, ulpbench_short y,
                                                               ulpbench_short z) {
    return {x, y, z};
}

ULPBENCH_ON_DEVICE inline ulpbench_short4 make_ulpbench_short4(ulpbench_short x, ulpbench_short y,
                                                               ulpbench_short z, ulpbench_short w) {
    return {x, y, z, w};
}
