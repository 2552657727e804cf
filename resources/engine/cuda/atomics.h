// CUDA's atomic functions. Threads take turns, so an update is a load and then a store, and the
// scope and the order change no result. Clang's atomic built-ins tell the engine that blocks
// meet.
#pragma once

#include "library.h"
#include "maths.h"
#include "memory.h"
#include "vectors.h"

enum {
    __NV_ATOMIC_RELAXED,
    __NV_ATOMIC_CONSUME,
    __NV_ATOMIC_ACQUIRE,
    __NV_ATOMIC_RELEASE,
    __NV_ATOMIC_ACQ_REL,
    __NV_ATOMIC_SEQ_CST,
};

enum {
    __NV_THREAD_SCOPE_THREAD,
    __NV_THREAD_SCOPE_BLOCK,
    __NV_THREAD_SCOPE_CLUSTER,
    __NV_THREAD_SCOPE_DEVICE,
    __NV_THREAD_SCOPE_SYSTEM,
};

namespace ulpbench::device {

inline void release_for(int order) {
    if (order >= __NV_ATOMIC_RELEASE) {
        ulpbench_watch_release();
    }
}

template <class Value>
Value atomic_read(const Value* place) {
    Value value;
    __atomic_load(const_cast<Value*>(place), &value, __NV_ATOMIC_RELAXED);
    return value;
}

/// A thread that fails, or swaps a value for itself, may be waiting for another of its block.
template <class Word>
Word compare_and_swap(Word* place, Word expected, Word value) {
    if (!__atomic_compare_exchange(place, &expected, &value, false, __NV_ATOMIC_RELAXED,
                                   __NV_ATOMIC_RELAXED) ||
        expected == value) {
        ulpbench_yield();
    }
    return expected;
}

/// A kernel reads a flag atomically by adding zero, or by an "or" with it. A zero that is only
/// data does not count, since to yield orders accesses, which would hide a race.
template <class Value>
void yield_if_polling(Value operand) {
    if constexpr (__is_integral(Value)) {
        if (__builtin_constant_p(operand) && operand == 0) {
            ulpbench_yield();
        }
    }
}

/// A thread that finds its own value there may be spinning on a lock.
template <class Value>
Value exchanged(Value* place, Value value) {
    const Value old = atomic_read(place);
    *place = value;
    if constexpr (__is_integral(Value)) {
        if (old == value) {
            ulpbench_yield();
        }
    }
    return old;
}

/// On NVIDIA's GPUs an atomic sum of floats in global memory takes subnormals for zero.
inline float flushed_at([[maybe_unused]] const float* place, float value) {
#ifndef ULPBENCH_WAVE_64
    if (!ulpbench_is_wide() && (bits_as<unsigned>(value) & 0x7f800000) == 0 && !__isShared(place)) {
        return bits_as<float>(bits_as<unsigned>(value) & 0x80000000);
    }
#endif
    return value;
}

template <class Value>
Value atomic_sum(const Value*, Value a, Value b) {
    return a + b;
}

inline float atomic_sum(const float* place, float a, float b) {
    return flushed_at(place, flushed_at(place, a) + flushed_at(place, b));
}

template <class Value, bool = sizeof(Value) == 16>
struct OfFourWords {};
template <class Value>
struct OfFourWords<Value, true> : Identity<Value> {};

} // namespace ulpbench::device

/// `result` is a formula of `old` and `value`, and `first` a statement that comes before the load.
#define ULPBENCH_ATOMIC(Value, name, result) ULPBENCH_ATOMIC_AFTER(Value, name, result, )
#define ULPBENCH_POLLING_ATOMIC(Value, name, result)                                               \
    ULPBENCH_ATOMIC_AFTER(Value, name, result, ulpbench::device::yield_if_polling(value))
#define ULPBENCH_ATOMIC_AFTER(Value, name, result, first)                                          \
    template <class = void>                                                                        \
    Value name(Value* place, Value value) {                                                        \
        first;                                                                                     \
        const Value old = ulpbench::device::atomic_read(place);                                    \
        *place = result;                                                                           \
        return old;                                                                                \
    }

