#include "core/reference/work_group.h"

#include <boost/context/fiber.hpp>
#include <fmt/format.h>

#include <cstring>

namespace ulpbench {
namespace {

namespace context = boost::context;

/// Stacks a power of two apart would all compete for the same lines of the cache.
constexpr std::size_t stack_pitch = WorkItemStacks::stack_bytes + 320;

struct LentStack {
    std::byte* bottom;

    context::stack_context allocate() const {
        return {WorkItemStacks::stack_bytes, bottom + WorkItemStacks::stack_bytes};
    }
    void deallocate(context::stack_context& /*stack*/) const {}
};

std::size_t item_count(const wide::Thread& thread) {
    return thread.local_size[0] * thread.local_size[1] * thread.local_size[2];
}

void enter_item(wide::Thread& thread, unsigned rank) {
    const unsigned width = thread.local_size[0];
    const unsigned height = thread.local_size[1];
    thread.rank = rank;
    thread.local_id[0] = rank % width;
    thread.local_id[1] = rank / width % height;
    thread.local_id[2] = rank / width / height;
    thread.returned = false;
    ++thread.operations;
}

class WaitingGroup : public wide::Group {
public:
    WaitingGroup(wide::Thread& thread, const std::function<void()>& kernel, std::byte* stacks)
        : thread_(thread), items_(item_count(thread)) {
        thread.group = this;
        for (Item& item : items_) {
            item.fiber = {std::allocator_arg, LentStack{stacks}, [&](context::fiber&& scheduler) {
                              item.scheduler = std::move(scheduler);
                              run_item(item, kernel);
                              return std::move(item.scheduler);
                          }};
            stacks += stack_pitch;
        }
    }

    void run() {
        do {
            for (std::size_t first = 0; first < items_.size(); first += wide::warp_size) {
                run_warp(std::span(items_).subspan(
                    first, std::min<std::size_t>(wide::warp_size, items_.size() - first)));
            }
        } while (open_barrier());
    }

    int barrier(wide::Site site, bool vote) override {
        Item& item = items_[thread_.rank];
        item.site = site;
        item.vote = vote;
        wait(item, State::at_barrier);
        return votes_;
    }

    const wide::Meeting& meet(unsigned mask, int position, const wide::Offer& offer) override {
        Item& item = items_[thread_.rank];
        item.mask = mask;
        item.position = position;
        item.offer = &offer;
        wait(item, State::at_meeting);
        return meeting_;
    }

private:
    enum class State { ready, at_barrier, at_meeting, returned, finished };

    struct Item {
        context::fiber scheduler; ///< First, since unwinding `fiber` still needs it.
        context::fiber fiber;
        State state = State::ready;
        wide::Site site{};
        bool vote = false;
        unsigned mask = 0;
        int position = 0;
        const wide::Offer* offer = nullptr;
    };

    void run_item(Item& item, const std::function<void()>& kernel) {
        try {
            kernel();
        } catch (const wide::TooCostly&) {
            failure_ = std::current_exception();
        }
        item.state = thread_.returned ? State::returned : State::finished;
    }

    static void wait(Item& item, State state) {
        item.state = state;
        item.scheduler = std::move(item.scheduler).resume();
    }

    /// Until each of its lanes has ended or is at a barrier.
    void run_warp(std::span<Item> warp) {
        do {
            for (Item& item : warp) {
                if (item.state == State::ready) {
                    enter_item(thread_, static_cast<unsigned>(&item - items_.data()));
                    item.fiber = std::move(item.fiber).resume();
                }
                if (failure_) {
                    std::rethrow_exception(failure_);
                }
            }
        } while (open_meeting(warp));
    }

