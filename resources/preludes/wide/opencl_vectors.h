// OpenCL's vector types: literals, swizzles, operators and conversions.

namespace ulpbench::wide {

template <class T, int N>
struct Lanes;

#define ULPBENCH_LANES(N, room, ...)                                                               \
    template <class T>                                                                             \
    struct alignas(room * sizeof(T)) Lanes<T, N> {                                                 \
        union {                                                                                    \
            T lanes[room];                                                                         \
            __VA_ARGS__                                                                            \
        };                                                                                         \
    };
// clang-format off
ULPBENCH_LANES(2, 2, struct { T x, y; }; struct { T s0, s1; };)
ULPBENCH_LANES(3, 4, struct { T x, y, z; }; struct { T s0, s1, s2; };)
ULPBENCH_LANES(4, 4, struct { T x, y, z, w; }; struct { T s0, s1, s2, s3; };)
ULPBENCH_LANES(8, 8, struct { T x, y, z, w; }; struct { T s0, s1, s2, s3, s4, s5, s6, s7; };)
ULPBENCH_LANES(16, 16, struct { T x, y, z, w; };
               struct { T s0, s1, s2, s3, s4, s5, s6, s7, s8, s9, sa, sb, sc, sd, se, sf; };)
// clang-format on

template <class T>
concept IsVector = requires {
    T::size;
};

template <class T>
constexpr int lane_count = 1;
template <IsVector T>
constexpr int lane_count<T> = T::size;

/// A scalar stands for each lane, and a pointer to a vector for a pointer to each.
template <class T>
auto lane(const T& value, int index) {
    if constexpr (IsVector<T>) {
        return value.lanes[index];
    } else if constexpr (requires { value->lanes; }) {
        return &value->lanes[index];
    } else {
        return value;
    }
}

template <class T, int N>
struct Swizzle;

template <class T, int N>
struct Vector : Lanes<T, N> {
    using Lane = T;
    using Lanes<T, N>::lanes;
    static constexpr int size = N;
    static constexpr int half = (N + 1) / 2;

    Vector() = default;

    template <Number Scalar>
    Vector(Scalar value) {
        for (T& each : lanes) {
            each = value;
        }
    }

    /// A comparison of floats gives `int` lanes, and one of doubles `long` lanes: either will do.
    template <Integer Other>
    requires Integer<T> Vector(const Vector<Other, N>& other) : Lanes<T, N>{} { append(0, other); }

    template <class... Parts>
    requires(sizeof...(Parts) > 1 && (lane_count<Parts> + ...) <= N) Vector(const Parts&... parts)
        : Lanes<T, N>{} {
        int next = 0;
        ((next = append(next, parts)), ...);
    }

    T& operator[](long index) { return lanes[index]; }
    const T& operator[](long index) const { return lanes[index]; }

    template <int... index>
    Swizzle<T, sizeof...(index)> swizzle() const {
        T* const places[] = {const_cast<T*>(&lanes[index])...};
        return Swizzle<T, sizeof...(index)>(places);
    }

    decltype(auto) lo() const { return every(0, 1); }
    decltype(auto) hi() const { return every(half, 1); }
    decltype(auto) even() const { return every(0, 2); }
    decltype(auto) odd() const { return every(1, 2); }

#define ULPBENCH_ASSIGNING(symbol)                                                                 \
    template <class Other>                                                                         \
    Vector& operator symbol##=(const Other& other) {                                               \
        return *this = *this symbol other;                                                         \
    }
    // clang-format off
    ULPBENCH_ASSIGNING(+) ULPBENCH_ASSIGNING(-) ULPBENCH_ASSIGNING(*) ULPBENCH_ASSIGNING(/)
    ULPBENCH_ASSIGNING(%) ULPBENCH_ASSIGNING(&) ULPBENCH_ASSIGNING(|) ULPBENCH_ASSIGNING(^)
    ULPBENCH_ASSIGNING(<<) ULPBENCH_ASSIGNING(>>)
    Vector& operator++() { return *this += 1; }
    Vector& operator--() { return *this -= 1; }
    Vector operator++(int) { return ++*this - 1; }
    Vector operator--(int) { return --*this + 1; }
    // clang-format on

private:
    template <class Part>
    int append(int next, const Part& part) {
        for (int index = 0; index < lane_count<Part>; ++index) {
            lanes[next++] = lane(part, index);
        }
        return next;
    }