#define ULPBENCH_COMPARE_AND_SWAP(Word)                                                            \
    template <class = void>                                                                        \
    Word atomicCAS(Word* place, Word expected, Word value) {                                       \
        return ulpbench::device::compare_and_swap(place, expected, value);                         \
    }

#define ULPBENCH_EXCHANGE(Value)                                                                   \
    template <class = void>                                                                        \
    Value atomicExch(Value* place, Value value) {                                                  \
        return ulpbench::device::exchanged(place, value);                                          \
    }

// clang-format off
#define ULPBENCH_ORDER_AND_BITS(Word)                                                              \
    ULPBENCH_ATOMIC(Word, atomicMin, min(old, value)) ULPBENCH_ATOMIC(Word, atomicMax, max(old, value)) \
    ULPBENCH_ATOMIC(Word, atomicAnd, old & value) ULPBENCH_POLLING_ATOMIC(Word, atomicOr, old | value) \
    ULPBENCH_ATOMIC(Word, atomicXor, old ^ value)

#define ULPBENCH_WORD_ATOMICS(Word)                                                                \
    ULPBENCH_ORDER_AND_BITS(Word) ULPBENCH_COMPARE_AND_SWAP(Word) ULPBENCH_EXCHANGE(Word)          \
    ULPBENCH_POLLING_ATOMIC(Word, atomicAdd, 0ULL + ulpbench::watched_update(old, '+', value) + value)

ULPBENCH_WORD_ATOMICS(int) ULPBENCH_WORD_ATOMICS(unsigned) ULPBENCH_WORD_ATOMICS(unsigned long long)
ULPBENCH_ORDER_AND_BITS(long long) ULPBENCH_COMPARE_AND_SWAP(unsigned short)
ULPBENCH_ATOMIC(int, atomicSub, unsigned(ulpbench::watched_update(old, '-', value)) - value)
ULPBENCH_ATOMIC(unsigned, atomicSub, old - value)
ULPBENCH_ATOMIC(unsigned, atomicInc, old >= value ? 0 : old + 1)
ULPBENCH_ATOMIC(unsigned, atomicDec, old == 0 || old > value ? value : old - 1)
ULPBENCH_EXCHANGE(float)
ULPBENCH_ATOMIC(float, atomicAdd, ulpbench::device::atomic_sum(place, old, value))
ULPBENCH_ATOMIC(double, atomicAdd, old + value)
// clang-format on

#if __CUDA_ARCH__ >= 900
                                    template <class = void>
                                    float2 atomicAdd(float2* place, float2 value) {
    return {atomicAdd(&place->x, value.x), atomicAdd(&place->y, value.y)};
}

template <class = void>
float4 atomicAdd(float4* place, float4 value) {
    return {atomicAdd(&place->x, value.x), atomicAdd(&place->y, value.y),
            atomicAdd(&place->z, value.z), atomicAdd(&place->w, value.w)};
}

template <class Value>
typename ulpbench::device::OfFourWords<Value>::type atomicExch(Value* place, Value value) {
    ulpbench::device::atomic_read(reinterpret_cast<char*>(place));
    const Value old = *place;
    *place = value;
    return old;
}

template <class Value>
typename ulpbench::device::OfFourWords<Value>::type atomicCAS(Value* place, Value expected,
                                                              Value value) {
    const Value old = *place;
    const auto wanted = __builtin_bit_cast(ulong2, expected);
    const auto* const words = reinterpret_cast<unsigned long*>(place);
    if (ulpbench::device::atomic_read(words) == wanted.x && words[1] == wanted.y) {
        *place = value;
    } else {
        ulpbench_yield();
    }
    return old;
}
#endif

#define ULPBENCH_SCOPE(name, scope, first)                                                         \
    template <class Value, class... Operands>                                                      \
    Value name##scope(Value* place, Operands... operands) {                                        \
        first;                                                                                     \
        return name(place, Value(operands)...);                                                    \
    }
