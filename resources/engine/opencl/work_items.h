// Where a work-item is in its launch, and the memory that its group shares.
#pragma once

#include "../primitives.h"

namespace ulpbench::opencl {

using Size = unsigned long;

struct Event;

inline const WorkItem& item() {
    return *ulpbench_work_item();
}

inline Size local_id(unsigned axis) {
    return axis < 3 ? item().local_id[axis] : 0;
}

inline Size group_id(unsigned axis) {
    return axis < 3 ? item().group_id[axis] : 0;
}

inline Size local_size(unsigned axis) {
    return axis < 3 ? item().local_size[axis] : 1;
}

inline Size group_count(unsigned axis) {
    return axis < 3 ? item().groups[axis] : 1;
}

inline Size global_id(unsigned axis) {
    return group_id(axis) * local_size(axis) + local_id(axis);
}

inline Size global_size(unsigned axis) {
    return group_count(axis) * local_size(axis);
}

inline Size global_linear_id() {
    return (global_id(2) * global_size(1) + global_id(1)) * global_size(0) + global_id(0);
}

inline unsigned sub_group_count() {
    return (item().items + item().warp_size - 1) / item().warp_size;
}

inline unsigned max_sub_group_size() {
    return item().items < item().warp_size ? item().items : item().warp_size;
}

/// A group's last sub-group may be short.
inline unsigned sub_group_size() {
    const unsigned rest = item().items - (item().rank - item().lane);
    return rest < item().warp_size ? rest : item().warp_size;
}

inline bool is_local(const void* pointer) {
    return Size(pointer) - Size(item().local_memory) < item().local_bytes;
}

inline bool is_private(const void* pointer) {
    return Size(pointer) - Size(item().stacks) < item().stack_bytes;
}

/// The group's first work-item makes the whole copy, and waiting for it is a barrier.
template <class T>
void copy_for_group(T* to, Size to_stride, const T* from, Size from_stride, Size count) {
    if (item().rank == 0) {
        for (Size index = 0; index < count; ++index) {
            __builtin_memcpy(to + index * to_stride, from + index * from_stride, sizeof(T));
            ulpbench_watch_copy(to + index * to_stride, sizeof(T));
        }
        if (is_local(from)) {
            ulpbench_watch_copy_from(from, count * sizeof(T));
        }
    }
}

inline void wait_for_group_copies() {
    ulpbench_watch_wait(every_copy);
    ulpbench_watch_fence(local_fence | global_fence);
    ulpbench_barrier();
}

/// The stride is that of the global side.
template <class T>
void strided_copy_for_group(T* to, const T* from, Size count, Size stride) {
    const bool gathers = is_local(to);
    copy_for_group(to, gathers ? 1 : stride, from, gathers ? stride : 1, count);
}

} // namespace ulpbench::opencl
