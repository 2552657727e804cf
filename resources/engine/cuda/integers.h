// CUDA's integer functions and intrinsics.
#pragma once

#include "vectors.h"

namespace ulpbench::device {

constexpr long clamped(long x, long low, long high) {
    return x < low ? low : high < x ? high : x;
}

constexpr unsigned long joined(unsigned low, unsigned high) {
    return static_cast<unsigned long>(high) << 32 | low;
}

} // namespace ulpbench::device

// clang-format off
#define ULPBENCH_EXTREMES(prefix, Result, First, Second)                                           \
    inline Result prefix##min(First a, Second b) { return b < a ? b : a; }                         \
    inline Result prefix##max(First a, Second b) { return a < b ? b : a; }

#define ULPBENCH_PER_WIDTH(Signed)                                                                 \
    ULPBENCH_EXTREMES(, Signed, Signed, Signed)                                                    \
    ULPBENCH_EXTREMES(, unsigned Signed, unsigned Signed, unsigned Signed)                         \
    ULPBENCH_EXTREMES(, unsigned Signed, unsigned Signed, Signed)                                  \
    ULPBENCH_EXTREMES(, unsigned Signed, Signed, unsigned Signed)                                  \
    inline Signed abs(Signed x) { return x < 0 ? 0ULL - x : x; }
ULPBENCH_PER_WIDTH(int)
ULPBENCH_PER_WIDTH(long)
ULPBENCH_PER_WIDTH(long long)
ULPBENCH_EXTREMES(u, unsigned, unsigned, unsigned)
ULPBENCH_EXTREMES(ll, long long, long long, long long)
ULPBENCH_EXTREMES(ull, unsigned long long, unsigned long long, unsigned long long)

inline long labs(long x) { return abs(x); }
inline long long llabs(long long x) { return abs(x); }

inline int __popc(unsigned x) { return __builtin_popcount(x); }
inline int __popcll(unsigned long long x) { return __builtin_popcountll(x); }
inline int __clz(int x) { return x == 0 ? 32 : __builtin_clz(x); }
inline int __clzll(long long x) { return x == 0 ? 64 : __builtin_clzll(x); }
inline int __ffs(int x) { return __builtin_ffs(x); }
inline int __ffsll(long long x) { return __builtin_ffsll(x); }
inline unsigned __brev(unsigned x) { return __builtin_bitreverse32(x); }
inline unsigned long long __brevll(unsigned long long x) { return __builtin_bitreverse64(x); }
inline unsigned short __nv_bswap16(unsigned short x) { return __builtin_bswap16(x); }
inline unsigned __nv_bswap32(unsigned x) { return __builtin_bswap32(x); }
inline unsigned long long __nv_bswap64(unsigned long long x) { return __builtin_bswap64(x); }

inline int __mul24(int a, int b) { return long(int(unsigned(a) << 8) >> 8) * (int(unsigned(b) << 8) >> 8); }
inline unsigned __umul24(unsigned a, unsigned b) { return (a & 0xffffff) * (b & 0xffffff); }
inline int __mulhi(int a, int b) { return long(a) * b >> 32; }
inline unsigned __umulhi(unsigned a, unsigned b) { return 1UL * a * b >> 32; }
inline long long __mul64hi(long long a, long long b) { return __int128(a) * b >> 64; }
inline unsigned long long __umul64hi(unsigned long long a, unsigned long long b) { return __uint128_t(a) * b >> 64; }

inline int __hadd(int a, int b) { return (long(a) + b) >> 1; }
inline int __rhadd(int a, int b) { return (1L + a + b) >> 1; }
inline unsigned __uhadd(unsigned a, unsigned b) { return (long(a) + b) >> 1; }
inline unsigned __urhadd(unsigned a, unsigned b) { return (1L + a + b) >> 1; }
inline unsigned __sad(int a, int b, unsigned sum) { return abs(long(a) - b) + sum; }
inline unsigned __usad(unsigned a, unsigned b, unsigned sum) { return abs(long(a) - b) + sum; }
// clang-format on

#define ULPBENCH_FUNNEL(suffix, amount)                                                            \
    inline unsigned __funnelshift_l##suffix(unsigned low, unsigned high, unsigned shift) {         \
        return ulpbench::device::joined(low, high) << (amount) >> 32;                              \
    }                                                                                              \
    inline unsigned __funnelshift_r##suffix(unsigned low, unsigned high, unsigned shift) {         \
        return ulpbench::device::joined(low, high) >> (amount);                                    \
    }
ULPBENCH_FUNNEL(, shift % 32)
ULPBENCH_FUNNEL(c, min(shift, 32U))

/// With no loop, so that a constant selector leaves only moves of bytes, which keep halves wide.
inline unsigned __byte_perm(unsigned low, unsigned high, unsigned selector) {
    const auto byte = [=](unsigned choice) {
        return ((choice & 4) != 0 ? high : low) >> 8 * (choice & 3) & 0xff;
    };
    return byte(selector) | byte(selector >> 4) << 8 | byte(selector >> 8) << 16 |
           byte(selector >> 12) << 24;
}

/// The place of the set bit that is `offset` such bits from `base`, which counts as the first.
inline unsigned __fns(unsigned mask, unsigned base, int offset) {
    if (offset == 0) {
        return base < 32 && (mask >> base & 1) != 0 ? base : ~0U;
    }
    const int step = offset > 0 ? 1 : -1;
    for (unsigned place = base; place < 32; place += step) {
        if ((mask >> place & 1) != 0 && (offset -= step) == 0) {
            return place;
        }
    }
    return ~0U;
}

#define ULPBENCH_DOT_PRODUCT(name, Sum, Left, Right, products)                                     \
    inline Sum name(Left a, Right b, Sum sum) {                                                    \
        return unsigned(sum) + unsigned(products);                                                 \
    }                                                                                              \
    inline Sum name(Sum a, Sum b, Sum sum) {                                                       \
        return name(__builtin_bit_cast(Left, a), __builtin_bit_cast(Right, b), sum);               \
    }
#define ULPBENCH_DOT_PRODUCTS(Sum, Shorts, Bytes)                                                  \
    ULPBENCH_DOT_PRODUCT(__dp4a, Sum, Bytes, Bytes, a.x* b.x + a.y * b.y + a.z * b.z + a.w * b.w)  \
    ULPBENCH_DOT_PRODUCT(__dp2a_lo, Sum, Shorts, Bytes, a.x* b.x + a.y * b.y)                      \
    ULPBENCH_DOT_PRODUCT(__dp2a_hi, Sum, Shorts, Bytes, a.x* b.z + a.y * b.w)
ULPBENCH_DOT_PRODUCTS(int, short2, char4)
ULPBENCH_DOT_PRODUCTS(unsigned, ushort2, uchar4)