    /// Lets one set of lanes go on: those that are furthest behind, unless their mask names a
    /// lane that has other business first.
    bool open_meeting(std::span<Item> warp) {
        unsigned waiting = 0;
        for (unsigned lane = 0; lane < warp.size(); ++lane) {
            waiting |= static_cast<unsigned>(warp[lane].state == State::at_meeting) << lane;
        }
        unsigned chosen = 0;
        std::pair<bool, int> best;
        for (unsigned left = waiting; left != 0;) {
            const Item& item = warp[std::countr_zero(left)];
            const unsigned fellows = fellows_of(item, warp);
            const std::pair rank((item.mask & waiting & ~fellows) != 0, item.position);
            if (chosen == 0 || rank < best) {
                chosen = fellows;
                best = rank;
            }
            left &= ~fellows;
        }
        meeting_.present = chosen;
        for (unsigned left = chosen; left != 0; left &= left - 1) {
            const int lane = std::countr_zero(left);
            meeting_.offers[lane] = *warp[lane].offer;
            warp[lane].state = State::ready;
        }
        return chosen != 0;
    }

    static unsigned fellows_of(const Item& item, std::span<const Item> warp) {
        unsigned fellows = 0;
        for (unsigned lane = 0; lane < warp.size(); ++lane) {
            const Item& other = warp[lane];
            fellows |=
                static_cast<unsigned>(other.state == State::at_meeting && other.mask == item.mask &&
                                      other.position == item.position)
                << lane;
        }
        return fellows;
    }

    /// False once all have ended.
    bool open_barrier() {
        const auto first = std::ranges::find(items_, State::at_barrier, &Item::state);
        if (first == items_.end()) {
            return false;
        }
        const wide::Site site = first->site;
        std::size_t arrived = 0;
        std::size_t excused = 0;
        votes_ = 0;
        for (Item& item : items_) {
            excused += item.state == State::returned ? 1 : 0;
            if (item.state == State::at_barrier && item.site.line == site.line &&
                (item.site.file == site.file || std::strcmp(item.site.file, site.file) == 0)) {
                ++arrived;
                votes_ += item.vote ? 1 : 0;
                item.state = State::ready;
            }
        }
        if (arrived + excused != items_.size()) {
            throw Error(
                ErrorCode::unsupported,
                fmt::format("this barrier is divergent: only {} of the group's {} work-items "
                            "reach it, which on a device is undefined",
                            arrived, items_.size()),
                site.file, site.line);
        }
        return true;
    }

    wide::Thread& thread_;
    std::exception_ptr failure_;
    int votes_ = 0;
    wide::Meeting meeting_{};
    std::vector<Item> items_;
};

} // namespace

std::byte* WorkItemStacks::reserve(std::size_t items) {
    if (items > items_) {
        memory_ = std::make_unique_for_overwrite<std::byte[]>(items * stack_pitch);
        items_ = items;
    }
    return memory_.get();
}

std::size_t group_size(const Geometry& geometry) {
    return geometry.local[0] * geometry.local[1] * geometry.local[2];
}

std::size_t group_count(const Geometry& geometry) {
    return geometry.global[0] * geometry.global[1] * geometry.global[2] / group_size(geometry);
}

void enter_group(wide::Thread& thread, const Geometry& geometry, std::size_t group) {
    thread.dimensions = static_cast<unsigned>(geometry.dimensions);
    for (std::size_t axis = 0; axis < 3; ++axis) {
        thread.local_size[axis] = geometry.local.at(axis);
        thread.groups[axis] = geometry.global.at(axis) / geometry.local.at(axis);
        thread.group_id[axis] = group % thread.groups[axis];
        group /= thread.groups[axis];
    }
}

void run_independent_items(wide::Thread& thread, const std::function<void()>& kernel) {
    for (unsigned rank = 0; rank < item_count(thread); ++rank) {
        enter_item(thread, rank);
        kernel();
    }
}

void run_waiting_items(wide::Thread& thread, const std::function<void()>& kernel,
                       WorkItemStacks& stacks) {
    WaitingGroup(thread, kernel, stacks.reserve(item_count(thread))).run();
}

} // namespace ulpbench
