// PTX's addresses, loads, stores, atomics and asynchronous copies. A shared address is an offset in
// the group's local memory. Every other space is the host's memory, and counts as global.
#pragma once

#include "ptx_float.h"

namespace ulpbench::ptx {

template <class Register>
char* global_address(Register base, long offset = 0) {
    return reinterpret_cast<char*>(base) + offset;
}

inline unsigned long shared_offset(unsigned long address) {
    return address - reinterpret_cast<unsigned long>(ulpbench_work_item()->local_memory);
}

inline bool is_shared(unsigned long address) {
    return shared_offset(address) < ulpbench_work_item()->local_bytes;
}

/// The hardware reads only an address's low bits, so a generic pointer to shared memory works too.
template <class Register>
char* shared_address(Register base, long offset = 0) {
    unsigned long start = raw(base);
    if (sizeof(Register) == 8 && is_shared(start)) {
        start = shared_offset(start);
    }
    return ulpbench_work_item()->local_memory + static_cast<unsigned>(start + offset);
}

template <class T, int count>
Registers<T, count> load(const char* address) {
    Registers<T, count> loaded;
    __builtin_memcpy(&loaded, address, sizeof(loaded));
    return loaded;
}

template <class T, int count>
void store(char* address, Registers<T, count> stored) {
    __builtin_memcpy(address, &stored, sizeof(stored));
}

/// No other work-item runs during an instruction. The engine only has to see an atomic operation,
/// so that groups do not run side by side either.
inline void mark_atomic(const char* address) {
    __atomic_load_n(address, __ATOMIC_SEQ_CST);
}

/// A volatile, relaxed or acquiring load, which may be waiting for another work-item's store.
template <class T, int count>
Registers<T, count> load_latest(const char* address) {
    ulpbench_yield();
    mark_atomic(address);
    return load<T, count>(address);
}

/// Replaces each element with `update(old, operand)`, and returns the old ones.
template <class T, int count, class Update>
Registers<T, count> atomic(char* address, Registers<T, count> operands, Update update) {
    mark_atomic(address);
    const Registers<T, count> old = load<T, count>(address);
#pragma unroll
    for (int i = 0; i < count; ++i) {
        operands.at[i] = static_cast<T>(update(old.at[i], operands.at[i]));
    }
    store(address, operands);
    return old;
}

/// A kernel reads a flag atomically by adding zero, or by an "or" with it. A zero that is only
/// data does not count, since to yield orders accesses, which would hide a race.
template <class T, int count, class Update>
Registers<T, count> polling_atomic(char* address, Registers<T, count> operands, Update update) {
    if (__builtin_constant_p(operands.at[0]) && operands.at[0] == 0) {
        ulpbench_yield();
    }
    return atomic(address, operands, update);
}

/// A work-item that finds its own value there may be spinning on a lock.
template <class T, int count>
Registers<T, count> exchanged(char* address, Registers<T, count> operands) {
    const Registers<T, count> old = atomic(address, operands, [](T, T given) { return given; });
    if (old.at[0] == operands.at[0]) {
        ulpbench_yield();
    }
    return old;
}

/// An atomic sum of floats flushes in global memory, and not in shared memory.
template <class T>
T atomic_sum(const char* address, T a, T b) {
    if (__is_same(T, float) && !is_shared(raw(address))) {
        return flushed<mode::ftz>(add<0>(flushed<mode::ftz>(a), flushed<mode::ftz>(b)));
    }
    return add<0>(a, b);
}

template <class T>
T compare_and_swap(char* address, T expected, T desired) {
    mark_atomic(address);
    const T old = load<T, 1>(address).at[0];
    if (old == expected) {
        store<T, 1>(address, {{desired}});
    }
    // It may be spinning on a lock that another work-item of the group holds, or on a flag.
    if (old != expected || old == desired) {
        ulpbench_yield();
    }
    return old;
}

/// cp.async, finished at once. `extent` counts the bytes that are read, or says to read none.
template <class Extent>
void copy_and_fill(char* to, const char* from, unsigned bytes, Extent extent) {
    const unsigned read = __is_same(Extent, bool) ? (extent ? 0 : bytes) : extent;
    if (read >= bytes) {
        __builtin_memcpy(to, from, bytes);
    } else {
        __builtin_memset(to, 0, bytes);
        if (read > 0) {
            __builtin_memcpy(to, from, read);
        }
    }
    ulpbench_watch_copy(to, bytes);
}

} // namespace ulpbench::ptx
