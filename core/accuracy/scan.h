// Walks over an output and its reference on all cores, a block at a time, keeping no element.
#pragma once

#include "core/accuracy/untouched.h"
#include "core/base/machine.h"

#include <mutex>

namespace ulpbench {

/// An element by its position in the arrays that are compared, and what it is ranked by. Ties go
/// to the first, so that no result depends on the order in which threads finish.
struct Ranked {
    double rank = -1; ///< Negative: no element.
    std::size_t position = 0;

    bool found() const { return rank >= 0; }
    bool beats(const Ranked& other) const {
        return rank > other.rank || (rank == other.rank && position < other.position);
    }
    void offer(const Ranked& other) {
        if (other.beats(*this)) {
            *this = other;
        }
    }
};

/// Of the reference, over the pairs that are finite on both sides and not untouched.
struct Magnitudes {
    double largest = 0;
    double mean = 0;
};

Magnitudes measure_magnitudes(const Pairs& pairs, const Untouched& untouched);

/// The elements that one thread takes at a time.
inline constexpr std::size_t scan_chunk = std::size_t{1} << 18;

/// Gives each chunk a copy of `empty`, which gets `add(first, differences)` for every block, and
/// returns the `merge` of all copies. They are merged in no fixed order.
/// `adjust(first, differences)` can change each block before that.
template <class Summary, class Adjust>
Summary scan_differences(const Pairs& pairs, const Summary& empty, const Adjust& adjust) {
    Summary whole = empty;
    std::mutex mutex;
    parallel_for(pairs.values.size(), scan_chunk, [&](std::size_t first, std::size_t last) {
        Summary part = empty;
        Differences block;
        for (; first < last; first += difference_block) {
            read_differences(pairs.values, pairs.reference, first,
                             std::min(difference_block, last - first), block);
            adjust(first, block);
            part.add(first, block);
        }
        const std::scoped_lock lock(mutex);
        whole.merge(part);
    });
    return whole;
}

} // namespace ulpbench
