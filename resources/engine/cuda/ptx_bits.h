// PTX's shifts, bit fields and permutations of bytes.
#pragma once

#include "ptx_registers.h"

namespace ulpbench::ptx {

template <class T>
constexpr T shifted_left(T value, unsigned count) {
    return static_cast<T>(count < bits_in<T> ? raw(value) << count : 0);
}

template <class T>
constexpr T shifted_right(T value, unsigned count) {
    return static_cast<T>(count < bits_in<T> ? value >> count : (value < 0 ? -1 : 0));
}

template <Modes modes>
constexpr unsigned limited(unsigned count) {
    return (modes & mode::wrap) != 0 ? count % 32 : (count < 32 ? count : 32);
}

/// `length` ones from `start` on, as far as they fit.
template <class T>
constexpr T ones(unsigned start, unsigned length) {
    return shifted_left(static_cast<T>(~shifted_left(static_cast<T>(~T()), length)), start);
}

/// bfe.
template <class T>
constexpr T extracted(T value, unsigned start, unsigned length) {
    start &= 255;
    length &= 255;
    if (length == 0) {
        return 0;
    }
    const unsigned above = length < bits_in<T> ? bits_in<T> - length : 0;
    return shifted_left(shifted_right(value, start), above) >> above;
}

/// bfi.
template <class T>
constexpr T inserted(T field, T into, unsigned start, unsigned length) {
    const T mask = ones<T>(start & 255, length & 255);
    return (into & ~mask) | (shifted_left(field, start & 255) & mask);
}

/// szext.
template <Modes modes, class T>
constexpr T low_bits(T value, unsigned count) {
    return extracted(value, 0, limited<modes>(count));
}

template <class T>
constexpr unsigned leading_zeros(T value) {
    return __builtin_clzg(raw(value), bits_in<T>);
}

/// bfind: the highest bit that differs from the sign.
template <Modes modes, class T>
constexpr unsigned highest_bit(T value) {
    const unsigned zeros = leading_zeros<T>(value < 0 ? ~value : value);
    if (zeros == bits_in<T>) {
        return ~0U;
    }
    return (modes & mode::shiftamt) != 0 ? zeros : bits_in<T> - 1 - zeros;
}

/// fns: the place of the `offset`th set bit from `base`, upwards or downwards.
constexpr unsigned nth_set_bit(unsigned mask, unsigned base, int offset) {
    if (offset == 0) {
        return (shifted_right(mask, base) & 1) != 0 ? base : ~0U;
    }
    const int step = offset > 0 ? 1 : -1;
    for (unsigned place = base; place < 32; place += step) {
        if ((mask >> place & 1) != 0 && (offset -= step) == 0) {
            return place;
        }
    }
    return ~0U;
}

/// lop3: bit `4a + 2b + c` of `table` is the result for those three bits.
constexpr unsigned looked_up(unsigned a, unsigned b, unsigned c, unsigned table) {
    const auto choose = [](unsigned by, unsigned set, unsigned clear) {
        return (by & set) | (~by & clear);
    };
    const auto pair = [&](int bit) {
        return choose(c, -(table >> (bit + 1) & 1), -(table >> bit & 1));
    };
    return choose(a, choose(b, pair(6), pair(4)), choose(b, pair(2), pair(0)));
}

constexpr unsigned char chosen_byte(unsigned a, unsigned b, unsigned digit) {
    const auto byte = static_cast<unsigned char>(((digit & 4) != 0 ? b : a) >> (digit & 3) * 8);
    return (digit & 8) != 0 ? -(byte >> 7) : byte;
}

/// A half that is chosen whole is moved whole, so that an f16 or bf16 in it stays wide.
constexpr unsigned short chosen_half(unsigned a, unsigned b, unsigned digits) {
    const unsigned word = (digits & 4) != 0 ? b : a;
    if (digits == 0x10 || digits == 0x54) {
        return part<unsigned short, 0>(word);
    }
    if (digits == 0x32 || digits == 0x76) {
        return part<unsigned short, 1>(word);
    }
    return packed(chosen_byte(a, b, digits & 15), chosen_byte(a, b, digits >> 4));
}

/// prmt: each hexadecimal digit of `selector` chooses a byte of `a` and `b`, or that byte's sign.
constexpr unsigned permuted(unsigned a, unsigned b, unsigned selector) {
    return packed(chosen_half(a, b, selector & 255), chosen_half(a, b, selector >> 8 & 255));
}

/// A mode of prmt is four selectors, with the one for a `choice` of 0 lowest.
constexpr unsigned permuted(unsigned a, unsigned b, unsigned choice, unsigned long selectors) {
    return permuted(a, b, static_cast<unsigned>(selectors >> (choice & 3) * 16));
}

} // namespace ulpbench::ptx
