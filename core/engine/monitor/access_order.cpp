#include "core/engine/monitor/access_order.h"

#include "core/engine/runtime/group.h"

#include <bit>

namespace ulpbench::engine {

void AccessOrder::start() {
    // Numbers go on from the last run, whose marks are still beside the memory.
    actors_.resize(std::max<std::size_t>(actors_.size(), 1));
    groups_.resize(std::max<std::size_t>(groups_.size(), 1));
    end_launch();
}

Stretch AccessOrder::tick() {
    current_ = 0;
    return static_cast<Stretch>(actors_.size());
}

void AccessOrder::order_all() {
    all_ordered_ = tick();
}

void AccessOrder::end_launch() {
    order_all();
    launched_ = all_ordered_;
}

unsigned AccessOrder::start_group(const WorkItem& item, unsigned replaced) {
    std::vector<WarpTimes> warps = std::exchange(groups_[replaced].warps, {});
    warps.assign((item.items + item.warp_size - 1) / item.warp_size, {});
    groups_.push_back({{}, item, std::move(warps)});
    return static_cast<unsigned>(groups_.size() - 1);
}

void AccessOrder::pass_barrier(unsigned group) {
    GroupTimes& times = groups_[group];
    times.met = tick();
    const unsigned spaces = std::exchange(times.next_fences, {}).value_or(~0U);
    times.local_fenced = (spaces & local_fence) != 0 ? times.met : times.local_fenced;
    times.global_fenced = (spaces & global_fence) != 0 ? times.met : times.global_fenced;
}

void AccessOrder::meet(unsigned group, unsigned warp, LaneMask lanes) {
    const WorkItem& shape = groups_[group].shape;
    WarpTimes& times = groups_[group].warps[warp];
    const unsigned size = std::min(shape.warp_size, shape.items - warp * shape.warp_size);
    const Stretch now = tick();
    times.some_met = now;
    if (static_cast<unsigned>(std::popcount(lanes)) == size) {
        times.met = now;
        return;
    }
    times.known.resize(size);
    std::array<Stretch, 64> shared{};
    for (LaneMask left = lanes; left != 0; left &= left - 1) {
        const int lane = std::countr_zero(left);
        for (unsigned other = 0; other < size; ++other) {
            shared[other] = std::max(shared[other], times.known[lane][other]);
        }
        shared[lane] = now;
    }
    for (LaneMask left = lanes; left != 0; left &= left - 1) {
        times.known[std::countr_zero(left)] = shared;
    }
}

Stretch AccessOrder::current() {
    const Thread& thread = this_thread();
    const Actor running{thread.group->watched_number(), thread.item->rank};
    if (current_ == 0 || running != actor_) {
        current_ = static_cast<Stretch>(actors_.size());
        actors_.push_back(actor_ = running);
    }
    return current_;
}

AccessOrder::WarpTimes& AccessOrder::running_warp() {
    current();
    GroupTimes& group = groups_[actor_.group];
    return group.warps[actor_.rank / group.shape.warp_size];
}

void AccessOrder::fence(unsigned spaces) {
    std::optional<unsigned>& fences = groups_[this_thread().group->watched_number()].next_fences;
    fences = fences.value_or(0) | spaces;
}

void AccessOrder::release() {
    groups_[this_thread().group->watched_number()].released = tick();
}

void AccessOrder::publish() {
    WarpTimes& warp = running_warp();
    GroupTimes& group = groups_[actor_.group];
    warp.published = group.published = tick();
    group.released_and_published = group.released;
}

void AccessOrder::receive() {
    WarpTimes& warp = running_warp();
    warp.received = groups_[actor_.group].received = tick();
}

bool AccessOrder::precedes(Stretch earlier) const {
    return earlier < all_ordered_ || earlier == current_ ||
           precedes(earlier, groups_[actor_.group].met, groups_[actors_[earlier].group].published);
}

bool AccessOrder::shows(Stretch earlier, bool is_local) const {
    const GroupTimes& group = groups_[actor_.group];
    return earlier < all_ordered_ || earlier == current_ ||
           precedes(earlier, is_local ? group.local_fenced : group.global_fenced,
                    groups_[actors_[earlier].group].released_and_published);
}

bool AccessOrder::precedes(Stretch earlier, Stretch met, Stretch published) const {
    const Actor other = actors_[earlier];
    const GroupTimes& group = groups_[actor_.group];
    if (other.group != actor_.group) {
        return earlier < published && earlier < group.received;
    }
    if (earlier < met || other.rank == actor_.rank) {
        return true;
    }
    const unsigned lanes = group.shape.warp_size;
    const WarpTimes& own = group.warps[actor_.rank / lanes];
    const WarpTimes& theirs = group.warps[other.rank / lanes];
    if (earlier < theirs.published && earlier < own.received) {
        return true;
    }
    return &own == &theirs &&
           (earlier < own.met ||
            (!own.known.empty() && earlier < own.known[actor_.rank % lanes][other.rank % lanes]));
}

bool AccessOrder::precedes_in_lockstep(Stretch earlier) const {
    const Actor other = actors_[earlier];
    const GroupTimes& group = groups_[actor_.group];
    const unsigned warp = actor_.rank / group.shape.warp_size;
    return other.group == actor_.group && other.rank / group.shape.warp_size == warp &&
           earlier < group.warps[warp].some_met;
}

WorkItem AccessOrder::item_of(Stretch stretch) const {
    WorkItem item = groups_[actors_[stretch].group].shape;
    set_rank(item, actors_[stretch].rank);
    return item;
}

} // namespace ulpbench::engine
