// PTX's instructions in which threads meet: shuffles, votes, barriers and mbarrier objects.
#pragma once

#include "ptx_registers.h"

namespace ulpbench::ptx {

inline unsigned own_lane() {
    return ulpbench_work_item()->lane;
}

/// The timer serves to give up waiting, so it advances by a microsecond whenever it is read.
inline unsigned long nanoseconds() {
    return ++lasting().timer * 1000UL;
}

enum class Shuffle { up, down, butterfly, index };

/// `bounds` has the last lane of a segment in its low bits, and the segment's mask from bit 8 on.
template <Shuffle kind>
Flagged<unsigned> shuffle(unsigned value, unsigned operand, unsigned bounds, unsigned mask) {
    const auto lane = static_cast<int>(own_lane());
    const auto step = static_cast<int>(operand & 31);
    const auto segment = static_cast<int>(bounds >> 8 & 31);
    const int first = lane & segment;
    const int limit = first | (static_cast<int>(bounds & 31) & ~segment);
    const int source = kind == Shuffle::up          ? lane - step
                       : kind == Shuffle::down      ? lane + step
                       : kind == Shuffle::butterfly ? lane ^ step
                                                    : first | (step & ~segment);
    const bool valid = kind == Shuffle::up ? source >= limit : source <= limit;
    return {from_lane(mask, value, valid ? source : lane), valid};
}

/// Calls `visit(lane, its value)` for the lanes of `mask` that come, and returns them.
template <class T, class Visit>
unsigned visit_lanes(unsigned mask, T value, Visit visit) {
    const WorkItem& item = *ulpbench_work_item();
    Exchange* const warp = item.exchange + (item.rank - item.lane);
    __builtin_memcpy(warp + item.lane, &value, sizeof(T));
    const auto present = static_cast<unsigned>(ulpbench_meet(mask));
    for (unsigned rest = present; rest != 0; rest &= rest - 1) {
        const unsigned lane = __builtin_ctz(rest);
        __builtin_memcpy(&value, warp + lane, sizeof(T));
        visit(lane, value);
    }
    ulpbench_meet(present);
    return present;
}

/// The lanes that have the same value, and whether those are all.
template <class T>
Flagged<unsigned> matching(T value, unsigned mask) {
    unsigned same = 0;
    const unsigned present = visit_lanes(
        mask, value, [&](unsigned lane, T other) { same |= unsigned{other == value} << lane; });
    return {same, same == present};
}

template <class T>
Flagged<unsigned> all_matching(T value, unsigned mask) {
    const Flagged<unsigned> found = matching(value, mask);
    return {found.flag ? found.value : 0, found.flag};
}

inline unsigned ballot(bool vote, unsigned mask) {
    unsigned votes = 0;
    visit_lanes(mask, vote, [&](unsigned lane, bool other) { votes |= unsigned{other} << lane; });
    return votes;
}

template <class T, class Combine>
T reduced(T value, unsigned mask, Combine combine) {
    T total = value;
    visit_lanes(mask, value, [&](unsigned lane, T other) {
        total = lane == own_lane() ? total : static_cast<T>(combine(total, other));
    });
    return total;
}

inline Flagged<unsigned> elected(unsigned mask) {
    const unsigned leader = __builtin_ctzll(ulpbench_meet(mask));
    return {leader, leader == own_lane()};
}

/// The hardware counts whole warps, also the last one of a block that has fewer threads.
inline void counted_barrier(unsigned number, unsigned count, bool wait) {
    const unsigned items = ulpbench_work_item()->items;
    ulpbench_counted_barrier(number, count < items ? count : items, wait);
}

/// bar.red: how many of the group's threads vote yes. Any of them may have ended, so each that has
/// not clears the count.
inline unsigned group_votes(bool vote) {
    auto* const count = reinterpret_cast<unsigned*>(ulpbench_work_item()->exchange);
    ulpbench_barrier();
    *count = 0;
    ulpbench_barrier();
    *count += vote ? 1 : 0;
    ulpbench_barrier();
    const unsigned votes = *count;
    ulpbench_barrier();
    return votes;
}

/// The 64 bits of an mbarrier object, and of the state that an arrival returns. PTX hides them.
struct MemoryBarrier {
    unsigned long expected : 20;
    long pending : 21;
    long bytes : 22;
    unsigned long phase : 1;

    static MemoryBarrier& at(char* address) { return *reinterpret_cast<MemoryBarrier*>(address); }

    static void start(char* address, unsigned count) {
        const MemoryBarrier fresh{count, count, 0, 0};
        __builtin_memcpy(address, &fresh, sizeof(fresh));
    }

    void await_bytes(long count) {
        const Synchronising guard;
        bytes += count;
        end_phase_if_due();
    }

    /// `leaving` of the arrivals are not expected in later phases.
    unsigned long arrive(unsigned count, unsigned leaving = 0, unsigned more_bytes = 0) {
        const Synchronising guard;
        const auto before = bits_as<unsigned long>(*this);
        expected -= leaving;
        pending -= count;
        bytes += more_bytes;
        end_phase_if_due();
        return before;
    }

    /// Callers ask in a loop, so a no lets the others run.
    bool has_ended(unsigned parity) const {
        const Synchronising guard;
        if (phase == (parity & 1)) {
            ulpbench_yield();
        }
        return phase != (parity & 1);
    }

    void end_phase_if_due() {
        if (pending == 0 && bytes == 0) {
            pending = expected;
            phase ^= 1;
        }
    }
};

} // namespace ulpbench::ptx
