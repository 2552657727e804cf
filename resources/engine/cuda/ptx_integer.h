// PTX's integer arithmetic. It wraps around, so it is done in unsigned types.
#pragma once

#include "ptx_registers.h"

namespace ulpbench::ptx {

/// Holds any sum or product of two `T`.
template <class T>
constexpr auto extended(T value) {
    if constexpr (sizeof(T) < 8 && __is_signed(T)) {
        return static_cast<long>(value);
    } else if constexpr (sizeof(T) < 8) {
        return static_cast<unsigned long>(value);
    } else if constexpr (__is_signed(T)) {
        return static_cast<__int128>(value);
    } else {
        return static_cast<unsigned __int128>(value);
    }
}

template <class T>
constexpr unsigned long wrapping(T value) {
    return static_cast<unsigned long>(value);
}

template <int bits, bool is_signed>
constexpr __int128 clamped_to_bits(__int128 value) {
    constexpr __int128 most = (__int128{1} << (is_signed ? bits - 1 : bits)) - 1;
    constexpr __int128 least = is_signed ? -most - 1 : 0;
    return value < least ? least : (value > most ? most : value);
}

template <class T>
constexpr T saturated(__int128 value) {
    return static_cast<T>(clamped_to_bits<bits_in<T>, __is_signed(T)>(value));
}

template <Modes modes, class T>
T add_integers(T a, T b, bool carry = false) {
    if constexpr ((modes & mode::sat) != 0) {
        return saturated<T>(extended(a) + b);
    }
    if constexpr ((modes & mode::cc) != 0) {
        lasting().carry = (extended(raw(a)) + raw(b) + carry) >> bits_in<T> != 0;
    }
    return static_cast<T>(wrapping(a) + wrapping(b) + carry);
}

template <Modes modes, class T>
T subtract_integers(T a, T b, bool borrow = false) {
    if constexpr ((modes & mode::sat) != 0) {
        return saturated<T>(extended(a) - b);
    }
    if constexpr ((modes & mode::cc) != 0) {
        // The hardware adds the complement, so its flag is clear after a borrow.
        lasting().carry = extended(raw(a)) >= extended(raw(b)) + borrow;
    }
    return static_cast<T>(wrapping(a) - wrapping(b) - borrow);
}

template <class T>
constexpr T low_product(T a, T b) {
    return static_cast<T>(wrapping(a) * wrapping(b));
}

template <class T>
constexpr T high_product(T a, T b) {
    return static_cast<T>(extended(a) * b >> bits_in<T>);
}

/// The 48-bit product of the low 24 bits, from bit `first` on.
template <int first, class T>
constexpr T product_of_24_bits(T a, T b) {
    const auto cut = [](T value) { return static_cast<T>(raw(value) << 8) >> 8; };
    return static_cast<T>(extended(cut(a)) * cut(b) >> first);
}

/// A GPU does not trap on a zero divisor, so a lane whose result is unused may have one.
template <class T>
constexpr T quotient(T a, T b) {
    if (__is_signed(T) && b == static_cast<T>(-1)) {
        return static_cast<T>(-wrapping(a));
    }
    return static_cast<T>(b == 0 ? -1 : a / b);
}

template <class T>
constexpr T remainder(T a, T b) {
    return static_cast<T>(b == 0 ? -1 : wrapping(a) - wrapping(quotient(a, b)) * wrapping(b));
}

template <class T>
constexpr unsigned long distance(T a, T b) {
    return a < b ? wrapping(b) - wrapping(a) : wrapping(a) - wrapping(b);
}

template <Modes modes, class T>
constexpr T rectified_integer(T value) {
    return (modes & mode::relu) != 0 && value < 0 ? 0 : value;
}

/// The field of `bits` bits at `index`, with its sign if `T` has one.
template <int bits, class T>
constexpr T field(T word, int index) {
    return static_cast<T>(raw(word) << (32 - bits - index * bits)) >> (32 - bits);
}

/// dp4a with 8 `bits`, and dp2a with 16: the fields of `a` times the bytes of `b` from `first` on.
template <int bits, int first, class A, class B>
constexpr unsigned dot_product(A a, B b, unsigned sum) {
    for (int i = 0; i < 32 / bits; ++i) {
        sum += raw(field<bits>(a, i)) * raw(field<8>(b, first + i));
    }
    return sum;
}

/// cvt.pack: `a` above `b`, each saturated, and the low bits of `rest` above both.
template <int bits, bool is_signed>
constexpr unsigned packed_saturated(int a, int b, unsigned rest = 0) {
    const auto cut = [](int value) {
        return wrapping(clamped_to_bits<bits, is_signed>(value)) & ((1U << bits) - 1);
    };
    return static_cast<unsigned>((wrapping(rest) << bits | cut(a)) << bits | cut(b));
}

} // namespace ulpbench::ptx
