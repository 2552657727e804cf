// OpenCL's atomics. Work-items switch only where they wait, so every order and scope is met, and
// each operation that a loop may poll with lets the others run.
#pragma once

#include "maths.h"

namespace ulpbench::opencl {

template <class T>
T load_atomically(const T* place) {
    T value;
    __atomic_load(place, &value, __ATOMIC_RELAXED);
    return value;
}

template <class T>
void store_atomically(T* place, T value) {
    __atomic_store(place, &value, __ATOMIC_RELAXED);
}

/// The others run first, so that a compare-and-swap that follows finds the value unchanged.
template <class T>
T poll(const T* place) {
    ulpbench_yield();
    return load_atomically(place);
}

template <class T>
T exchange(T* place, T value) {
    T old;
    __atomic_exchange(place, &value, &old, __ATOMIC_RELAXED);
    if constexpr (__is_integral(T)) {
        if (old == value) {
            ulpbench_yield();
        }
    }
    return old;
}

/// A work-item that fails, or swaps a value for itself, may be waiting for another.
template <class T>
bool compare_exchange(T* place, T* expected, T desired) {
    if (__atomic_compare_exchange(place, expected, &desired, false, __ATOMIC_RELAXED,
                                  __ATOMIC_RELAXED)) {
        if constexpr (__is_integral(T)) {
            if (*expected == desired) {
                ulpbench_yield();
            }
        }
        return true;
    }
    ulpbench_yield();
    return false;
}

/// OpenCL 1.x has no atomic load: kernels add zero, or "or" it. A zero that is only data does not
/// count, since to yield orders accesses, which would hide a race.
template <class T>
void yield_if_polling(T operand) {
    if (__builtin_constant_p(operand) && operand == 0) {
        ulpbench_yield();
    }
}

} // namespace ulpbench::opencl
