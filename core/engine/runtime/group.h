// Runs one work-group on one thread of the host. Its work-items are fibers that take turns, and
// change over only where one has to wait, so every run has the same order.
#pragma once

#include "core/engine/runtime/context.h"
#include "core/engine/runtime/thread.h"

#include <boost/context/detail/fcontext.hpp>

#include <exception>
#include <functional>

namespace ulpbench::engine {

/// Also sets the lane and the local id.
void set_rank(WorkItem& item, unsigned rank);
/// `number` counts the groups of the launch, x fastest.
void set_group(WorkItem& item, std::size_t number);

class Group {
public:
    /// `shape` has the launch's sizes. If the work-items never wait, they share one fiber.
    Group(Context& context, const WorkItem& shape, bool items_wait, std::function<void()> kernel);
    Group(const Group&) = delete;
    Group& operator=(const Group&) = delete;

    /// Makes this the group with that number in the launch, x fastest, and at its beginning.
    void start(std::size_t number);

    /// Returns true at the end, and false when all wait for the rest of the launch; the next call
    /// then lets them go on. Throws what a work-item failed with, or `unsupported` if they cannot
    /// go on.
    bool run();

    // For the work-item that is running. See resources/engine/primitives.h.
    void barrier(int site);
    void counted_barrier(unsigned number, unsigned count, bool waits, int site);
    void grid_barrier(int site);
    LaneMask meet(LaneMask mask, int site);
    void yield(int site);
    /// Leaves the kernel without unwinding it.
    [[noreturn]] void fail(std::exception_ptr failure);

    Context& context() const { return context_; }
    /// What the monitor knows it by.
    unsigned watched_number() const { return watched_number_; }

private:
    enum class State { ready, yielded, meeting, barrier, counted_barrier, grid_barrier, ended };

    struct Fiber {
        WorkItem item;
        boost::context::detail::fcontext_t place = nullptr;
        State state = State::ready;
        int site = 0;
        LaneMask mask = 0; ///< What it asked for and then who came, or its barrier's number.
        int patience = 0;  ///< Rounds that it still waits, in lockstep, for lanes that yield.
    };

    static void begin(boost::context::detail::transfer_t from);
    void run_every_item(WorkItem& item) const;
    void wait(State state, int site);
    bool resume_ready(std::span<Fiber> fibers);
    bool open_meeting(std::span<Fiber> warp) const;
    bool open_barrier();
    bool release(State state);
    void note_barrier() const;
    [[noreturn]] void refuse(int site, const std::string& reason) const;

    Context& context_;
    std::function<void()> kernel_;
    bool items_wait_;
    std::size_t stack_pitch_;
    std::shared_ptr<std::byte> stacks_;
    std::shared_ptr<std::byte> memory_; ///< Local memory, and then the exchange slots.
    std::vector<Fiber> fibers_;
    std::array<unsigned, 16> arrivals_{};
    Fiber* running_ = nullptr;
    boost::context::detail::fcontext_t scheduler_ = nullptr;
    std::exception_ptr failure_;
    unsigned watched_number_ = 0;
};

} // namespace ulpbench::engine
