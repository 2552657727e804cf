// How far single elements are from their references. Everything else here is a summary of these.
#pragma once

#include "core/arrays/array.h"

namespace ulpbench {

enum class Pairing : std::uint8_t {
    finite,       ///< Both sides are.
    alike,        ///< NaN for NaN, or the same infinity.
    out_of_range, ///< Infinity for a finite reference that rounds to it: a match.
    new_nan,
    overflow,
    other_mismatch, ///< The reference is NaN or infinite, and the value is something else.
};

/// `error` and `ulp` are 0 for a non-finite match and infinite for a non-finite mismatch. For a
/// finite pair they stop at the largest double.
struct Difference {
    double value = 0;
    double magnitude = 0; ///< Of the reference; 0 unless the pair is finite.
    double error = 0;
    double ulp = 0;
    Pairing pairing = Pairing::finite;
};

/// In binary128, which takes some 100 ns.
Difference exact_difference(Wide value, Wide reference, ElementType type);

/// The most elements that the functions below take at once. A block stays in the first cache.
inline constexpr std::size_t difference_block = 256;

/// The same as `exact_difference` for the elements from `first` on, mostly in doubles.
void read_differences(const Array& values, const Array& reference, std::size_t first,
                      std::span<Difference> differences);

/// Only the `magnitude` of each, and -1 for a pair that is not finite.
void read_magnitudes(const Array& values, const Array& reference, std::size_t first,
                     std::span<double> magnitudes);

} // namespace ulpbench
