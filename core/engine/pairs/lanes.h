// Writes an entry anew, in double-double and for several work-items at once, one in each lane.
//
// Its blocks follow each other in a line, each loop's together. Each has a mask of the lanes that
// have come to it, and is passed over if none has. So lanes that part at a branch meet again, and a
// loop goes round until its last lane has left.
#pragma once

#include "core/engine/pairs/reach.h"

namespace ulpbench::engine {

/// What each lane has of its own: rows of `lanes` numbers, in this order.
enum LaneId : unsigned { local_id_row = 0, group_id_row = 3, rank_row = 6, id_rows };

/// Returns its cost, or `in_doubt`. It gives up once the cost is past its allowance.
using LaneFunction = std::uint64_t(const std::uint64_t* words, std::byte* arena,
                                   const unsigned* ids, unsigned live_lanes, std::byte* local);

struct LaneParameter {
    enum : unsigned { words, arena, ids, live_lanes, local };
};

/// Some value needs binary128, or an access missed its array.
constexpr std::uint64_t in_doubt = UINT64_MAX;

struct LaneCode {
    llvm::Function* function = nullptr;
    std::size_t own_bytes = 0; ///< Of its private arrays.
    bool waits = false;        ///< It calls `ulpbench_barrier`.
};

/// The entry's loops must be in LLVM's simplified and closed form. With `by_element`, its first
/// argument is the group's number, and its results are kept. Throws NotForPairs.
LaneCode emit_lanes(llvm::Function& entry, const Reach& reach, llvm::Module& into, unsigned lanes,
                    bool by_element);

} // namespace ulpbench::engine
