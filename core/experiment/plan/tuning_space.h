// The combinations of a kernel's `tune` values, and which of them meet its `where` conditions.
#pragma once

#include "core/experiment/experiment.h"

#include <list>

namespace ulpbench {

/// Before `where` is applied.
constexpr std::size_t max_combinations = 10'000'000;

/// Combinations are numbered from 0, with the last name's value changing fastest.
class TuningSpace {
public:
    /// `variables` are what the kernel's formulas can use. The form must outlive the space.
    TuningSpace(const KernelForm& form, Variables variables);

    std::size_t size() const { return size_; }
    Params values(std::size_t combination) const;
    /// Nothing unless `values` gives each name, and no other, one of its listed values.
    std::optional<std::size_t> combination_of(const Params& values) const;

    bool allows(std::size_t combination);
    std::vector<std::size_t> allowed();

    /// What a run uses before any tuning: the values in `defines`, and for the other names the
    /// first that meet the conditions. Throws `experiment` if none do.
    Params untuned();

private:
    /// A condition, or a define that a condition may use.
    struct Rule {
        Rule(const Formula& source, Variables& variables);

        CompiledFormula formula;
        std::vector<std::pair<double*, const double*>> inputs;
        double* result = nullptr; ///< Null for a condition.
    };

    bool holds_for(const Params& values);

    const KernelForm& form_;
    Variables variables_;
    std::list<Rule> rules_;
    std::size_t size_ = 1;
};

/// Whether a name in `tune` sizes launches and cannot reach the compiler. It then needs no define,
/// and candidates that differ only in such names share one build.
bool only_shapes_launches(const KernelForm& form, const std::string& name);

} // namespace ulpbench
