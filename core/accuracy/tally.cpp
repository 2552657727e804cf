#include "core/accuracy/tally.h"

#include <cmath>

namespace ulpbench {

void Tally::add_not_finite(std::size_t position, Pairing pairing) {
    not_finite += pairing >= Pairing::new_nan ? 1 : 0;
    if (pairing == Pairing::new_nan) {
        new_nan.add(position);
    } else if (pairing == Pairing::overflow) {
        overflow.add(position);
    } else if (pairing == Pairing::out_of_range) {
        out_of_range.add(position);
    }
}

void Tally::merge(const Tally& other) {
    failed.merge(other.failed);
    new_nan.merge(other.new_nan);
    overflow.merge(other.overflow);
    out_of_range.merge(other.out_of_range);
    flushed.merge(other.flushed);
    lost.merge(other.lost);
    not_finite += other.not_finite;
    has_subnormals = has_subnormals || other.has_subnormals;
}

Judge::Judge(const Tolerance& tolerance, ElementType type)
    : tolerance_(tolerance), least_normal_(least_normal(type)) {}

void Judge::add(std::size_t first, std::span<const Difference> differences) {
    for (std::size_t at = 0; at < differences.size(); ++at) {
        const Difference& difference = differences[at];
        const std::size_t position = first + at;
        if (!tolerance_.allows(difference)) [[unlikely]] {
            tally_.failed.add(position, tolerance_.excess(difference));
        }
        if (difference.pairing != Pairing::finite) [[unlikely]] {
            tally_.add_not_finite(position, difference.pairing);
            continue;
        }
        // Within one ULP nothing was lost that the type could have held.
        if (10 * difference.error > difference.magnitude && difference.ulp > 1) [[unlikely]] {
            tally_.lost.add(position, difference.magnitude);
        }
        if (std::abs(difference.value) < least_normal_) [[unlikely]] {
            if (difference.value != 0) {
                tally_.has_subnormals = true;
            } else if (difference.ulp >= 1 && difference.magnitude < least_normal_) {
                tally_.flushed.add(position, difference.magnitude);
            }
        }
    }
}

void WorstRanking::add(std::size_t first, std::span<const Difference> differences) {
    for (std::size_t at = 0; at < differences.size(); ++at) {
        if (differences[at].ulp > worst_.back().rank) [[unlikely]] {
            insert({differences[at].ulp, first + at});
        }
    }
}

void WorstRanking::merge(const WorstRanking& other) {
    for (const Ranked& element : other.worst_) {
        insert(element);
    }
}

void WorstRanking::insert(const Ranked& element) {
    worst_.back().offer(element);
    for (std::size_t at = worst_.size() - 1; at > 0 && worst_[at].beats(worst_[at - 1]); --at) {
        std::swap(worst_[at], worst_[at - 1]);
    }
}

} // namespace ulpbench
