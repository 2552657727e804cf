// A widened kernel compiled for the host, to be run a few work-groups or elements at a time.
#pragma once

#include "core/backends/host/host_code.h"
#include "core/reference/cost.h"
#include "core/reference/widening/widen.h"
#include "core/reference/work_group.h"

#include <atomic>
#include <mutex>

namespace ulpbench {

/// A list of work-groups or elements that need not be held in memory.
struct Positions {
    std::size_t count = 0;
    std::function<std::size_t(std::size_t)> at = std::identity();
};

Positions listed(const std::vector<std::size_t>& positions);

/// Whatever runs the kernel throws wide::TooCostly once `most_operations` are spent in all.
class WideProgram : public Program {
public:
    /// Throws BuildError, or `unsupported` if a value would pass through a narrower type.
    WideProgram(const Call& call, const WidenedSource& source);

    std::vector<Parameter> parameters(std::size_t entry) override;
    void set_constant(const std::string& symbol, std::span<const std::byte> bytes) override;
    Elapsed run(const std::vector<BoundLaunch>& launches, std::size_t repeats) override;
    BuildReport report(bool with_assembly) override;

    /// Returns what one group cost on average. `each` is a guess of that, for sharing the work.
    Operations run_groups(const BoundLaunch& launch, const Positions& groups, Operations each);

    /// Likewise calls a function whose first argument is an index, and keeps what it returns.
    Operations evaluate(const BoundLaunch& launch, const Positions& indices, Operations each,
                        std::span<Wide> results);

    Operations spent() const { return static_cast<Operations>(spent_.load()); }

private:
    using Share = std::function<void(wide::Thread&, std::size_t first, std::size_t last)>;

    Operations on_all_cores(std::size_t count, Operations each, const Share& share);
    WorkItemStacks borrow_stacks();

    const Call& call_;
    const WidenedSource& source_;
    HostCode code_;
    std::atomic<std::size_t> spent_ = 0;
    std::mutex mutex_;
    std::vector<WorkItemStacks> idle_stacks_;
};

} // namespace ulpbench
