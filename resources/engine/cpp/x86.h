// All that the statements of `x86_body` call: here what works across lanes and on memory.
#pragma once

#include "../vector.h"
#include "x86_float.h"

namespace ulpbench::x86 {

template <class V>
using Lane = __remove_cvref(decltype(V{}[0]));

template <class V>
constexpr int lanes_in = __builtin_vectorelements(V);

template <class Index, Index... indices>
struct Indices {};

/// Calls `visit` with constants, so that the engine can follow each lane.
template <int count, class Visit>
void for_lanes(Visit visit) {
    [&]<int... i>(Indices<int, i...>) {
        (visit(i), ...);
    }
    (__make_integer_seq<Indices, int, count>());
}

/// Lanes from `count` on are zero.
template <class V, int count = lanes_in<V>, class Make>
V from_lanes(Make make) {
    V result{};
    for_lanes<(count < lanes_in<V> ? count : lanes_in<V>)>([&](int i) { result[i] = make(i); });
    return result;
}

/// One lane of an AVX-512 mask, which is an integer or a vector.
template <class Mask>
bool on(Mask mask, int lane) {
    if constexpr (__is_integral(Mask)) {
        return (mask >> lane & 1) != 0;
    } else {
        return mask[lane] != 0;
    }
}

template <class V>
int signs(V vector) {
    int bits = 0;
    for_lanes<lanes_in<V>>([&](int i) { bits |= int{has_sign(vector[i])} << i; });
    return bits;
}

/// A lane of `low` followed by `high`. The index wraps around.
template <class V>
Lane<V> from_either(V low, V high, long index) {
    const long lane = index & (lanes_in<V> - 1);
    return (index & lanes_in<V>) != 0 ? high[lane] : low[lane];
}

/// One of the two that a horizontal operation makes lane `i` from. Each 128 bits of the result have
/// the pairs from the same bits of `a`, and then those of `b`.
template <class V>
Lane<V> neighbour(V a, V b, int i, int which) {
    constexpr int width = 16 / sizeof(Lane<V>);
    const int lane = i / width * width + i % (width / 2) * 2 + which;
    return i % width < width / 2 ? a[lane] : b[lane];
}

/// Within each 128 bits, the high digit of `control` chooses the terms, and the low one the lanes
/// that get their sum.
template <class V>
V dot_products(V a, V b, int control) {
    constexpr int width = 16 / sizeof(Lane<V>);
    V result{};
    for_lanes<sizeof(V) / 16>([&](int block) {
        const int first = block * width;
        const auto term = [&](int i) {
            return on(control, 4 + i) ? a[first + i] * b[first + i] : 0;
        };
        Lane<V> sum = term(0) + term(1);
        if constexpr (width == 4) {
            sum += term(2) + term(3);
        }
        for_lanes<width>([&](int i) { result[first + i] = on(control, i) ? sum : 0; });
    });
    return result;
}

template <class V, class Mask>
V compressed(V values, V rest, Mask mask) {
    int next = 0;
    for_lanes<lanes_in<V>>([&](int i) {
        if (on(mask, i)) {
            rest[next++] = values[i];
        }
    });
    return rest;
}

template <class V, class Mask>
V expanded(V values, V rest, Mask mask) {
    int next = 0;
    return from_lanes<V>([&](int i) { return on(mask, i) ? values[next++] : rest[i]; });
}

template <class T>
T load(const void* base, long bytes) {
    T value;
    __builtin_memcpy(&value, static_cast<const char*>(base) + bytes, sizeof(T));
    return value;
}

template <class T>
void store(void* base, long bytes, T value) {
    __builtin_memcpy(static_cast<char*>(base) + bytes, &value, sizeof(T));
}

template <class Mask, class V>
void store_where_signed(void* base, Mask mask, V values) {
    for_lanes<lanes_in<V>>([&](int i) {
        if (has_sign(mask[i])) {
            store<Lane<V>>(base, i * sizeof(Lane<V>), values[i]);
        }
    });
}

template <class V, class Offsets, class Wanted>
V gathered(V rest, const void* base, Offsets offsets, long scale, Wanted wanted) {
    return from_lanes<V, lanes_in<Offsets>>(
        [&](int i) { return wanted(i) ? load<Lane<V>>(base, offsets[i] * scale) : rest[i]; });
}

template <class Mask, class Offsets, class V>
void scatter(void* base, Mask mask, Offsets offsets, V values, long scale) {
    for_lanes<(lanes_in<Offsets> < lanes_in<V> ? lanes_in<Offsets> : lanes_in<V>)>([&](int i) {
        if (on(mask, i)) {
            store<Lane<V>>(base, offsets[i] * scale, values[i]);
        }
    });
}

/// MXCSR as a program finds it: to nearest, with subnormal numbers, and no traps.
constexpr unsigned usual_control = 0x1f80;

/// Flushing is an error like rounding, so the reference does without it.
inline void set_control(unsigned control) {
    constexpr unsigned directed = 0x6000;
    constexpr unsigned flushing = 0x8040;
    if ((control & directed) != 0) {
        ulpbench_refuse("it changes the processor's rounding mode");
    }
    if ((control & flushing) != 0 && !ulpbench_is_wide()) {
        ulpbench_refuse("it sets the processor to flush subnormal numbers");
    }
}

} // namespace ulpbench::x86
