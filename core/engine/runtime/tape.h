// The record of a run's operations. Each result carries its place here in its lowest bits, so it
// is found again wherever memory and shuffles have taken it.
#pragma once

#include "core/engine/runtime/rounding.h"
#include "core/engine/tracer.h"

#include <deque>

namespace ulpbench::engine {

class Tape {
public:
    void clear();

    /// Notes an operand of the next operation, and gives it back without its mark.
    Wide take(Wide marked, std::size_t index);
    /// Returns the result with its mark.
    Wide add(int number, const RoundedOperation& operation, Wide result,
             const WideOperands& operands);

    /// As `Tracer::history`.
    std::optional<std::vector<Step>> history(const std::deque<RoundedOperation>& operations,
                                             Wide marked, bool fuses) const;

private:
    /// Places count from 1, and are negative where the sign has been flipped on the way.
    using Place = std::int32_t;

    struct Entry {
        Wide exact = 0;
        std::int32_t operation = Step::none;
        std::array<Place, 3> operands{};
    };

    Place find(Wide marked) const;
    const Entry& at(Place place) const { return entries_[std::abs(place) - 1]; }
    std::vector<Step> steps_behind(Place last) const;

    std::deque<Entry> entries_;
    std::array<Place, 3> taken_{};
    bool is_full_ = false;
};

} // namespace ulpbench::engine
