// The functions of OpenCL C and CUDA that C's library lacks, good to about 30 digits.
#pragma once

#include "core/arrays/types.h"

namespace ulpbench::engine {

Wide sin_pi(Wide x);
Wide cos_pi(Wide x);
Wide tan_pi(Wide x);
/// `pow` for bases that are not negative, and NaN where its limits differ.
Wide power_of_positive(Wide x, Wide y);
Wide nth_root(Wide x, Wide n);
/// The low 30 bits of the quotient that `remainder` rounds to, with its sign.
Wide remainder_quotient(Wide x, Wide y);
Wide inverse_erf(Wide y);
Wide inverse_erfc(Wide y);
/// exp(x^2) erfc(x).
Wide scaled_erfc(Wide x);
/// The modified Bessel function of the first kind, of order 0 or 1.
Wide bessel_i(int order, Wide x);

} // namespace ulpbench::engine
