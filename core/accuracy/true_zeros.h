// Elements whose true value is 0, such as the off-diagonal of a matrix times its inverse.
#pragma once

#include "core/accuracy/scan.h"
#include "core/accuracy/tolerance.h"

namespace ulpbench {

/// A 0 has no last place to count an error in, and a reference that was computed has its own
/// rounding noise in place of it. Neither should swamp the figures of an output.
///
/// Noise cannot be told from a true value that is as small. So nothing is changed under a limit
/// that could tell them apart, and no verdict depends on this.
class TrueZeros {
public:
    /// `has_noise`: the reference was computed in binary128, or if `is_in_pairs`, in double-double.
    TrueZeros(const Tolerance& tolerance, ElementType type, Magnitudes magnitudes, bool has_noise,
              bool is_in_pairs);

    /// Takes noise for 0 where the output does not share it, and counts the error at a 0 in the
    /// ULPs of the mean magnitude.
    void settle(Differences& block) const;

private:
    bool is_noise(const Difference& difference) const;

    double ulp_ = 0; ///< Of the mean magnitude. 0: the blocks stay as they are.
    double least_noise_ = 0;
    double most_noise_ = 0;
    double least_normal_;
};

} // namespace ulpbench