#define ULPBENCH_SCOPES(name)                                                                      \
    ULPBENCH_SCOPE(name, _block, ulpbench_watch_group_scope()) ULPBENCH_SCOPE(name, _system, )

// clang-format off
ULPBENCH_SCOPES(atomicAdd) ULPBENCH_SCOPES(atomicSub) ULPBENCH_SCOPES(atomicExch)
ULPBENCH_SCOPES(atomicMin) ULPBENCH_SCOPES(atomicMax) ULPBENCH_SCOPES(atomicInc)
ULPBENCH_SCOPES(atomicDec) ULPBENCH_SCOPES(atomicAnd) ULPBENCH_SCOPES(atomicOr)
ULPBENCH_SCOPES(atomicXor) ULPBENCH_SCOPES(atomicCAS)
// clang-format on

#define ULPBENCH_FETCH(name, result, first)                                                        \
    template <class Value>                                                                         \
    Value name(Value* place, ulpbench::device::Same<Value> value, int order, int = 0) {            \
        ulpbench::device::release_for(order);                                                      \
        first;                                                                                     \
        const Value old = ulpbench::device::atomic_read(place);                                    \
        *place = result;                                                                           \
        return old;                                                                                \
    }
#define ULPBENCH_UPDATE(name, result, ...)                                                         \
    ULPBENCH_FETCH(__nv_atomic_fetch##name, result, __VA_ARGS__)                                   \
    ULPBENCH_FETCH(__nv_atomic##name, result, )
#define ULPBENCH_POLLING_UPDATE(name, result)                                                      \
    ULPBENCH_UPDATE(name, result, ulpbench::device::yield_if_polling(value))

    // clang-format off
ULPBENCH_POLLING_UPDATE(_add, ulpbench::device::atomic_sum(place, old, value))
ULPBENCH_UPDATE(_sub, old - value)
ULPBENCH_UPDATE(_and, old & value) ULPBENCH_POLLING_UPDATE(_or, old | value)
ULPBENCH_UPDATE(_xor, old ^ value) ULPBENCH_UPDATE(_min, min(old, value))
ULPBENCH_UPDATE(_max, max(old, value))
ULPBENCH_FETCH(__nv_atomic_store_n, value, )
    // clang-format on

    template <class Value>
    Value __nv_atomic_load_n(const Value* place, int, int = 0) {
    ulpbench_yield();
    return ulpbench::device::atomic_read(place);
}

template <class Value>
Value __nv_atomic_exchange_n(Value* place, ulpbench::device::Same<Value> value, int order,
                             int = 0) {
    ulpbench::device::release_for(order);
    return ulpbench::device::exchanged(place, value);
}

template <class Value>
void __nv_atomic_load(const Value* place, Value* result, int order, int = 0) {
    *result = __nv_atomic_load_n(place, order);
}

template <class Value>
void __nv_atomic_store(Value* place, const Value* value, int order, int = 0) {
    __nv_atomic_store_n(place, *value, order);
}

template <class Value>
void __nv_atomic_exchange(Value* place, const Value* value, Value* old, int order, int = 0) {
    *old = __nv_atomic_exchange_n(place, *value, order);
}

template <class Value>
bool __nv_atomic_compare_exchange_n(Value* place, Value* expected,
                                    ulpbench::device::Same<Value> value, bool, int order, int,
                                    int = 0) {
    ulpbench::device::release_for(order);
    if (__atomic_compare_exchange(place, expected, &value, false, __NV_ATOMIC_RELAXED,
                                  __NV_ATOMIC_RELAXED)) {
        return true;
    }
    ulpbench_yield();
    return false;
}

template <class Value>
bool __nv_atomic_compare_exchange(Value* place, Value* expected, const Value* value, bool weak,
                                  int success, int failure, int = 0) {
    return __nv_atomic_compare_exchange_n(place, expected, *value, weak, success, failure);
}

inline void __nv_atomic_thread_fence(int order, int = 0) {
    ulpbench::device::release_for(order);
}
