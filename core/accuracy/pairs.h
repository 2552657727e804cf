// The elements of an output that have a reference, lined up with it.
#pragma once

#include "core/accuracy/differences.h"

namespace ulpbench {

/// Position k of `values` belongs to position k of `reference`. Everything is borrowed.
struct Pairs {
    const Array& values;
    const Array& reference;
    const std::string& reference_label;
    const std::vector<std::size_t>* indices = nullptr; ///< Of a sample, in the whole output.

    std::size_t index_of(std::size_t position) const {
        return indices != nullptr ? (*indices)[position] : position;
    }

    Difference difference_at(std::size_t position) const {
        return exact_difference(values.at(position), reference.at(position), values.type());
    }
};

} // namespace ulpbench
