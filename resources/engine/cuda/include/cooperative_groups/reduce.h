// Reductions over a tile or a coalesced group. Values are combined in the device's order, so that
// the emulator rounds as it does.
#pragma once

#include "scan.h"

namespace cooperative_groups {
namespace details {

template <unsigned Threads, class Value, class Combine>
Value reduced(const Tile<Threads, false>& tile, Value value, Combine& combine) {
    for (unsigned by = Threads / 2; by > 0; by /= 2) {
        value = combine(value, tile.shfl_xor(value, by));
    }
    return value;
}

template <unsigned Threads, class Value, class Combine>
Value reduced(const Tile<Threads, true>& tile, Value value, Combine& combine) {
    value = reduced(Tile<warpSize>(0, 1), value, combine);
    value = tile.shfl(value, tile.thread_rank() * warpSize);
    return reduced(Tile<Threads / warpSize>(0, 1), value, combine);
}

template <class Value, class Combine>
Value reduced(const coalesced_group& group, Value value, Combine& combine) {
    return group.size() == warpSize ? reduced(Tile<warpSize>(0, 1), value, combine)
                                    : group.shfl(scanned(group, value, combine), group.size() - 1);
}

} // namespace details

template <class Group, class Value, class Combine>
Value reduce(const Group& group, Value value, Combine combine) {
    return details::reduced(group, value, combine);
}

template <class Group, class Atomic, class Value, class Combine>
void reduce_update_async(const Group& group, Atomic&& total, Value value, Combine combine) {
    value = details::reduced(group, value, combine);
    if (group.thread_rank() == 0) {
        details::updated(total, value, combine);
    }
}

/// `result` is a pointer, or one of libcu++'s atomics.
template <class Group, class Place, class Value, class Combine>
void reduce_store_async(const Group& group, Place&& result, Value value, Combine combine) {
    value = details::reduced(group, value, combine);
    if (group.thread_rank() == 0) {
        if constexpr (__is_class(__remove_reference_t(Place))) {
            result.store(value);
        } else {
            *result = value;
        }
    }
}

} // namespace cooperative_groups
