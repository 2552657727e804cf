// Knows which accesses to memory a device would also make one after the other.
//
// A stretch is what one work-item does between two synchronisations. Stretches are numbered in the
// order in which the engine runs them, so a number is also a time. Barriers and the meetings of a
// warp are followed exactly. An atomic is taken to publish all that its warp has done, and one
// whose result is used to receive all that has been published, whatever the address. That misses
// some races, and invents none.
//
// A read that comes after a write sees it only if a fence came between them too: one for that kind
// of memory at a barrier, and one for the whole device before an atomic that another group reads.
#pragma once

#include "resources/engine/work_item.h"

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

namespace ulpbench::engine {

using Stretch = std::uint32_t;

class AccessOrder {
public:
    void start();
    /// Puts all that has happened before all that will.
    void order_all();
    void end_launch();

    /// Returns the group's number. `replaced` is that of a group that has ended, or 0.
    unsigned start_group(const WorkItem& item, unsigned replaced);
    void pass_barrier(unsigned group);
    void meet(unsigned group, unsigned warp, LaneMask lanes);

    // For the work-item that is running.
    Stretch current();
    /// The group's next barrier fences these `Fence` bits, and no others.
    void fence(unsigned spaces);
    /// What the group has written so far reaches other groups with its next `publish`.
    void release();
    void publish();
    void receive();
    /// Whether a stretch, or 0 for none, comes before the `current` one.
    bool precedes(Stretch earlier) const;
    /// Whether, besides, what it wrote is sure to be visible.
    bool shows(Stretch earlier, bool is_local) const;
    /// Whether it is of the same warp, and any lanes of that have met since.
    bool precedes_in_lockstep(Stretch earlier) const;
    bool is_of_this_group(Stretch stretch) const { return actors_[stretch].group == actor_.group; }
    bool is_of_this_launch(Stretch stretch) const { return stretch >= launched_; }
    /// Whether its group makes any atomic.
    bool has_published(Stretch stretch) const {
        return groups_[actors_[stretch].group].published != 0;
    }

    WorkItem item_of(Stretch stretch) const;

private:
    struct Actor {
        unsigned group = 0;
        unsigned rank = 0;

        bool operator==(const Actor&) const = default;
    };

    /// All stretches below one of these times are known to the warp or the group.
    struct Times {
        Stretch met = 0;
        Stretch published = 0;
        Stretch received = 0;
    };

    struct WarpTimes : Times {
        Stretch some_met = 0;
        /// After a meeting of only some lanes: what each lane knows of each other.
        std::vector<std::array<Stretch, 64>> known;
    };

    struct GroupTimes : Times {
        WorkItem shape{};
        std::vector<WarpTimes> warps;
        std::optional<unsigned> next_fences{}; ///< Missing if the next barrier fences everything.
        Stretch local_fenced = 0;
        Stretch global_fenced = 0;
        Stretch released = 0;
        Stretch released_and_published = 0;
    };

    /// Ends the current stretch.
    Stretch tick();
    WarpTimes& running_warp();
    /// Given the times up to which the running group has met, and the other has published.
    bool precedes(Stretch earlier, Stretch met, Stretch published) const;

    std::vector<Actor> actors_; ///< By stretch.
    std::vector<GroupTimes> groups_;
    Actor actor_;
    Stretch current_ = 0;
    Stretch all_ordered_ = 1;
    Stretch launched_ = 1;
};

} // namespace ulpbench::engine
