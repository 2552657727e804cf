// How a tensor core adds a dot product to an element: exactly when wide, and else as Hopper does.
// Each kind of arithmetic names the `Element` that lanes show one another, how many of them a
// register holds, and has `dot<depth>(left, right, sum)` over two lines that can be indexed.
#pragma once

#include "../primitives.h"

namespace ulpbench::tensor {

/// What NVIDIA's hardware needs to know of a format. Its values are passed as floats.
template <int packed_, int least_exponent_, int block_, int fraction_bits_>
struct FloatFormat {
    static constexpr int packed = packed_;
    static constexpr int least_exponent = least_exponent_; ///< That of its subnormal numbers.
    static constexpr int block = block_;                   ///< Products that are added at once.
    static constexpr unsigned used_bits = ~0U << (23 - fraction_bits_);
};

using HalfFormat = FloatFormat<2, -14, 16, 10>;
using Bf16Format = FloatFormat<2, -126, 16, 7>;
template <int block>
using Tf32Format = FloatFormat<1, -126, block, 10>;

constexpr int larger(int a, int b) {
    return a < b ? b : a;
}

inline int exponent_of(float value, int least) {
    return larger(static_cast<int>(bits_as<unsigned>(value) >> 23 & 255) - 127, least);
}

inline double power_of_two(int exponent) {
    return bits_as<double>(static_cast<unsigned long long>(exponent + 1023) << 52);
}

/// Towards zero, except that what is beyond the format's range becomes infinite.
inline float truncated(double value) {
    const auto nearest = static_cast<float>(value);
    const double size = __builtin_fabs(value);
    const bool went_up = __builtin_fabsf(nearest) > size && size < 0x1p128;
    return bits_as<float>(bits_as<unsigned>(nearest) - (went_up ? 1 : 0));
}

/// One step of Hopper's adder, after Khattak and Mikaitis's MATLAB-tensor-core. The products, which
/// are not normalised, and `sum` are aligned to the largest exponent and cut to 25 fraction bits.
/// Their total is truncated to a float, or rounded to a half. Every double here is exact.
template <class Format, int count, class Sum, class Left, class Right>
Sum hopper_block(Left left, Right right, int first, Sum sum) {
    constexpr bool to_half = sizeof(Sum) == 2;
    const auto addend = static_cast<float>(sum);
    double products[count];
    double unaligned = addend;
    int top = to_half ? -21 : -133;
    if (addend != 0) {
        top = larger(top, exponent_of(addend, -126));
    }
    for (int i = 0; i < count; ++i) {
        const auto a = bits_as<float>(bits_as<unsigned>(left[first + i]) & Format::used_bits);
        const auto b = bits_as<float>(bits_as<unsigned>(right[first + i]) & Format::used_bits);
        products[i] = static_cast<double>(a) * b;
        unaligned += products[i];
        const int exponent =
            exponent_of(a, Format::least_exponent) + exponent_of(b, Format::least_exponent);
        top = products[i] != 0 ? larger(top, exponent) : top;
    }
    if (!__builtin_isfinite(unaligned)) {
        return static_cast<Sum>(unaligned);
    }
    const double scale = power_of_two(25 - top);
    auto total = static_cast<long long>(addend * scale);
    for (const double product : products) {
        total += static_cast<long long>(product * scale);
    }
    const double aligned = static_cast<double>(total) * power_of_two(top - 25);
    if constexpr (to_half) {
        return static_cast<Sum>(aligned);
    } else {
        return truncated(aligned);
    }
}

template <int depth, class Sum, class Left, class Right>
Sum exact_dot(Left left, Right right, Sum sum) {
    auto total = static_cast<float>(sum);
#pragma unroll
    for (int i = 0; i < depth; ++i) {
        total += left[i] * right[i];
    }
    return static_cast<Sum>(total);
}

/// f16, bf16 and TF32, summed in a float or a _Float16.
template <class Format>
struct FloatArithmetic {
    using Element = float;
    static constexpr int packed = Format::packed;

    template <int depth, class Sum, class Left, class Right>
    static Sum dot(Left left, Right right, Sum sum) {
        if (ulpbench_is_wide()) {
            return exact_dot<depth>(left, right, sum);
        }
        constexpr int block = depth < Format::block ? depth : Format::block;
        for (int first = 0; first < depth; first += block) {
            sum = hopper_block<Format, block>(left, right, first, sum);
        }
        return sum;
    }
};

/// Hopper's FP8 adder, with its 13 fraction bits, serves wgmma alone. For mma.sync the assembler
/// converts to f16, multiplies the low halves of the registers and then the high ones, starting
/// from zero, and adds the element last, with an ordinary addition.
struct Fp8Arithmetic {
    using Element = float;
    static constexpr int packed = 4;

    template <class Line>
    struct Halves {
        Line line;
        int offset;

        float operator[](int i) const { return line[i / 2 * 4 + offset + i % 2]; }
    };

    template <int depth, class Sum, class Left, class Right>
    static Sum dot(Left left, Right right, Sum sum) {
        if (ulpbench_is_wide()) {
            return exact_dot<depth>(left, right, sum);
        }
        Sum total = 0;
        for (int offset = 0; offset < packed; offset += 2) {
            total = hopper_block<HalfFormat, depth / 2>(Halves<Left>{left, offset},
                                                        Halves<Right>{right, offset}, 0, total);
        }
        return total + sum;
    }
};

/// A chain of fused multiply-adds.
struct DoubleArithmetic {
    using Element = double;
    static constexpr int packed = 1;

    template <int depth, class Left, class Right>
    static double dot(Left left, Right right, double sum) {
#pragma unroll
        for (int i = 0; i < depth; ++i) {
            sum = __builtin_fma(left[i], right[i], sum);
        }
        return sum;
    }
};

template <int bits_, bool is_signed>
struct IntegerFormat {
    static constexpr int bits = bits_;

    static constexpr int field(unsigned word, int index) {
        const unsigned on_top = word << (32 - bits - index * bits);
        return is_signed ? static_cast<int>(on_top) >> (32 - bits)
                         : static_cast<int>(on_top >> (32 - bits));
    }
};

/// Integers stay in their registers, so an element is a whole register and `depth` counts those.
template <class LeftFormat, class RightFormat, bool saturates>
struct IntegerArithmetic {
    using Element = unsigned;
    static constexpr int packed = 1;

    template <int depth, class Left, class Right>
    static int dot(Left left, Right right, int sum) {
        long long total = sum;
        for (int i = 0; i < depth; ++i) {
            for (int index = 0; index < 32 / LeftFormat::bits; ++index) {
                total += LeftFormat::field(left[i], index) * RightFormat::field(right[i], index);
            }
        }
        if (saturates && total != static_cast<int>(total)) {
            return total < 0 ? -0x7fffffff - 1 : 0x7fffffff;
        }
        return static_cast<int>(total);
    }
};

/// Counts the bits that are set in both lines, or in just one. An element is a whole register.
template <bool both>
struct BitArithmetic {
    using Element = unsigned;
    static constexpr int packed = 1;

    template <int depth, class Left, class Right>
    static int dot(Left left, Right right, int sum) {
        auto total = static_cast<unsigned>(sum);
        for (int i = 0; i < depth; ++i) {
            total += __builtin_popcount(both ? left[i] & right[i] : left[i] ^ right[i]);
        }
        return static_cast<int>(total);
    }
};

} // namespace ulpbench::tensor
