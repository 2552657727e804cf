// The error that each element is allowed: the user's limits, or the default of its type.
#pragma once

#include "core/accuracy/differences.h"
#include "core/results/output_errors.h"

namespace ulpbench {

/// The default tolerance of a floating type is 2 to this power.
int default_tolerance_exponent(ElementType type);

/// 0 for an integer type.
double least_normal(ElementType type);

/// Whether `min_digits` is the only limit, so that no single element has one.
bool limits_only_digits(const Limits& limits);

class Tolerance {
public:
    /// `mean_magnitude` is the mean of the reference's absolute values.
    Tolerance(const Limits& limits, ElementType type, double mean_magnitude);

    bool allows(const Difference& difference) const {
        return difference.pairing < Pairing::new_nan && difference.ulp <= max_ulp_ &&
               difference.error <= allowed_error(difference.magnitude);
    }

    bool allows_all(const Differences& differences) const;

    /// The tighter of the limits, in the ULPs of an element with this finite reference.
    double allowed_ulp(Wide reference) const;

    /// The error over the limit that it passes most: above 1 for an element that fails.
    double excess(const Difference& difference) const;

    /// The limit that the element broke: "max_ulp is 2".
    std::string describe(const Difference& difference) const;

private:
    double allowed_error(double magnitude) const {
        return relative_ * (magnitude < floor_ ? floor_ : magnitude) + absolute_;
    }

    ElementType type_;
    bool is_default_;
    double max_ulp_;
    double relative_ = 0;
    double floor_ = 0;
    double absolute_ = 0;
};

} // namespace ulpbench
