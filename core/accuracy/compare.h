// Measures an output against its reference and judges it. Pure functions, on all cores.
#pragma once

#include "core/results/point.h"

#include <functional>

namespace ulpbench {

/// The arrays are borrowed. All but a sampled `reference` have the output's element count.
struct Comparison {
    std::string name;
    const Array* output = nullptr;
    const Array* reference = nullptr;                  ///< Of any type, usually f128.
    const std::vector<std::size_t>* indices = nullptr; ///< If the reference is a sample.
    std::string reference_label; ///< For messages: "the widened source of 'tiled'".
    bool is_expected = false;    ///< The user gave the reference's values.
    bool is_in_pairs = false;    ///< It was computed in double-double.
    Limits limits;
    const Array* initial = nullptr; ///< What the output held before, if it has contents.
    /// Whether the kernel is handed an infinity that it may pass on, as a mask does. It is asked
    /// only if the output holds one.
    std::function<bool()> is_given_infinity;
    const Array* witness =
        nullptr; ///< Holds the elements outside the sample, at the default limit.
    std::string witness_label;
    const Array* f64_output = nullptr;
    Named<const Array*> inputs; ///< For the worst elements and the profiles.
    bool with_plots = true;     ///< False: only what the verdict and the main figures need.
};

struct Verdict {
    bool passed = true;
    std::string message;  ///< If it failed: which element, both values, and the limit.
    ErrorMetrics metrics; ///< `failed` also counts what the witness caught.
    /// new_nan, overflow, not_finite, all_zero, outliers, flushed_subnormal, small_values_lost.
    std::vector<Finding> findings;
};

Verdict compare_output(const Comparison& comparison);

/// `initial` is as in a `Comparison`.
VersusF64 compare_with_f64(const Array& output, const Array& f64_output,
                           const Array* initial = nullptr);

/// The error of `value` in units in the last place of `type`, as OpenCL's conformance suite
/// defines it. 0 where NaN or infinity match, and infinite where they do not.
double ulp_error(Wide value, Wide reference, ElementType type);

} // namespace ulpbench
