// CUDA's SIMD intrinsics, which treat a word as two halves or four bytes, and Hopper's intrinsics
// for dynamic programming.
#pragma once

#include "integers.h"

namespace ulpbench::device {

enum class Lanewise {
    add,
    saturated_add,
    subtract,
    saturated_subtract,
    distance,
    saturated_distance,
    half_sum,
    average,
    least,
    greatest,
    equal,
    unequal,
    less,
    less_or_equal,
    greater,
    greater_or_equal,
};

/// A comparison that holds gives all ones.
constexpr int of_lanes(Lanewise operation, int a, int b, int low, int high) {
    // clang-format off
    switch (operation) {
    case Lanewise::add: return a + b;
    case Lanewise::saturated_add: return clamped(a + b, low, high);
    case Lanewise::subtract: return a - b;
    case Lanewise::saturated_subtract: return clamped(a - b, low, high);
    case Lanewise::distance: return a < b ? b - a : a - b;
    case Lanewise::saturated_distance: return clamped(a < b ? b - a : a - b, low, high);
    case Lanewise::half_sum: return (a + b) >> 1;
    case Lanewise::average: return (a + b + (a + b >= 0)) >> 1;
    case Lanewise::least: return b < a ? b : a;
    case Lanewise::greatest: return a < b ? b : a;
    case Lanewise::equal: return -(a == b);
    case Lanewise::unequal: return -(a != b);
    case Lanewise::less: return -(a < b);
    case Lanewise::less_or_equal: return -(a <= b);
    case Lanewise::greater: return -(a > b);
    case Lanewise::greater_or_equal: return -(a >= b);
    }
    // clang-format on
}

constexpr unsigned lanewise(Lanewise operation, int lanes, bool is_signed, unsigned a, unsigned b) {
    const int bits = 32 / lanes;
    const int mask = (1 << bits) - 1;
    const int bias = is_signed ? 1 << (bits - 1) : 0;
    unsigned result = 0;
    for (int shift = 0; shift < 32; shift += bits) {
        const int left = (int(a >> shift & mask) ^ bias) - bias;
        const int right = (int(b >> shift & mask) ^ bias) - bias;
        result |= unsigned(of_lanes(operation, left, right, -bias, mask - bias) & mask) << shift;
    }
    return result;
}

} // namespace ulpbench::device

// clang-format off
#define ULPBENCH_WORDS(name, result) inline unsigned name(unsigned a, unsigned b) { return result; }

