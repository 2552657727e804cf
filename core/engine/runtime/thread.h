// What a thread of the host is running. Compiled code reads and writes it directly.
#pragma once

#include "resources/engine/work_item.h"

#include <array>
#include <cstddef>
#include <cstdint>

namespace ulpbench::engine {

class Group;

/// An instruction that is no floating-point operation costs one unit.
constexpr std::uint64_t units_per_addition = 32;

struct Thread {
    /// Cost is counted, never timed, so that every machine decides alike what is too much.
    std::uint64_t cost = 0;
    std::uint64_t allowance = UINT64_MAX;
    const WorkItem* item = nullptr;
    Group* group = nullptr; ///< Null in a thread that the kernel itself has started.
    /// The shadows of a call's arguments, and then that of its result.
    alignas(16) std::array<std::byte, 16384> passed{};
};

Thread& this_thread();

} // namespace ulpbench::engine
