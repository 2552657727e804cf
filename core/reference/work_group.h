// Runs the work-items of a group on one thread of the host, taking turns where they wait.
#pragma once

#include "core/experiment/plan/call.h"
#include "resources/preludes/wide/runtime.h"

#include <functional>

namespace ulpbench {

/// What one work-item may put on its stack, in a kernel that waits.
constexpr std::size_t work_item_frame_bytes = std::size_t{96} << 10;

/// Stacks for work-items that wait. Only the pages that they touch take memory.
class WorkItemStacks {
public:
    static constexpr std::size_t stack_bytes = work_item_frame_bytes + (std::size_t{32} << 10);

    /// Valid until the next call.
    std::byte* reserve(std::size_t items);

private:
    std::unique_ptr<std::byte[]> memory_;
    std::size_t items_ = 0;
};

/// Puts `thread` in the group of that number, x fastest.
void enter_group(wide::Thread& thread, const Geometry& geometry, std::size_t group);

std::size_t group_count(const Geometry& geometry);
std::size_t group_size(const Geometry& geometry);

/// Runs each work-item of the thread's group to its end, one after another.
void run_independent_items(wide::Thread& thread, const std::function<void()>& kernel);

/// Gives each a fiber. Throws `unsupported`, with the line, for a barrier that only some reach.
void run_waiting_items(wide::Thread& thread, const std::function<void()>& kernel,
                       WorkItemStacks& stacks);

} // namespace ulpbench
