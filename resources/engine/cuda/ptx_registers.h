// PTX's registers have a width and no type: each instruction says how to see them. Everything here
// is a bit cast, or a shift by whole bytes, so floats that pass through stay wide.
#pragma once

#include "../primitives.h"

namespace ulpbench::ptx {

/// The modifiers that change a result, as a set of bits.
using Modes = unsigned;
namespace mode {
enum : Modes {
    rn = 1 << 0,
    rz = 1 << 1,
    rm = 1 << 2,
    rp = 1 << 3,
    rna = 1 << 4,
    rni = 1 << 5,
    rzi = 1 << 6,
    rmi = 1 << 7,
    rpi = 1 << 8,
    ftz = 1 << 9,
    sat = 1 << 10,
    satfinite = 1 << 11,
    relu = 1 << 12,
    NaN = 1 << 13,
    cc = 1 << 14,
    shiftamt = 1 << 15,
    wrap = 1 << 16,
    clamp = 1 << 17,
    trans = 1 << 18,
};
} // namespace mode

/// A .b128 register.
struct Bits128 {
    unsigned long low;
    unsigned long high;

    bool operator==(const Bits128&) const = default;
};

/// An operand in braces.
template <class T, int count>
struct Registers {
    T at[count];
};

/// The result of an instruction whose destination is `d|p`.
template <class T>
struct Flagged {
    T value;
    bool flag;
};

template <class T>
constexpr int bits_in = 8 * sizeof(T);

template <class T>
using Unsigned = __make_unsigned(T);

template <class T>
constexpr auto raw(T value) {
    if constexpr (sizeof(T) == 1) {
        return bits_as<unsigned char>(value);
    } else if constexpr (sizeof(T) == 2) {
        return bits_as<unsigned short>(value);
    } else if constexpr (sizeof(T) == 4) {
        return bits_as<unsigned>(value);
    } else {
        return bits_as<unsigned long>(value);
    }
}

/// An operand of the statement within a constant expression, where LLVM prints it with its sign.
template <class T>
constexpr long immediate(T value) {
    return static_cast<__make_signed(decltype(raw(value)))>(raw(value));
}

/// A register that is too wide gives its low bits. Only an immediate operand can be too narrow.
template <class T, class Register>
constexpr T as(Register value) {
    if constexpr (__is_same(T, bool)) {
        return value != 0;
    } else if constexpr (sizeof(T) == sizeof(Register)) {
        return bits_as<T>(value);
    } else if constexpr (__is_floating_point(T) && __is_floating_point(Register)) {
        return static_cast<T>(value);
    } else if constexpr (sizeof(T) < sizeof(Register)) {
        return bits_as<T>(static_cast<decltype(raw(T()))>(raw(value)));
    } else {
        return static_cast<T>(immediate(value));
    }
}

/// A register that is too wide gets the sign of a signed integer, and zeros above all else.
template <class Register, class T>
constexpr void set(Register& target, T value) {
    if constexpr (sizeof(T) == sizeof(Register)) {
        target = bits_as<Register>(value);
    } else if constexpr (__is_integral(T)) {
        target = bits_as<Register>(static_cast<decltype(raw(target))>(value));
    } else {
        set(target, raw(value));
    }
}

/// One of the equal parts of a register, counted from the low end.
template <class Part, int index, class Whole>
constexpr Part part(Whole whole) {
    if constexpr (__is_same(Whole, Bits128)) {
        constexpr int in_half = 8 / sizeof(Part);
        return part<Part, index % in_half>(index < in_half ? whole.low : whole.high);
    } else {
        return as<Part>(raw(whole) >> index * bits_in<Part>);
    }
}

template <class Part>
constexpr auto packed(Part low, Part high) {
    if constexpr (sizeof(Part) == 8) {
        return Bits128{raw(low), raw(high)};
    } else if constexpr (sizeof(Part) == 4) {
        return raw(low) | static_cast<unsigned long>(raw(high)) << 32;
    } else if constexpr (sizeof(Part) == 2) {
        return raw(low) | static_cast<unsigned>(raw(high)) << 16;
    } else {
        return static_cast<unsigned short>(raw(low) | raw(high) << 8);
    }
}

template <class Part>
constexpr auto packed(Part first, Part second, Part third, Part fourth) {
    return packed(packed(first, second), packed(third, fourth));
}

/// State that outlives a statement is kept at the end of the work-item's exchange, which no
/// shuffle or matrix product reaches.
struct Lasting {
    unsigned timer;
    bool carry;
};

inline Lasting& lasting() {
    const WorkItem& item = *ulpbench_work_item();
    return reinterpret_cast<Lasting*>(item.exchange + item.rank + 1)[-1];
}

} // namespace ulpbench::ptx
