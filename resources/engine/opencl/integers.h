// OpenCL's integer functions, for one lane.
#pragma once

#include "../primitives.h"

namespace ulpbench::opencl {

/// Holds any sum of two integers, and any product but that of two `ulong`.
using Roomy = __int128;

template <class T>
constexpr unsigned width_of = 8 * sizeof(T);

template <class T>
constexpr bool is_signed = T(-1) < T(0);

template <class T>
constexpr T highest = T(~0UL >> (64 - width_of<T> + is_signed<T>));

template <class T>
constexpr T lowest = T(~highest<T>);

constexpr unsigned long low_bits(unsigned count) {
    return count >= 64 ? ~0UL : (1UL << count) - 1;
}

/// Some devices multiply all 32 bits, and others only the low 24.
template <class T>
unsigned short_product(T x, T y) {
    const auto fits = [](T value) { return T(unsigned(value) << 8) >> 8 == value; };
    const unsigned product = unsigned(watched_update(x, '*', y)) * unsigned(y);
    return fits(x) && fits(y)
               ? product
               : product ^ ulpbench_watch_operand(
                               "gives mul24 or mad24 the factor {}, which needs more than 24 bits",
                               fits(x) ? y : x);
}

/// Without the copies of the sign that a conversion adds.
template <class T>
unsigned long bits_of(T x) {
    return static_cast<unsigned long>(x) & low_bits(width_of<T>);
}

template <class T>
T saturated(Roomy x) {
    return x < lowest<T> ? lowest<T> : x > highest<T> ? highest<T> : T(x);
}

template <class T>
unsigned long absolute_difference(T x, T y) {
    const unsigned long difference = static_cast<unsigned long>(x) - static_cast<unsigned long>(y);
    return x < y ? -difference : difference;
}

/// For two `ulong` only the bits are right, not the sign.
template <class T>
Roomy product(T x, T y) {
    return static_cast<unsigned __int128>(x) * static_cast<unsigned __int128>(y);
}

template <class T>
unsigned long high_product(T x, T y) {
    return product(x, y) >> width_of<T>;
}

template <class T>
T saturated_multiply_add(T x, T y, T z) {
    if (!is_signed<T> && high_product(x, y) != 0) {
        return highest<T>;
    }
    return saturated<T>(product(x, y) + z);
}

template <class T>
unsigned leading_zeros(T x) {
    return x == 0 ? width_of<T> : __builtin_clzl(bits_of(x)) - (64 - width_of<T>);
}

template <class T>
unsigned trailing_zeros(T x) {
    return x == 0 ? width_of<T> : __builtin_ctzl(x);
}

template <class T>
T rotated(T x, T count) {
    const unsigned left = bits_of(count) % width_of<T>;
    return left == 0 ? x : T(bits_of(x) << left | bits_of(x) >> (width_of<T> - left));
}

template <class T>
unsigned long joined(T high, unsigned long low) {
    return bits_of(high) << width_of<T> | low;
}

template <class T>
T reversed(T x) {
    return T(__builtin_bitreverse64(bits_of(x)) >> (64 - width_of<T>));
}

template <class T>
T with_field(T base, T field, unsigned offset, unsigned count) {
    const unsigned long mask = low_bits(count) << offset % 64;
    return T((bits_of(base) & ~mask) | (bits_of(field) << offset % 64 & mask));
}

template <class T>
unsigned long unsigned_field(T base, unsigned offset, unsigned count) {
    return bits_of(base) >> offset % 64 & low_bits(count);
}

template <class T>
unsigned long signed_field(T base, unsigned offset, unsigned count) {
    const unsigned long sign = low_bits(count) & ~(low_bits(count) >> 1);
    return (unsigned_field(base, offset, count) ^ sign) - sign;
}

/// The dot product of four bytes of type `A` with four of type `B`.
template <class A, class B>
int packed_dot(unsigned a, unsigned b) {
    int sum = 0;
    for (unsigned shift = 0; shift < 32; shift += 8) {
        sum += A(a >> shift) * B(b >> shift);
    }
    return sum;
}

} // namespace ulpbench::opencl
