// The elements of an output with contents that the kernel left alone. They are copies of an input,
// so they would lift the figures of the elements that it did compute.
#pragma once

#include "core/accuracy/pairs.h"

namespace ulpbench {

/// Empty where the output had no contents.
class Untouched {
public:
    enum class Match {
        exact,   ///< The reference has the very value that the output began with.
        rounded, ///< It rounds to that value, as it does if it began from wider data.
    };

    Untouched() = default;
    /// The finite pairs in which both sides still hold what `initial`, the whole output before the
    /// call, held. It may be null.
    Untouched(const Pairs& pairs, const Array* initial, Match match);

    std::size_t count() const { return count_; }

    /// Sets their places in the block that starts at `first` to 0. Returns how many there are.
    std::size_t clear(std::size_t first, DoubleBlock& block) const;

private:
    std::vector<std::uint8_t> marks_;
    std::size_t count_ = 0;
};

} // namespace ulpbench
