// Where the time of one point goes.
#pragma once

#include "core/base/names.h"

namespace ulpbench {

struct TimeLine {
    std::string file;
    int line = 0; ///< 0 for all that no line of the source accounts for.
    double share = 0;
};

/// Shares of the warps that a multiprocessor can hold.
struct Occupancy {
    double possible = 0;
    std::optional<double> achieved;
    /// What keeps `possible` under 1: "registers", "shared memory" or "block size". Else empty.
    std::string limit;
    int registers = 0;            ///< Of a thread.
    std::size_t shared_bytes = 0; ///< Of a block.
    std::size_t local_bytes =
        0;            ///< Of a thread: its spills, and its arrays that are not in registers.
    double waves = 0; ///< Its blocks, over those that the whole card holds at once.
};

struct EntryProfile {
    std::string name;
    std::size_t launches = 0; ///< In one call.
    double share = 0;
    Occupancy occupancy;
    /// Those that end in "_use" are shares of a peak, and those that start with "waiting_" are
    /// shares of the warps' time.
    Named<double> counters;
};

struct Profile {
    std::string tool;                  ///< That gave the lines.
    std::vector<TimeLine> lines;       ///< The largest share first.
    std::vector<EntryProfile> entries; ///< On CUDA, in the order of their first launches.
    std::string remark;                ///< Why there are no lines, and how to get them.

    /// Null if there is none.
    const EntryProfile* main_entry() const {
        const auto found = std::ranges::max_element(entries, {}, &EntryProfile::share);
        return found == entries.end() ? nullptr : &*found;
    }
};

} // namespace ulpbench