#define ULPBENCH_LANES(name, operation, is_signed)                                                 \
    ULPBENCH_WORDS(name##2, lanewise(ulpbench::device::Lanewise::operation, 2, is_signed, a, b))   \
    ULPBENCH_WORDS(name##4, lanewise(ulpbench::device::Lanewise::operation, 4, is_signed, a, b))
#define ULPBENCH_SIGNED_LANES(name, operation)                                                     \
    ULPBENCH_LANES(name##s, operation, true) ULPBENCH_LANES(name##u, operation, false)

ULPBENCH_LANES(__vadd, add, false) ULPBENCH_LANES(__vsub, subtract, false)
ULPBENCH_LANES(__vaddss, saturated_add, true) ULPBENCH_LANES(__vaddus, saturated_add, false)
ULPBENCH_LANES(__vsubss, saturated_subtract, true) ULPBENCH_LANES(__vsubus, saturated_subtract, false)
ULPBENCH_LANES(__vhaddu, half_sum, false) ULPBENCH_SIGNED_LANES(__vavg, average)
ULPBENCH_SIGNED_LANES(__vmin, least) ULPBENCH_SIGNED_LANES(__vmax, greatest)
ULPBENCH_SIGNED_LANES(__vabsdiff, distance)

#define ULPBENCH_LANE_TEST(name, operation, is_signed)                                             \
    ULPBENCH_LANES(__vcmp##name, operation, is_signed)                                             \
    ULPBENCH_WORDS(__vset##name##2, __vcmp##name##2(a, b) & 0x00010001)                            \
    ULPBENCH_WORDS(__vset##name##4, __vcmp##name##4(a, b) & 0x01010101)
#define ULPBENCH_LANE_ORDER(name, operation)                                                       \
    ULPBENCH_LANE_TEST(name##s, operation, true) ULPBENCH_LANE_TEST(name##u, operation, false)

ULPBENCH_LANE_TEST(eq, equal, false) ULPBENCH_LANE_TEST(ne, unequal, false)
ULPBENCH_LANE_ORDER(lt, less) ULPBENCH_LANE_ORDER(le, less_or_equal)
ULPBENCH_LANE_ORDER(gt, greater) ULPBENCH_LANE_ORDER(ge, greater_or_equal)

#define ULPBENCH_LANE_SIGNS(lanes)                                                                 \
    inline unsigned __vneg##lanes(unsigned a) { return __vsub##lanes(0, a); }                      \
    inline unsigned __vnegss##lanes(unsigned a) { return __vsubss##lanes(0, a); }                  \
    inline unsigned __vabs##lanes(unsigned a) { return __vabsdiffs##lanes(a, 0); }                 \
    inline unsigned __vabsss##lanes(unsigned a) {                                                  \
        return lanewise(ulpbench::device::Lanewise::saturated_distance, lanes, true, a, 0);        \
    }
ULPBENCH_LANE_SIGNS(2) ULPBENCH_LANE_SIGNS(4)

ULPBENCH_WORDS(__vsads2, __dp2a_lo(__vabsdiffs2(a, b), 0x0101U, 0U))
ULPBENCH_WORDS(__vsadu2, __dp2a_lo(__vabsdiffu2(a, b), 0x0101U, 0U))
ULPBENCH_WORDS(__vsads4, __dp4a(__vabsdiffs4(a, b), 0x01010101U, 0U))
ULPBENCH_WORDS(__vsadu4, __dp4a(__vabsdiffu4(a, b), 0x01010101U, 0U))

#define ULPBENCH_TRIPLE(Word, name, result) inline Word name(Word a, Word b, Word c) { return result; }

#define ULPBENCH_DYNAMIC_PROGRAMMING(pick)                                                         \
    ULPBENCH_TRIPLE(int, __vi##pick##3_s32, pick(pick(a, b), c))                                   \
    ULPBENCH_TRIPLE(unsigned, __vi##pick##3_u32, pick(pick(a, b), c))                              \
    ULPBENCH_TRIPLE(unsigned, __vi##pick##3_s16x2, __v##pick##s2(__v##pick##s2(a, b), c))          \
    ULPBENCH_TRIPLE(unsigned, __vi##pick##3_u16x2, __v##pick##u2(__v##pick##u2(a, b), c))          \
    ULPBENCH_TRIPLE(int, __viadd##pick##_s32, pick(int(unsigned(a) + b), c))                       \
    ULPBENCH_TRIPLE(unsigned, __viadd##pick##_u32, pick(a + b, c))                                 \
    ULPBENCH_TRIPLE(unsigned, __viadd##pick##_s16x2, __v##pick##s2(__vadd2(a, b), c))              \
    ULPBENCH_TRIPLE(unsigned, __viadd##pick##_u16x2, __v##pick##u2(__vadd2(a, b), c))              \
    ULPBENCH_TRIPLE(int, __vi##pick##3_s32_relu, max(__vi##pick##3_s32(a, b, c), 0))               \
    ULPBENCH_TRIPLE(int, __viadd##pick##_s32_relu, max(__viadd##pick##_s32(a, b, c), 0))           \
    ULPBENCH_TRIPLE(unsigned, __vi##pick##3_s16x2_relu, __vmaxs2(__vi##pick##3_s16x2(a, b, c), 0)) \
    ULPBENCH_TRIPLE(unsigned, __viadd##pick##_s16x2_relu, __vmaxs2(__viadd##pick##_s16x2(a, b, c), 0)) \
    ULPBENCH_WORDS(__vi##pick##_s16x2_relu, __vmaxs2(__v##pick##s2(a, b), 0))                      \
    inline int __vi##pick##_s32_relu(int a, int b) { return max(pick(a, b), 0); }                  \
    ULPBENCH_PICK_WORD(int, __vib##pick##_s32, pick)                                               \
    ULPBENCH_PICK_WORD(unsigned, __vib##pick##_u32, pick)                                          \
    ULPBENCH_PICK_HALVES(__vib##pick##_s16x2, __v##pick##s2)                                       \
    ULPBENCH_PICK_HALVES(__vib##pick##_u16x2, __v##pick##u2)
// clang-format on

#define ULPBENCH_PICK_WORD(Word, name, pick)                                                       \
    inline Word name(Word a, Word b, bool* is_first) {                                             \
        *is_first = pick(a, b) == a;                                                               \
        return pick(a, b);                                                                         \
    }

#define ULPBENCH_PICK_HALVES(name, pick)                                                           \
    inline unsigned name(unsigned a, unsigned b, bool* high_is_first, bool* low_is_first) {        \
        const unsigned picked = pick(a, b);                                                        \
        *high_is_first = (picked ^ a) >> 16 == 0;                                                  \
        *low_is_first = (picked ^ a) << 16 == 0;                                                   \
        return picked;                                                                             \
    }

                                                ULPBENCH_DYNAMIC_PROGRAMMING(min)
                                                    ULPBENCH_DYNAMIC_PROGRAMMING(max)
