// Copies that a group makes together. As in cuda_pipeline_primitives.h, a thread has done its part
// when the call returns.
#pragma once

#include "../cooperative_groups.h"
#include "../cuda_pipeline.h"

namespace cooperative_groups {

template <class Group, class Element, class Bytes>
void memcpy_async(const Group& group, Element* to, const Element* from, const Bytes& bytes) {
    ulpbench::device::copy_together(group, to, from, bytes);
    ulpbench_watch_commit();
}

template <class Group, class Element, class Room, class Length>
void memcpy_async(const Group& group, Element* to, const Room& room, const Element* from,
                  const Length& length) {
    memcpy_async(group, to, from, min(size_t(room), size_t(length)) * sizeof(Element));
}

template <class Group>
void wait(const Group& group) {
    ulpbench_watch_wait(0);
    group.sync();
}

template <unsigned Kept, class Group>
void wait_prior(const Group& group) {
    ulpbench_watch_wait(Kept);
    group.sync();
}

} // namespace cooperative_groups
