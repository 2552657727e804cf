// CUDA's vector types, with their alignments on the device, and dim3.
#pragma once

#define ULPBENCH_VECTOR4(name, Lane, alignment)                                                    \
    struct __align__(alignment) name {                                                             \
        Lane x, y, z, w;                                                                           \
    };                                                                                             \
    inline name make_##name(Lane x, Lane y, Lane z, Lane w) {                                      \
        return {x, y, z, w};                                                                       \
    }

#define ULPBENCH_VECTORS(name, Lane)                                                               \
    struct name##1 {                                                                               \
        Lane x;                                                                                    \
    };                                                                                             \
    struct __align__(2 * sizeof(Lane)) name##2 {                                                   \
        Lane x, y;                                                                                 \
    };                                                                                             \
    struct name##3 {                                                                               \
        Lane x, y, z;                                                                              \
    };                                                                                             \
    inline name##1 make_##name##1(Lane x) {                                                        \
        return {x};                                                                                \
    }                                                                                              \
    inline name##2 make_##name##2(Lane x, Lane y) {                                                \
        return {x, y};                                                                             \
    }                                                                                              \
    inline name##3 make_##name##3(Lane x, Lane y, Lane z) {                                        \
        return {x, y, z};                                                                          \
    }                                                                                              \
    ULPBENCH_VECTOR4(name##4, Lane, sizeof(Lane) < 4 ? 4 * sizeof(Lane) : 16)

#define ULPBENCH_LONG_VECTORS(name, Lane)                                                          \
    ULPBENCH_VECTORS(name, Lane)                                                                   \
    ULPBENCH_VECTOR4(name##4_16a, Lane, 16)                                                        \
    ULPBENCH_VECTOR4(name##4_32a, Lane, 32)

ULPBENCH_VECTORS(char, signed char)
ULPBENCH_VECTORS(uchar, unsigned char)
ULPBENCH_VECTORS(short, short)
ULPBENCH_VECTORS(ushort, unsigned short)
ULPBENCH_VECTORS(int, int)
ULPBENCH_VECTORS(uint, unsigned)
ULPBENCH_VECTORS(float, float)
ULPBENCH_LONG_VECTORS(long, long)
ULPBENCH_LONG_VECTORS(ulong, unsigned long)
ULPBENCH_LONG_VECTORS(longlong, long long)
ULPBENCH_LONG_VECTORS(ulonglong, unsigned long long)
ULPBENCH_LONG_VECTORS(double, double)

struct dim3 {
    unsigned x, y, z;

    constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
    constexpr dim3(uint3 index) : x(index.x), y(index.y), z(index.z) {}
    constexpr operator uint3() const { return {x, y, z}; }
};
