// All that the engine itself provides. Every built-in of a kernel language is ordinary C++ on top
// of these, and is widened together with the kernel, so values that it moves stay wide.
#pragma once

#include "work_item.h"

// The engine fills in each `site` with the place in the user's source.
extern "C" {

[[gnu::const]] const ulpbench::WorkItem* ulpbench_work_item() noexcept;

/// False where results are to be rounded as the hardware would.
[[gnu::const]] bool ulpbench_is_wide() noexcept;

/// Waits for every work-item of the group that has not ended.
void ulpbench_barrier(int site = 0) noexcept;

/// Counts this work-item at one of 16 numbered barriers, which opens when `count` have come.
void ulpbench_counted_barrier(unsigned number, unsigned count, bool wait, int site = 0) noexcept;

/// Waits for every work-item of the launch that has not ended.
void ulpbench_grid_barrier(int site = 0) noexcept;

/// Waits for the lanes of `mask` that have not ended, and returns those that came. With no mask it
/// waits as lockstep would, for the lanes that are at an earlier place in the code.
ulpbench::LaneMask ulpbench_meet(ulpbench::LaneMask mask, int site = 0) noexcept;

/// Lets the group's other work-items run, for a loop that waits for one of them.
void ulpbench_yield(int site = 0) noexcept;

/// Ends the run: the engine cannot know the answer. `reason` reads like "it uses wgmma".
[[noreturn]] void ulpbench_refuse(const char* reason, int site = 0) noexcept;

// These do nothing, and give 0, unless the run is watched for faults.

/// `sign` is that of a signed operation of this many bits, which must not wrap.
void ulpbench_watch_integer(int sign, int bits, long left, long right, int site = 0) noexcept;

/// A shuffle reads this lane in vain. Returns the byte to fill its result with.
int ulpbench_watch_absent_lane(unsigned lane, int site = 0) noexcept;

/// Orders the caller's accesses with those of others that synchronise, as a lock does.
void ulpbench_watch_synchronisation(int site = 0) noexcept;

/// The group's next barrier makes writes to these kinds of memory visible: `local_fence`,
/// `global_fence` or both. A barrier that follows no such call does it for all memory.
void ulpbench_watch_fence(unsigned spaces, int site = 0) noexcept;

/// Makes the writes so far visible to the groups that learn of a later atomic.
void ulpbench_watch_release(int site = 0) noexcept;

/// The atomic that follows is one only among the caller's own group.
void ulpbench_watch_group_scope(int site = 0) noexcept;

/// The address is read through a cache that sees no write of this launch.
void ulpbench_watch_cached_read(const void* address, int site = 0) noexcept;

/// The engine makes an asynchronous copy at once. This says that a device may take longer over it.
void ulpbench_watch_copy(void* to, unsigned long bytes, int site = 0) noexcept;

/// Likewise for the source of a copy, which must keep its value until the wait.
void ulpbench_watch_copy_from(const void* from, unsigned long bytes, int site = 0) noexcept;

/// Makes a batch of the caller's copies since the last call.
void ulpbench_watch_commit(int site = 0) noexcept;

/// Waits for all the caller's batches but the newest `kept`, or for `ulpbench::every_copy`.
void ulpbench_watch_wait(long kept, int site = 0) noexcept;

/// These bytes of the heap hold no value any more.
void ulpbench_watch_discard(const void* first, unsigned long bytes, int site = 0) noexcept;

/// A built-in has no defined result for `value`. `deed` reads like "gives mul24 the operand {}".
/// Returns 1 if the caller is to give another result than usual.
int ulpbench_watch_operand(const char* deed, long value, int site = 0) noexcept;

/// `sentence` says which faults the engine cannot see from here on.
void ulpbench_watch_unfollowed(const char* sentence, int site = 0) noexcept;
}

/// One floating-point operation, exact when wide and correctly rounded otherwise. `name` is a
/// string literal, at the call itself, from core/engine/arithmetic/functions.cpp. It may end in
/// ".rz", ".ru" or ".rd". Operands and result are scalars: _Float16, __bf16, float, double or
/// integers.
template <class Result, class... Operands>
Result ulpbench_op(const char* name, Operands... operands) noexcept;

namespace ulpbench {

/// Also those that are in no batch yet.
constexpr long every_copy = -1;

template <class To, class From>
constexpr To bits_as(const From& from) {
    return __builtin_bit_cast(To, from);
}

/// Held by code that implements a barrier or a lock in plain memory.
struct Synchronising {
    Synchronising() { ulpbench_watch_synchronisation(); }
    ~Synchronising() { ulpbench_watch_synchronisation(); }
};

/// Returns `old`, the left operand of a built-in's arithmetic, which must not wrap if it is signed.
template <class T>
T watched_update(T old, char sign, T operand) {
    if constexpr (T(-1) < T(0)) {
        ulpbench_watch_integer(sign, 8 * sizeof(T), old, operand);
    }
    return old;
}

/// The value that `lane` of this warp gives. If that lane does not take part, the result is
/// undefined, and here zero, as NVIDIA's cards have it.
template <class T>
T from_lane(LaneMask mask, T value, unsigned lane) {
    static_assert(sizeof(T) <= sizeof(Exchange));
    const WorkItem& item = *ulpbench_work_item();
    Exchange* const warp = item.exchange + (item.rank - item.lane);
    __builtin_memcpy(warp + item.lane, &value, sizeof(T));
    const LaneMask present = ulpbench_meet(mask);
    if (lane < item.warp_size && (present >> lane & 1) != 0) {
        __builtin_memcpy(&value, warp + lane, sizeof(T));
    } else {
        __builtin_memset(&value, ulpbench_watch_absent_lane(lane), sizeof(T));
    }
    ulpbench_meet(present);
    return value;
}

} // namespace ulpbench
