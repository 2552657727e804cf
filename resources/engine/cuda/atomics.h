// CUDA's atomic functions. Threads take turns, so an update is a load and then a store, and the
// scope and the order make no difference. Clang's atomic built-ins tell the engine that blocks
// meet.
#pragma once

#include "library.h"
#include "maths.h"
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

template <class Value>
Value atomic_read(const Value* place) {
    Value value;
    __atomic_load(const_cast<Value*>(place), &value, __NV_ATOMIC_RELAXED);
    return value;
}

/// A thread that fails may be waiting for another of its block.
template <class Word>
Word compare_and_swap(Word* place, Word expected, Word value) {
    if (!__atomic_compare_exchange(place, &expected, &value, false, __NV_ATOMIC_RELAXED,
                                   __NV_ATOMIC_RELAXED)) {
        ulpbench_yield();
    }
    return expected;
}

template <class Value, bool = sizeof(Value) == 16>
struct OfFourWords {};
template <class Value>
struct OfFourWords<Value, true> : Identity<Value> {};

} // namespace ulpbench::device

/// `result` is a formula of `old` and `value`.
#define ULPBENCH_ATOMIC(Value, name, result)                                                       \
    template <class = void>                                                                        \
    Value name(Value* place, Value value) {                                                        \
        const Value old = ulpbench::device::atomic_read(place);                                    \
        *place = result;                                                                           \
        return old;                                                                                \
    }

#define ULPBENCH_COMPARE_AND_SWAP(Word)                                                            \
    template <class = void>                                                                        \
    Word atomicCAS(Word* place, Word expected, Word value) {                                       \
        return ulpbench::device::compare_and_swap(place, expected, value);                         \
    }

// clang-format off
#define ULPBENCH_ORDER_AND_BITS(Word)                                                              \
    ULPBENCH_ATOMIC(Word, atomicMin, min(old, value)) ULPBENCH_ATOMIC(Word, atomicMax, max(old, value)) \
    ULPBENCH_ATOMIC(Word, atomicAnd, old & value) ULPBENCH_ATOMIC(Word, atomicOr, old | value)     \
    ULPBENCH_ATOMIC(Word, atomicXor, old ^ value)

#define ULPBENCH_WORD_ATOMICS(Word)                                                                \
    ULPBENCH_ORDER_AND_BITS(Word) ULPBENCH_COMPARE_AND_SWAP(Word)                                  \
    ULPBENCH_ATOMIC(Word, atomicAdd, 0ULL + ulpbench::watched_update(old, '+', value) + value) ULPBENCH_ATOMIC(Word, atomicExch, value)

ULPBENCH_WORD_ATOMICS(int) ULPBENCH_WORD_ATOMICS(unsigned) ULPBENCH_WORD_ATOMICS(unsigned long long)
ULPBENCH_ORDER_AND_BITS(long long) ULPBENCH_COMPARE_AND_SWAP(unsigned short)
ULPBENCH_ATOMIC(int, atomicSub, unsigned(ulpbench::watched_update(old, '-', value)) - value)
ULPBENCH_ATOMIC(unsigned, atomicSub, old - value)
ULPBENCH_ATOMIC(unsigned, atomicInc, old >= value ? 0 : old + 1)
ULPBENCH_ATOMIC(unsigned, atomicDec, old == 0 || old > value ? value : old - 1)
ULPBENCH_ATOMIC(float, atomicExch, value)
ULPBENCH_ATOMIC(float, atomicAdd, old + value)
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

#define ULPBENCH_SCOPE(name, scope)                                                                \
    template <class Value, class... Operands>                                                      \
    Value name##scope(Value* place, Operands... operands) {                                        \
        return name(place, Value(operands)...);                                                    \
    }
#define ULPBENCH_SCOPES(name) ULPBENCH_SCOPE(name, _block) ULPBENCH_SCOPE(name, _system)

// clang-format off
ULPBENCH_SCOPES(atomicAdd) ULPBENCH_SCOPES(atomicSub) ULPBENCH_SCOPES(atomicExch)
ULPBENCH_SCOPES(atomicMin) ULPBENCH_SCOPES(atomicMax) ULPBENCH_SCOPES(atomicInc)
ULPBENCH_SCOPES(atomicDec) ULPBENCH_SCOPES(atomicAnd) ULPBENCH_SCOPES(atomicOr)
ULPBENCH_SCOPES(atomicXor) ULPBENCH_SCOPES(atomicCAS)
// clang-format on

#define ULPBENCH_FETCH(name, result)                                                               \
    template <class Value>                                                                         \
    Value name(Value* place, ulpbench::device::Same<Value> value, int, int = 0) {                  \
        const Value old = ulpbench::device::atomic_read(place);                                    \
        *place = result;                                                                           \
        return old;                                                                                \
    }
#define ULPBENCH_UPDATE(name, result)                                                              \
    ULPBENCH_FETCH(__nv_atomic_fetch##name, result) ULPBENCH_FETCH(__nv_atomic##name, result)

    // clang-format off
ULPBENCH_UPDATE(_add, old + value) ULPBENCH_UPDATE(_sub, old - value)
ULPBENCH_UPDATE(_and, old & value) ULPBENCH_UPDATE(_or, old | value)
ULPBENCH_UPDATE(_xor, old ^ value) ULPBENCH_UPDATE(_min, min(old, value))
ULPBENCH_UPDATE(_max, max(old, value))
ULPBENCH_FETCH(__nv_atomic_exchange_n, value) ULPBENCH_FETCH(__nv_atomic_store_n, value)
    // clang-format on

    template <class Value>
    Value __nv_atomic_load_n(const Value* place, int, int = 0) {
    return ulpbench::device::atomic_read(place);
}

template <class Value>
void __nv_atomic_load(const Value* place, Value* result, int, int = 0) {
    *result = ulpbench::device::atomic_read(place);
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
                                    ulpbench::device::Same<Value> value, bool, int, int, int = 0) {
    return __atomic_compare_exchange(place, expected, &value, false, __NV_ATOMIC_RELAXED,
                                     __NV_ATOMIC_RELAXED);
}

template <class Value>
bool __nv_atomic_compare_exchange(Value* place, Value* expected, const Value* value, bool weak,
                                  int success, int failure, int = 0) {
    return __nv_atomic_compare_exchange_n(place, expected, *value, weak, success, failure);
}

inline void __nv_atomic_thread_fence(int, int = 0) {}
