// GLSL's vectors, and those of its functions that are more than one operation.
#pragma once

#include "../opencl/atomics.h"
#include "../opencl/collectives.h"

namespace ulpbench::glsl {

using namespace opencl;

template <class T, int count>
struct Lanes {
    T v[count];
};

// A function of GLSL takes a scalar or a vector. These give both their lanes.

template <class T>
constexpr int lane_count = 1;

template <class T, int count>
constexpr int lane_count<Lanes<T, count>> = count;

template <class T>
auto& lane(T& value, int index) {
    if constexpr (__is_class(T)) {
        return value.v[index];
    } else {
        return value;
    }
}

/// Lets the address of a constant be taken.
template <class T>
const T& same(const T& value) {
    return value;
}

template <class T>
T signed_modulo(T x, T y) {
    const T rest = x % y;
    const T result = rest != 0 && (rest < 0) != (y < 0) ? rest + y : rest;
    return x >= 0 && y >= 0
               ? result
               : result ^ ulpbench_watch_operand("gives % the negative operand {}", x < 0 ? x : y);
}

template <class T>
T modulo(T x, T y) {
    return x - y * ulpbench_op<T>("floor", T(x / y));
}

inline int highest_bit(unsigned long bits) {
    return bits == 0 ? -1 : 63 - __builtin_clzl(bits);
}

template <int count>
unsigned count_true(const Lanes<bool, count>& x) {
    unsigned total = 0;
    for (const bool one : x.v) {
        total += one;
    }
    return total;
}

template <class V>
void add_with_carry(V& sum, V& carry, const V& x, const V& y) {
    for (int i = 0; i < lane_count<V>; ++i) {
        lane(carry, i) = (lane(sum, i) = lane(x, i) + lane(y, i)) < lane(x, i);
    }
}

template <class V>
void subtract_with_borrow(V& difference, V& borrow, const V& x, const V& y) {
    for (int i = 0; i < lane_count<V>; ++i) {
        lane(difference, i) = lane(x, i) - lane(y, i);
        lane(borrow, i) = lane(x, i) < lane(y, i);
    }
}

template <class V>
void multiply_extended(V& low, V& high, const V& x, const V& y) {
    for (int i = 0; i < lane_count<V>; ++i) {
        lane(low, i) = product(lane(x, i), lane(y, i));
        lane(high, i) = high_product(lane(x, i), lane(y, i));
    }
}

template <class V>
void split_whole(V& fraction, V& whole, const V& x) {
    for (int i = 0; i < lane_count<V>; ++i) {
        lane(fraction, i) = signed_fraction(lane(x, i), &lane(whole, i));
    }
}

template <class V, class Exponents>
void split_exponent(V& fraction, Exponents& exponent, const V& x) {
    for (int i = 0; i < lane_count<V>; ++i) {
        const auto one = lane(x, i);
        lane(fraction, i) = ulpbench_op<decltype(-one)>("frexp_fraction", one);
        lane(exponent, i) = ulpbench_op<int>("frexp_exponent", one);
    }
}

/// An integer `Part` spans -1 or 0 to 1.
template <class Part, int count>
unsigned packed(const Lanes<float, count>& x) {
    Lanes<Part, count> parts;
    for (int i = 0; i < count; ++i) {
        if constexpr (__is_integral(Part)) {
            const float held = smaller(larger(x.v[i], is_signed<Part> ? -1.0F : 0.0F), 1.0F);
            parts.v[i] = Part(ulpbench_op<float>("rint", held * highest<Part>));
        } else {
            parts.v[i] = Part(x.v[i]);
        }
    }
    return bits_as<unsigned>(parts);
}

template <class Part, int count>
void unpack(Lanes<float, count>& x, unsigned bits) {
    const auto parts = bits_as<Lanes<Part, count>>(bits);
    for (int i = 0; i < count; ++i) {
        if constexpr (__is_integral(Part)) {
            x.v[i] = larger(float(parts.v[i]) / highest<Part>, -1.0F);
        } else {
            x.v[i] = parts.v[i];
        }
    }
}

template <class V>
auto dot(const V& x, const V& y) {
    auto sum = lane(x, 0) * lane(y, 0);
    for (int i = 1; i < lane_count<V>; ++i) {
        sum += lane(x, i) * lane(y, i);
    }
    return sum;
}

/// By the formula of the specification, which can overflow.
template <class V>
auto length(const V& x) {
    const auto square = dot(x, x);
    return lane_count<V> == 1 ? magnitude(lane(x, 0))
                              : ulpbench_op<decltype(-square)>("sqrt", square);
}

/// a x + b y.
template <class V, class T>
V combination(T a, V x, T b, const V& y) {
    for (int i = 0; i < lane_count<V>; ++i) {
        lane(x, i) = a * lane(x, i) + b * lane(y, i);
    }
    return x;
}

template <class V>
auto distance(V x, const V& y) {
    for (int i = 0; i < lane_count<V>; ++i) {
        lane(x, i) -= lane(y, i);
    }
    return length(x);
}

template <class V>
V normalized(V x) {
    const auto size = length(x);
    for (int i = 0; i < lane_count<V>; ++i) {
        lane(x, i) /= size;
    }
    return x;
}

template <class T>
Lanes<T, 3> cross(const Lanes<T, 3>& x, const Lanes<T, 3>& y) {
    return {x.v[1] * y.v[2] - y.v[1] * x.v[2], x.v[2] * y.v[0] - y.v[2] * x.v[0],
            x.v[0] * y.v[1] - y.v[0] * x.v[1]};
}

template <class V>
V facing(V normal, const V& incident, const V& reference) {
    const bool is_turned = !(dot(reference, incident) < 0);
    for (int i = 0; is_turned && i < lane_count<V>; ++i) {
        lane(normal, i) = -lane(normal, i);
    }
    return normal;
}

template <class V>
V reflected(const V& incident, const V& normal) {
    const auto along = dot(normal, incident);
    using T = decltype(-along);
    return combination(T(1), incident, T(T(-2) * along), normal);
}

template <class V, class Ratio>
V refracted(const V& incident, const V& normal, Ratio ratio) {
    const auto along = dot(normal, incident);
    using T = decltype(-along);
    const T eta = ratio;
    const T square = T(1) - eta * eta * (T(1) - along * along);
    return square < T(0) ? V{}
                         : combination(eta, incident,
                                       T(-(eta * along + ulpbench_op<T>("sqrt", square))), normal);
}

/// Returns the value that was there.
template <Fold fold, class T>
T fold_atomically(T& place, T value) {
    if constexpr (__is_integral(T)) {
        yield_if_polling(value);
    }
    T old;
    __atomic_load(&place, &old, __ATOMIC_RELAXED);
    if constexpr (fold == Fold::add && __is_integral(T)) {
        watched_update(old, '+', value);
    }
    place = combined<fold>(old, value);
    return old;
}

} // namespace ulpbench::glsl
