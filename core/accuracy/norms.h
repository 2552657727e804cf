// The figures that describe an output as a whole: absolute and scaled error, and digits.
#pragma once

#include "core/accuracy/scan.h"

#include <map>

namespace ulpbench {

/// The decimal digits that the type can hold.
double most_digits(ElementType type);

/// Over the finite pairs. Where there are only non-finite mismatches, the errors are infinite.
class ErrorNorms {
public:
    explicit ErrorNorms(double largest_magnitude);

    void add(std::size_t first, const Differences& differences);
    void merge(const ErrorNorms& other);

    double max_abs() const;
    /// Leaves out references of 0.
    double max_rel() const;
    double scaled() const;
    /// From 0 to what the type can hold. Missing beside a mismatch that involves NaN or infinity,
    /// and if every finite pair is 0 on both sides.
    std::optional<double> digits(ElementType type) const;

private:
    struct Squares {
        double error = 0;
        double reference = 0;
    };

    bool only_mismatches() const { return has_mismatch_ && !has_finite_; }

    double largest_magnitude_;
    double scale_; ///< Brings the references near 1, so that their squares stay in range.
    double max_abs_ = 0;
    double max_rel_ = 0;
    bool has_finite_ = false;
    bool has_mismatch_ = false;
    std::map<std::size_t, Squares> squares_; ///< By chunk, to be added in a fixed order.
};

} // namespace ulpbench
