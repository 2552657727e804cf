// An experiment at one set of parameter values: its sizes and its data.
#pragma once

#include "core/experiment/experiment.h"

namespace ulpbench {

class Problem {
public:
    /// The experiment must outlive it.
    Problem(const Experiment& experiment, Params params);

    const Experiment& experiment() const { return *experiment_; }
    const Params& params() const { return params_; }

    /// Throws `experiment` for any formula or stored array that does not fit these values.
    void check() const;

    /// What formulas can use: the parameters, the extents of files, and `real_bytes`.
    Variables variables(ElementType real) const;

    Shape shape(const Data& data, ElementType real) const;

    /// `[work] flops` and `bytes` of one call.
    std::optional<double> flops(ElementType real) const;
    std::optional<double> bytes(ElementType real) const;

    /// The very values that a kernel gets at this precision: defined in f64, then rounded.
    Array contents(const Data& data, Precision precision) const;

    /// Text that is the same only if `contents` is, without making them: for cache keys.
    std::string contents_key(const Data& data, Precision precision) const;

    /// Gives data the values that its set-up step wrote.
    void provide(const std::string& name, Array values);

private:
    const Experiment* experiment_;
    Params params_;
    std::map<std::string, std::pair<Array, std::string>> provided_; ///< With their hashes.
};

} // namespace ulpbench
