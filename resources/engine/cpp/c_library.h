// Those of C's functions that pass floats through memory, where the engine has to see them, and
// those that must not act on the worker itself.
#pragma once

#include "../primitives.h"

extern "C" {

void* malloc(unsigned long bytes);
void free(void* memory);
unsigned long malloc_usable_size(void* memory);

void* calloc(unsigned long count, unsigned long size) {
    void* const memory = malloc(count * size);
    return memory == nullptr ? nullptr : __builtin_memset(memory, 0, count * size);
}

void* realloc(void* old, unsigned long bytes) {
    void* const memory = malloc(bytes);
    if (old != nullptr && memory != nullptr) {
        const unsigned long had = malloc_usable_size(old);
        __builtin_memcpy(memory, old, had < bytes ? had : bytes);
        free(old);
    }
    return memory;
}

/// By merging, as glibc does, so equal elements keep their order.
void qsort(void* base, unsigned long count, unsigned long size,
           int (*compare)(const void*, const void*)) {
    if (count < 2) {
        return;
    }
    char* left = static_cast<char*>(base);
    char* const middle = left + count / 2 * size;
    char* const end = left + count * size;
    qsort(left, count / 2, size, compare);
    qsort(middle, count - count / 2, size, compare);
    char* const merged = static_cast<char*>(malloc(count * size));
    char* right = middle;
    for (unsigned long done = 0; done < count; ++done) {
        char*& next = right == end || (left != middle && compare(left, right) <= 0) ? left : right;
        __builtin_memcpy(merged + done * size, next, size);
        next += size;
    }
    __builtin_memcpy(base, merged, count * size);
    free(merged);
}

#define ULPBENCH_C_MATHS(suffix, T)                                                                \
    T frexp##suffix(T x, int* exponent) {                                                          \
        *exponent = ulpbench_op<int>("frexp_exponent", x);                                         \
        return ulpbench_op<T>("frexp_fraction", x);                                                \
    }                                                                                              \
    T modf##suffix(T x, T* whole) {                                                                \
        *whole = ulpbench_op<T>("trunc", x);                                                       \
        return ulpbench_op<T>("copysign", __builtin_isinf(x) ? static_cast<T>(0) : x - *whole, x); \
    }                                                                                              \
    void sincos##suffix(T x, T* sine, T* cosine) {                                                 \
        *sine = ulpbench_op<T>("sin", x);                                                          \
        *cosine = ulpbench_op<T>("cos", x);                                                        \
    }                                                                                              \
    T remquo##suffix(T x, T y, int* quotient) {                                                    \
        *quotient = ulpbench_op<int>("remquo_quotient", x, y) % 8;                                 \
        return ulpbench_op<T>("remainder", x, y);                                                  \
    }                                                                                              \
    int ilogb##suffix(T x) {                                                                       \
        return x != x ? -__INT_MAX__ - 1 : ulpbench_op<int>("logb", x);                            \
    }                                                                                              \
    T lgamma##suffix##_r(T x, int* sign) {                                                         \
        *sign = ulpbench_op<int>("lgamma_sign", x) < 0 ? -1 : 1;                                   \
        return ulpbench_op<T>("lgamma", x);                                                        \
    }                                                                                              \
    T nan##suffix(const char*) {                                                                   \
        return __builtin_nan##suffix("");                                                          \
    }
ULPBENCH_C_MATHS(f, float)
ULPBENCH_C_MATHS(, double)
ULPBENCH_C_MATHS(l, long double)

// clang-format off
int __cxa_atexit(void (*)(void*), void*, void*) { return 0; }
int __cxa_thread_atexit(void (*)(void*), void*, void*) { return 0; }
int atexit(void (*)()) { return 0; }
void __assert_fail(const char*, const char*, unsigned, const char*) { ulpbench_refuse("an assertion fails"); }
void abort() { ulpbench_refuse("it aborts"); }
void exit(int) { ulpbench_refuse("it exits"); }
// clang-format on
}
