// A call on the engine that is run many times over, each time with other lines rounding. Where the
// whole would cost too much, every run takes the same sample of work-groups.
#pragma once

#include "core/reference/cost.h"
#include "core/reference/host_call.h"
#include "core/reference/sample.h"

namespace ulpbench {

struct TraceBudget {
    Operations all_runs = 0; ///< A run for each line, and a few more.
    double slack = 3;        ///< A call that cannot be sampled may cost this many times more.
};

/// A call that costs too much to trace.
struct Unaffordable {
    double most_elements = 0; ///< A guess at what would do, from the length of the code.
};

struct SampledOutput {
    const Data* data = nullptr;
    ElementType type = ElementType::f32;
    Shape shape;
    std::vector<std::size_t> indices; ///< Ascending.
};

/// For each sampled output, its elements in f128. Empty if the run did not come to its end.
using TracedValues = std::vector<Array>;

class TracedCall {
public:
    /// Throws as HostCall does, and Unaffordable.
    TracedCall(const Problem& problem, const Emulation& emulation, const TraceBudget& budget,
               const std::optional<Suspect>& suspect = {});

    const Problem& problem() const { return host_.problem(); }
    const Call& call() const { return host_.call(); }
    engine::Tracer& tracer() { return host_.program().tracer(); }
    const std::vector<SampledOutput>& outputs() const { return outputs_; }

    /// Of all the call's work-groups.
    Operations whole_cost() const { return whole_cost_; }

    TracedValues run(const engine::Roundings& roundings);
    /// Exact, for `Tracer::extremes`.
    TracedValues run_observed();
    /// Exact, with each input off by a typical rounding error.
    TracedValues run_jittered(std::uint64_t seed);

    /// Takes the problem's contents anew.
    void reload();

    /// The first element that is asked for need not be in the sample. No `run` may follow. Missing
    /// as for `Tracer::history`, or if the element's group was not found within the budget.
    std::optional<std::vector<engine::Step>> history(const SampledOutput& output, std::size_t index,
                                                     bool fuses);

private:
    struct Page {
        std::size_t buffer = 0;
        std::size_t offset = 0;
        std::vector<std::byte> bytes;
    };

    Operations affordable_run();
    void choose_groups(const std::optional<Suspect>& suspect);
    void choose_elements(const std::optional<Suspect>& suspect);
    void run_groups(const std::vector<std::size_t>& groups);
    void run_launches();
    void start_anew();
    void restore();
    TracedValues finish_run();

    HostCall host_;
    TraceBudget budget_;
    bool goes_by_groups_; ///< It is one launch of independent groups.
    std::vector<std::size_t> groups_;
    Operations group_cost_ = 0;
    Operations whole_cost_ = 0;
    std::vector<Page> written_pages_; ///< As they are at the start.
    std::vector<SampledOutput> outputs_;
};

/// The relative error of one output in the 2-norm, over the elements whose true value is finite.
double relative_error(const Array& values, const Array& exact);
/// The largest among the outputs. Infinite for a run that did not end.
double relative_error(const TracedValues& values, const TracedValues& exact);

} // namespace ulpbench
