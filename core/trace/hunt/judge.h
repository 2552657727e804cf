// Runs a kernel on the engine with other inputs, and decides whether a failure is its own fault.
#pragma once

#include "core/trace/hunt/recipes.h"
#include "core/trace/traced_call.h"

namespace ulpbench {

enum class InputVerdict {
    holds,
    breaks,
    // The rest miss the limit, or might, for a reason that no code can help.
    undefined,       ///< Exact arithmetic gives NaN or infinity too, or never ends.
    out_of_range,    ///< The true results are at or past the ends of their type's range.
    ill_conditioned, ///< Rounding the inputs moves the results nearly as far.
    vanishing,       ///< The results are tiny, and their errors small beside the inputs.
};

struct InputOutcome {
    InputVerdict verdict = InputVerdict::holds;
    double nearness = 0; ///< To failing, in digits lost or in what an operation made: 1 is there.
    engine::Extremes extremes;
};

class InputJudge {
public:
    /// `experiment` is that of the call. Its inputs are changed for each case.
    InputJudge(Experiment& experiment, TracedCall& call);

    /// `largest_input` is the largest magnitude that the case gives to one.
    InputOutcome judge(const InputCase& tried, double largest_input);

private:
    void load(const InputCase& tried);
    InputVerdict judge_output(std::size_t number, const TracedValues& written,
                              const TracedValues& exact, double largest_input);

    Experiment& experiment_;
    std::vector<Data> given_;
    TracedCall& call_;
    std::vector<double> usual_sizes_; ///< Of each output, on the given data.
};

} // namespace ulpbench
