// Loads and stores with cache hints, copies by a group, and CUDA's address spaces.
#pragma once

#include "integers.h"
#include "library.h"

namespace ulpbench::device {

/// The caller's share of a group's copy. Shares end at multiples of 16 bytes, so that no float is
/// cut in two, which would round it.
template <class Group>
void copy_together(const Group& group, void* to, const void* from, size_t bytes) {
    const size_t start = size_t(to);
    for (size_t piece = (start & ~15UL) + 16 * group.thread_rank(); piece < start + bytes;
         piece += 16 * group.size()) {
        const size_t offset = max(piece, start) - start;
        const size_t length = min(piece + 16 - start, bytes) - offset;
        __builtin_memcpy(static_cast<char*>(to) + offset, static_cast<const char*>(from) + offset,
                         length);
        ulpbench_watch_copy(static_cast<char*>(to) + offset, length);
    }
}

} // namespace ulpbench::device

template <class Value>
Value __ldg(const Value* place) {
    ulpbench_watch_cached_read(place);
    return *place;
}

#define ULPBENCH_LOAD(name)                                                                        \
    template <class Value>                                                                         \
    Value name(const Value* place) {                                                               \
        return *place;                                                                             \
    }

#define ULPBENCH_STORE(name)                                                                       \
    template <class Value>                                                                         \
    void name(Value* place, ulpbench::device::Same<Value> value) {                                 \
        *place = value;                                                                            \
    }

// clang-format off
ULPBENCH_LOAD(__ldca) ULPBENCH_LOAD(__ldcg) ULPBENCH_LOAD(__ldcs) ULPBENCH_LOAD(__ldlu)
ULPBENCH_LOAD(__ldcv)
ULPBENCH_STORE(__stwb) ULPBENCH_STORE(__stcg) ULPBENCH_STORE(__stcs) ULPBENCH_STORE(__stwt)

#define ULPBENCH_FLAT_SPACE(space)                                                                 \
    inline size_t __cvta_generic_to_##space(const void* place) { return size_t(place); }           \
    inline void* __cvta_##space##_to_generic(size_t address) { return reinterpret_cast<void*>(address); }
ULPBENCH_FLAT_SPACE(global) ULPBENCH_FLAT_SPACE(local) ULPBENCH_FLAT_SPACE(constant)
ULPBENCH_FLAT_SPACE(grid_constant)
    // clang-format on

    inline size_t __cvta_generic_to_shared(const void* place) {
    return size_t(place) - size_t(ulpbench_work_item()->local_memory);
}

inline void* __cvta_shared_to_generic(size_t address) {
    return ulpbench_work_item()->local_memory + address;
}

extern "C" inline unsigned __nvvm_get_smem_pointer(void* place) {
    return __cvta_generic_to_shared(place);
}

inline unsigned __isShared(const void* place) {
    return __cvta_generic_to_shared(place) < ulpbench_work_item()->local_bytes;
}

// clang-format off
inline unsigned __isCtaShared(const void* place) { return __isShared(place); }
inline unsigned __isClusterShared(const void* place) { return __isShared(place); }

/// The engine has one space for all that is not shared, in which any access to global memory works.
inline unsigned __isGlobal(const void* place) { return !__isShared(place); }
inline unsigned __isLocal(const void*) { ulpbench_refuse("it uses __isLocal"); }
inline unsigned __isConstant(const void*) { ulpbench_refuse("it uses __isConstant"); }
inline unsigned __isGridConstant(const void*) { ulpbench_refuse("it uses __isGridConstant"); }
// clang-format on

inline void* __nv_associate_access_property(const void* place, unsigned long long) {
    return const_cast<void*>(place);
}
