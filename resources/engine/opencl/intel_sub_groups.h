// Declares the functions of cl_intel_subgroups and cl_intel_subgroups_short,
// which Clang's table of built-ins lacks. This is OpenCL C.
#pragma once

// clang-format off
#define ULPBENCH_SHUFFLES(T)                                                                       \
    T __attribute__((overloadable)) intel_sub_group_shuffle(T, uint);                              \
    T __attribute__((overloadable)) intel_sub_group_shuffle_xor(T, uint);                          \
    T __attribute__((overloadable)) intel_sub_group_shuffle_down(T, T, uint);                      \
    T __attribute__((overloadable)) intel_sub_group_shuffle_up(T, T, uint);
#define ULPBENCH_VECTOR_SHUFFLES(T)                                                                \
    ULPBENCH_SHUFFLES(T) ULPBENCH_SHUFFLES(T##2) ULPBENCH_SHUFFLES(T##3) ULPBENCH_SHUFFLES(T##4)   \
    ULPBENCH_SHUFFLES(T##8) ULPBENCH_SHUFFLES(T##16)
#define ULPBENCH_BLOCK(T, suffix, lanes)                                                           \
    T##lanes __attribute__((overloadable))                                                         \
    intel_sub_group_block_read##suffix##lanes(const __global T*);                                  \
    void __attribute__((overloadable))                                                             \
    intel_sub_group_block_write##suffix##lanes(__global T*, T##lanes);
#define ULPBENCH_BLOCKS(T, suffix)                                                                 \
    ULPBENCH_BLOCK(T, suffix, ) ULPBENCH_BLOCK(T, suffix, 2) ULPBENCH_BLOCK(T, suffix, 4)          \
    ULPBENCH_BLOCK(T, suffix, 8)
#define ULPBENCH_BROADCAST(T) T __attribute__((overloadable)) intel_sub_group_broadcast(T, uint);
#define ULPBENCH_FOLD(T, fold)                                                                     \
    T __attribute__((overloadable)) intel_sub_group_reduce_##fold(T);                              \
    T __attribute__((overloadable)) intel_sub_group_scan_exclusive_##fold(T);                      \
    T __attribute__((overloadable)) intel_sub_group_scan_inclusive_##fold(T);
#define ULPBENCH_COLLECTIVES(T)                                                                    \
    ULPBENCH_BROADCAST(T) ULPBENCH_BROADCAST(T##2) ULPBENCH_BROADCAST(T##3)                        \
    ULPBENCH_BROADCAST(T##4) ULPBENCH_BROADCAST(T##8)                                              \
    ULPBENCH_FOLD(T, add) ULPBENCH_FOLD(T, min) ULPBENCH_FOLD(T, max)

ULPBENCH_COLLECTIVES(short) ULPBENCH_COLLECTIVES(ushort)
ULPBENCH_VECTOR_SHUFFLES(float) ULPBENCH_VECTOR_SHUFFLES(int) ULPBENCH_VECTOR_SHUFFLES(uint)
ULPBENCH_VECTOR_SHUFFLES(short) ULPBENCH_VECTOR_SHUFFLES(ushort)
ULPBENCH_SHUFFLES(long) ULPBENCH_SHUFFLES(ulong) ULPBENCH_SHUFFLES(double)
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
ULPBENCH_SHUFFLES(half)
#pragma OPENCL EXTENSION cl_khr_fp16 : disable
ULPBENCH_BLOCKS(uint, ) ULPBENCH_BLOCKS(uint, _ui) ULPBENCH_BLOCKS(ushort, _us)
    // clang-format on
