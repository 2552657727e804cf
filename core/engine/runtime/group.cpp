#include "core/engine/runtime/group.h"

#include "core/base/error.h"
#include "core/engine/monitor/kernel_monitor.h"

#include <fmt/format.h>

#include <limits>
#include <utility>

namespace ulpbench::engine {
namespace {

// Boost's own fibers would unwind a kernel that is abandoned, and kernels have no unwind tables.
using boost::context::detail::jump_fcontext;
using boost::context::detail::make_fcontext;

/// A kernel that reads a little past its local memory must not meet the exchange slots.
std::size_t padded_local_bytes(const WorkItem& shape) {
    return (shape.local_bytes / 4096 + 8) * std::size_t{4096};
}

/// Makes the thread run a group, and afterwards the one that it ran before, if any.
class Entered {
public:
    explicit Entered(Group* group)
        : thread_(this_thread()), group_(std::exchange(thread_.group, group)), item_(thread_.item) {
    }
    Entered(const Entered&) = delete;
    Entered& operator=(const Entered&) = delete;
    ~Entered() {
        thread_.group = group_;
        thread_.item = item_;
    }

private:
    Thread& thread_;
    Group* group_;
    const WorkItem* item_;
};

} // namespace

void set_rank(WorkItem& item, unsigned rank) {
    item.rank = rank;
    item.lane = rank % item.warp_size;
    for (int axis = 0; axis < 3; ++axis) {
        item.local_id[axis] = rank % item.local_size[axis];
        rank /= item.local_size[axis];
    }
}

void set_group(WorkItem& item, std::size_t number) {
    for (int axis = 0; axis < 3; ++axis) {
        item.group_id[axis] = number % item.groups[axis];
        number /= item.groups[axis];
    }
}

Thread& this_thread() {
    thread_local Thread thread;
    return thread;
}

Group::Group(Context& context, const WorkItem& shape, bool items_wait, std::function<void()> kernel)
    : context_(context), kernel_(std::move(kernel)), items_wait_(items_wait),
      // Stacks a power of two apart would all compete for the same lines of the cache.
      stack_pitch_(context.stack_bytes + 320), fibers_(items_wait ? shape.items : 1) {
    const std::size_t local_bytes = padded_local_bytes(shape);
    stacks_ = context.stacks.borrow(fibers_.size() * stack_pitch_);
    memory_ = context.stacks.borrow(local_bytes + (shape.items + 64) * sizeof(Exchange));
    for (std::size_t rank = 0; rank < fibers_.size(); ++rank) {
        WorkItem& item = fibers_[rank].item = shape;
        item.warp_size = context.warp_size;
        item.local_memory = reinterpret_cast<char*>(memory_.get());
        item.exchange = reinterpret_cast<Exchange*>(memory_.get() + local_bytes);
        item.stacks = reinterpret_cast<char*>(stacks_.get());
        item.stack_bytes = fibers_.size() * stack_pitch_;
        set_rank(item, rank);
    }
}

void Group::start(std::size_t number) {
    WorkItem& first = fibers_[0].item;
    std::memset(first.local_memory, 0, first.local_bytes);
    if (context_.shadow) {
        context_.shadow->clear(first.local_memory, first.local_bytes);
    }
    set_group(first, number);
    arrivals_ = {};
    std::byte* top = stacks_.get();
    for (Fiber& fiber : fibers_) {
        std::memmove(fiber.item.group_id, first.group_id, sizeof first.group_id);
        fiber.state = State::ready;
        fiber.place = make_fcontext(top += stack_pitch_, stack_pitch_, begin);
    }
    if (KernelMonitor* const monitor = context_.monitor) {
        monitor->memory.make_fresh(first.local_memory, first.local_bytes);
        watched_number_ = monitor->memory.order().start_group(first, watched_number_);
    }
}

void Group::begin(boost::context::detail::transfer_t from) {
    Group& group = *static_cast<Group*>(from.data);
    group.scheduler_ = from.fctx;
    try {
        group.items_wait_ ? group.kernel_() : group.run_every_item(group.running_->item);
    } catch (...) {
        group.failure_ =
            std::make_exception_ptr(Error(ErrorCode::unsupported, "it throws an exception"));
    }
    group.wait(State::ended, 0);
}

void Group::run_every_item(WorkItem& item) const {
    unsigned* const id = item.local_id;
    item.rank = 0;
    for (id[2] = 0; id[2] < item.local_size[2]; ++id[2]) {
        for (id[1] = 0; id[1] < item.local_size[1]; ++id[1]) {
            for (id[0] = 0; id[0] < item.local_size[0]; ++id[0], ++item.rank) {
                item.lane = item.rank & (item.warp_size - 1);
                kernel_();
            }
        }
    }
}

bool Group::run() {
    const Entered entered(this);
    release(State::grid_barrier);
    for (bool moved = true; moved;) {
        moved = false;
        // One step for each warp in turn, since one may be spinning until another has written.
        for (std::size_t first = 0; first < fibers_.size(); first += context_.warp_size) {
            const auto warp = std::span(fibers_).subspan(
                first, std::min<std::size_t>(context_.warp_size, fibers_.size() - first));
            moved = resume_ready(warp) || moved;
            moved = open_meeting(warp) || moved;
        }
        moved = release(State::yielded) || moved || open_barrier();
    }
    bool ended = true;
    for (const Fiber& fiber : fibers_) {
        if (fiber.state != State::ended && fiber.state != State::grid_barrier) {
            refuse(fiber.site, "the work-items that wait here wait for others that never come");
        }
        ended = ended && fiber.state == State::ended;
    }
    return ended;
}

bool Group::resume_ready(std::span<Fiber> fibers) {
    Thread& thread = this_thread();
    bool any = false;
    for (Fiber& fiber : fibers) {
        if (fiber.state == State::ready) {
            any = true;
            running_ = &fiber;
            thread.item = &fiber.item;
            fiber.place = jump_fcontext(fiber.place, this).fctx;
            if (failure_) {
                std::rethrow_exception(std::exchange(failure_, nullptr));
            }
        }
    }
    return any;
}

void Group::wait(State state, int site) {
    running_->state = state;
    running_->site = site;
    scheduler_ = jump_fcontext(scheduler_, nullptr).fctx;
}

bool Group::release(State state) {
    bool any = false;
    for (Fiber& fiber : fibers_) {
        if (fiber.state == state) {
            fiber.state = State::ready;
            any = true;
        }
    }
    return any;
}

/// Lets one set of lanes go on: of those that have all the lanes they wait for, the one that is
/// furthest behind. A lane that has gone on to a barrier will not come, and is not waited for.
bool Group::open_meeting(std::span<Fiber> warp) const {
    LaneMask waiting = 0;
    LaneMask coming = 0;
    int earliest_yield = std::numeric_limits<int>::max();
    for (std::size_t lane = 0; lane < warp.size(); ++lane) {
        const State state = warp[lane].state;
        waiting |= LaneMask{state == State::meeting} << lane;
        coming |= LaneMask{state == State::ready || state == State::yielded} << lane;
        if (state == State::yielded) {
            earliest_yield = std::min(earliest_yield, warp[lane].site);
        }
    }
    LaneMask chosen = 0;
    std::pair<bool, int> best;
    for (LaneMask left = waiting; left != 0;) {
        Fiber& first = warp[std::countr_zero(left)];
        LaneMask fellows = 0;
        for (LaneMask others = left; others != 0; others &= others - 1) {
            const Fiber& other = warp[std::countr_zero(others)];
            if (other.mask == first.mask && (first.mask != 0 || other.site == first.site)) {
                fellows |= others & -others;
            }
        }
        left &= ~fellows;
        // A lane that yielded further back may be about to come, or be spinning until these go on.
        if (first.mask == 0 && earliest_yield < first.site && first.patience-- > 0) {
            continue;
        }
        const std::pair rank((first.mask & waiting & ~fellows) != 0, first.site);
        if ((first.mask & coming) == 0 && !(rank.first && coming != 0) &&
            (chosen == 0 || rank < best)) {
            chosen = fellows;
            best = rank;
        }
    }
    for (LaneMask left = chosen; left != 0; left &= left - 1) {
        Fiber& fiber = warp[std::countr_zero(left)];
        fiber.mask = chosen;
        fiber.state = State::ready;
    }
    if (chosen != 0 && context_.monitor != nullptr) {
        context_.monitor->memory.order().meet(watched_number_,
                                              warp[0].item.rank / context_.warp_size, chosen);
    }
    return chosen != 0;
}

bool Group::open_barrier() {
    const auto first = std::ranges::find(fibers_, State::barrier, &Fiber::state);
    if (first == fibers_.end()) {
        return false;
    }
    const Site& site = context_.sites[first->site];
    std::size_t arrived = 0;
    std::size_t excused = 0;
    for (const Fiber& fiber : fibers_) {
        const Site& other = context_.sites[fiber.site];
        arrived += fiber.state == State::barrier && other.line == site.line ? 1 : 0;
        excused += fiber.state == State::ended && context_.barriers_excuse_ended ? 1 : 0;
    }
    if (arrived + excused != fibers_.size()) {
        refuse(first->site,
               fmt::format("this barrier is divergent: only {} of the group's {} work-items reach "
                           "it, which on a device is undefined",
                           arrived, fibers_.size()));
    }
    note_barrier();
    return release(State::barrier);
}

void Group::note_barrier() const {
    if (context_.monitor != nullptr) {
        context_.monitor->memory.order().pass_barrier(watched_number_);
    }
}

void Group::refuse(int site, const std::string& reason) const {
    if (context_.monitor != nullptr) {
        context_.monitor->log.add(FaultKind::divergent_barrier, site, [&] { return reason; });
    }
    const Site& place = context_.sites[site];
    throw Error(ErrorCode::unsupported, reason, place.file, place.line);
}

void Group::barrier(int site) {
    wait(State::barrier, site);
}

void Group::counted_barrier(unsigned number, unsigned count, bool waits, int site) {
    number %= arrivals_.size();
    if (++arrivals_.at(number) < count) {
        if (waits) {
            running_->mask = number;
            wait(State::counted_barrier, site);
        }
        return;
    }
    arrivals_.at(number) = 0;
    note_barrier();
    for (Fiber& fiber : fibers_) {
        if (fiber.state == State::counted_barrier && fiber.mask == number) {
            fiber.state = State::ready;
        }
    }
}

void Group::grid_barrier(int site) {
    wait(State::grid_barrier, site);
}

LaneMask Group::meet(LaneMask mask, int site) {
    Fiber& fiber = *running_;
    if (context_.monitor != nullptr && mask != 0 && (mask >> fiber.item.lane & 1) == 0) {
        FaultLog& log = context_.monitor->log;
        const auto describe = [&] {
            return fmt::format("{} gives the mask {:#x}, which leaves out its own lane", log.who(),
                               mask);
        };
        log.add(FaultKind::inactive_lane, site, describe,
                "Name every lane that makes the call in the mask.");
        log.prove(FaultKind::inactive_lane, site);
    }
    fiber.mask = mask;
    fiber.patience = 16;
    wait(State::meeting, site);
    return fiber.mask;
}

void Group::yield(int site) {
    // It waits for another work-item, in some way that the monitor cannot follow.
    const auto synchronise = [&] {
        if (context_.monitor != nullptr) {
            context_.monitor->memory.synchronise();
        }
    };
    synchronise();
    wait(State::yielded, site);
    synchronise();
}

void Group::fail(std::exception_ptr failure) {
    failure_ = std::exchange(failure, nullptr);
    wait(State::ended, 0);
    std::terminate();
}

} // namespace ulpbench::engine