    decltype(auto) every(int first, int step) const {
        T* places[half];
        for (int index = 0; index < half; ++index) {
            places[index] = const_cast<T*>(&lanes[first + index * step]);
        }
        if constexpr (half == 1) {
            return *places[0];
        } else {
            return Swizzle<T, half>(places);
        }
    }
};

/// A copy of some lanes. At the end of its expression it writes back those that were changed.
template <class T, int N>
struct Swizzle : Vector<T, N> {
    T* places[N];
    T before[N];

    explicit Swizzle(T* const* origins) : Vector<T, N>(0) {
        for (int index = 0; index < N; ++index) {
            places[index] = origins[index];
            before[index] = this->lanes[index] = *origins[index];
        }
    }
    Swizzle(const Swizzle&) = default;

    ~Swizzle() {
        for (int index = 0; index < N; ++index) {
            if (__builtin_memcmp(&before[index], &this->lanes[index], sizeof(T)) != 0) {
                *places[index] = this->lanes[index];
            }
        }
    }

    Vector<T, N>& operator=(const Vector<T, N>& value) { return Vector<T, N>::operator=(value); }
    Vector<T, N>& operator=(const Swizzle& value) { return Vector<T, N>::operator=(value); }
};

/// Applies a function of scalars to each lane. In a vector, true is -1.
template <class Function, class... Arguments>
auto lanewise(Function function, const Arguments&... arguments) {
    constexpr int size = [] {
        int most = 1;
        ((most = exact::max(most, lane_count<Arguments>)), ...);
        return most;
    }();
    using Result = decltype(function(lane(arguments, 0)...));
    if constexpr (size == 1) {
        return function(arguments...);
    } else if constexpr (__is_same(Result, bool)) {
        return lanewise([&](auto... each) { return -int(function(each...)); }, arguments...);
    } else {
        Vector<Result, size> result(0);
        for (int index = 0; index < size; ++index) {
            result[index] = function(lane(arguments, index)...);
        }
        return result;
    }
}

/// The lanes of an operator's result are those of its wider vector: they are never promoted.
template <class A, class B>
auto result_lane(const A& a, const B& b) {
    if constexpr (IsVector<A> && (!IsVector<B> || sizeof(lane(a, 0)) >= sizeof(lane(b, 0)))) {
        return typename A::Lane{};
    } else {
        return typename B::Lane{};
    }
}

#define ULPBENCH_BINARY(symbol, Result)                                                            \
    template <class A, class B>                                                                    \
    requires IsVector<A> || IsVector<B>                                                            \
    auto operator symbol(const A& a, const B& b) {                                                 \
        using Lane = decltype(result_lane(a, b));                                                  \
        return lanewise([](Lane x, Lane y) -> Result { return x symbol y; }, a, b);                \
    }
#define ULPBENCH_UNARY(symbol, Result)                                                             \
    template <class Lane, int N>                                                                   \
    auto operator symbol(const Vector<Lane, N>& a) {                                               \
        return lanewise([](Lane x) -> Result { return symbol x; }, a);                             \
    }
