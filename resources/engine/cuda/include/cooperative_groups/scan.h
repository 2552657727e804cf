// Scans over a tile or a coalesced group, and the operators that they and reductions take. Values
// are combined in the device's order, so that the emulator rounds as it does.
#pragma once

#include "../cooperative_groups.h"

namespace cooperative_groups {

#define ULPBENCH_GROUP_OPERATOR(name, result)                                                      \
    template <class Value>                                                                         \
    struct name {                                                                                  \
        Value operator()(Value a, Value b) const { return result; }                                \
    };

// clang-format off
ULPBENCH_GROUP_OPERATOR(plus, a + b)
ULPBENCH_GROUP_OPERATOR(less, b < a ? b : a)
ULPBENCH_GROUP_OPERATOR(greater, a < b ? b : a)
ULPBENCH_GROUP_OPERATOR(bit_and, a & b)
ULPBENCH_GROUP_OPERATOR(bit_or, a | b)
ULPBENCH_GROUP_OPERATOR(bit_xor, a ^ b)
// clang-format on

namespace details {

template <class Value, class Combine>
Value scanned(const coalesced_group& group, Value value, Combine& combine) {
    for (unsigned by = 1; by < group.size(); by *= 2) {
        const Value before = group.shfl_up(value, by);
        if (by <= group.thread_rank()) {
            value = combine(value, before);
        }
    }
    return value;
}

template <class Value, class Combine>
Value scanned(const coalesced_group& group, Value value, Combine& combine, bool is_exclusive) {
    value = scanned(group, value, combine);
    if (!is_exclusive) {
        return value;
    }
    value = group.shfl_up(value, 1);
    return group.thread_rank() == 0 ? Value() : value;
}

/// Scans each warp, and then the warps' totals.
template <unsigned Threads, class Value, class Combine>
Value scanned(const Tile<Threads, true>& tile, Value value, Combine& combine, bool is_exclusive) {
    const coalesced_group warp(~0U);
    const unsigned lane = warp.thread_rank();
    const unsigned warps_before = tile.thread_rank() / warpSize;
    value = scanned(warp, value, combine);
    const Value total = tile.shfl(value, lane * warpSize + warpSize - 1);
    const Value totals = scanned(Tile<Threads / warpSize>(0, 1), total, combine, true);
    const Value before = warp.shfl(totals, warps_before);
    if (is_exclusive) {
        value = warp.shfl_up(value, 1);
    }
    return is_exclusive && lane == 0 ? before : warps_before == 0 ? value : combine(value, before);
}

/// `total` is one of libcu++'s atomics. No other thread runs between the load and the store.
template <class Atomic, class Value, class Combine>
Value updated(Atomic& total, Value value, Combine& combine) {
    const Value old = total.load();
    ulpbench::device::atomic_read(reinterpret_cast<const char*>(&total));
    total.store(combine(old, value));
    return old;
}

template <class Group, class Atomic, class Value, class Combine>
Value scanned_onto(const Group& group, Atomic& total, Value value, Combine& combine,
                   bool is_exclusive) {
    const Value through = scanned(group, value, combine, false);
    const unsigned last = group.size() - 1;
    const Value old =
        group.shfl(group.thread_rank() == last ? updated(total, through, combine) : through, last);
    return combine(old, is_exclusive ? scanned(group, value, combine, true) : through);
}

} // namespace details

template <class Group, class Value, class Combine = plus<Value>>
Value inclusive_scan(const Group& group, Value value, Combine combine = {}) {
    return details::scanned(group, value, combine, false);
}

template <class Group, class Value, class Combine = plus<Value>>
Value exclusive_scan(const Group& group, Value value, Combine combine = {}) {
    return details::scanned(group, value, combine, true);
}

template <class Group, class Atomic, class Value, class Combine = plus<Value>>
Value inclusive_scan_update(const Group& group, Atomic&& total, Value value, Combine combine = {}) {
    return details::scanned_onto(group, total, value, combine, false);
}

template <class Group, class Atomic, class Value, class Combine = plus<Value>>
Value exclusive_scan_update(const Group& group, Atomic&& total, Value value, Combine combine = {}) {
    return details::scanned_onto(group, total, value, combine, true);
}

} // namespace cooperative_groups
