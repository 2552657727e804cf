// A call on the engine under watch. The first run goes as far as a budget allows, and each later
// one runs the same work-groups again, so that their results can be compared.
#pragma once

#include "core/reference/cost.h"
#include "core/reference/host_call.h"
#include "core/reference/sample.h"

namespace ulpbench {

struct Coverage {
    std::size_t groups_run = 0;
    std::size_t groups = 0; ///< Of all launches.
    bool is_whole = false;
    /// The last launch was reached, so what the outputs hold is final.
    bool gives_outputs = false;
    std::size_t launches_left = 0; ///< Of which nothing was run.
};

class WatchedCall {
public:
    /// Throws as HostCall does.
    WatchedCall(const Problem& problem, const Emulation& emulation, engine::Arithmetic arithmetic,
                engine::Watch watch, Operations budget);

    /// Returns why the engine refused to go on, if it did. The launches before the last may cost
    /// `detour` on top of the budget, if that is enough to get through them.
    std::optional<Error> run_first(const std::optional<Suspect>& suspect, Operations detour = 0);
    /// Returns whether it came to its end.
    bool run_again(engine::Variation variation = {});
    /// Takes another's first run for its own.
    void follow(const WatchedCall& other);

    const Call& call() const { return host_.call(); }
    engine::EmulatedProgram& program() { return host_.program(); }
    const Coverage& coverage() const { return coverage_; }

    /// The outputs, or all that can be written if the run stopped short of them.
    Arrays results();

    /// What a writable buffer holds at the start of each run.
    std::span<std::byte> first_bytes(std::size_t buffer) { return first_bytes_.at(buffer); }

private:
    struct Batch {
        std::size_t launch = 0;
        std::vector<std::size_t> groups;
    };

    void start(engine::Variation variation);
    double run_batch(const Batch& batch);
    double add_batch(std::size_t launch, std::vector<std::size_t> groups);
    void stretch_budget(Operations each);
    bool try_launch(std::size_t launch, const std::optional<Suspect>& suspect);

    HostCall host_;
    Operations budget_;
    Operations detour_ = 0;
    std::size_t last_groups_ = 0; ///< Those of the last launch.
    bool may_rely_on_zeros_;
    std::vector<std::vector<std::byte>> first_bytes_;
    std::vector<Batch> batches_;
    Coverage coverage_;
};

} // namespace ulpbench