// clang-format off
ULPBENCH_BINARY(+, Lane) ULPBENCH_BINARY(-, Lane) ULPBENCH_BINARY(*, Lane) ULPBENCH_BINARY(/, Lane)
ULPBENCH_BINARY(%, Lane) ULPBENCH_BINARY(&, Lane) ULPBENCH_BINARY(|, Lane) ULPBENCH_BINARY(^, Lane)
ULPBENCH_BINARY(<<, Lane) ULPBENCH_BINARY(>>, Lane) ULPBENCH_BINARY(&&, bool)
ULPBENCH_BINARY(||, bool) ULPBENCH_BINARY(==, bool) ULPBENCH_BINARY(!=, bool)
ULPBENCH_BINARY(<, bool) ULPBENCH_BINARY(>, bool) ULPBENCH_BINARY(<=, bool)
ULPBENCH_BINARY(>=, bool)
ULPBENCH_UNARY(+, Lane) ULPBENCH_UNARY(-, Lane) ULPBENCH_UNARY(~, Lane) ULPBENCH_UNARY(!, bool)
    // clang-format on

    /// A lane of a vector is true if its highest bit is set.
    template <class Test, class A, class B>
    auto choose(const Test& test, const A& a, const B& b) {
    if constexpr (IsVector<Test>) {
        return lanewise([](auto bits, auto x, auto y) { return exact::clz(bits) == 0 ? x : y; },
                        test, a, b);
    } else {
        return test ? a : b;
    }
}

/// "?:", which with a scalar condition evaluates only one side.
template <class Test>
auto conditional(const Test& test, auto when_true, auto when_false) {
    if constexpr (IsVector<Test>) {
        return choose(test, when_true(), when_false());
    } else {
        return test ? when_true() : when_false();
    }
}

template <class To, bool saturate, char direction, class From>
auto convert(const From& from) {
    const auto each = []<class T>(T value) -> To {
        if constexpr (Integer<To> && !Integer<T>) {
            return saturated<To>(rounded<direction>(value));
        } else if constexpr (Integer<To> && saturate) {
            return saturated<To>(value);
        } else {
            return value;
        }
    };
    return lanewise(each, from);
}

/// Bits can become a float, which is then widened. The reverse is refused before compiling.
template <class To, int N, class From>
auto reinterpret(const From& from) {
    if constexpr (!Integer<decltype(lane(from, 0))>) {
        static_assert(!Integer<To> && N == lane_count<From>, "this reads the bits of a float");
        return convert<Wide, false, 'z'>(from);
    } else if constexpr (!Integer<To>) {
        static_assert(N == lane_count<From>, "this makes a float from the bits of several lanes");
        const auto from_bits = [](auto bits) -> Wide {
            if constexpr (sizeof bits == 8) {
                return __builtin_bit_cast(double, bits);
            } else {
                return __builtin_bit_cast(float, bits);
            }
        };
        return lanewise(from_bits, from);
    } else if constexpr (N == 1) {
        return *reinterpret_cast<const To*>(&from);
    } else if constexpr (N == lane_count<From>) {
        return Vector<To, N>(from);
    } else {
        Vector<To, N> result;
        __builtin_memcpy(&result, &from, sizeof result);
        return result;
    }
}

} // namespace ulpbench::wide

typedef unsigned char uchar;
typedef unsigned short ushort;
typedef unsigned uint;
typedef unsigned long ulong;

#define ULPBENCH_VECTORS(T)                                                                        \
    typedef ::ulpbench::wide::Vector<T, 2> T##2;                                                   \
    typedef ::ulpbench::wide::Vector<T, 3> T##3;                                                   \
    typedef ::ulpbench::wide::Vector<T, 4> T##4;                                                   \
    typedef ::ulpbench::wide::Vector<T, 8> T##8;                                                   \
    typedef ::ulpbench::wide::Vector<T, 16> T##16;
// clang-format off
ULPBENCH_VECTORS(char) ULPBENCH_VECTORS(uchar) ULPBENCH_VECTORS(short) ULPBENCH_VECTORS(ushort)
ULPBENCH_VECTORS(int) ULPBENCH_VECTORS(uint) ULPBENCH_VECTORS(long) ULPBENCH_VECTORS(ulong)
ULPBENCH_VECTORS(ulpbench_wide)
    // clang-format on
