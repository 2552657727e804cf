// How far single elements are from their references. Everything else here is a summary of these.
#pragma once

#include "core/accuracy/vectorised.h"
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

/// A block of them, by member. Past `count` it is filled with exact zeros.
struct Differences {
    std::size_t count = 0;
    bool all_finite = true;
    double max_ulp = 0;
    DoubleBlock value;
    DoubleBlock magnitude;
    DoubleBlock error;
    DoubleBlock ulp;
    std::array<Pairing, difference_block> pairing;

    Difference operator[](std::size_t at) const {
        return {value[at], magnitude[at], error[at], ulp[at], pairing[at]};
    }
};

/// The same as `exact_difference` for `count` elements from `first` on, mostly in doubles.
void read_differences(const Array& values, const Array& reference, std::size_t first,
                      std::size_t count, Differences& differences);

/// Only the `magnitude` of each. Returns how many pairs are finite.
std::size_t read_magnitudes(const Array& values, const Array& reference, std::size_t first,
                            std::size_t count, DoubleBlock& magnitudes);

} // namespace ulpbench
