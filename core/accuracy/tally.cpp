#include "core/accuracy/tally.h"

#include <cmath>

namespace ulpbench {
namespace {

/// Within one ULP nothing was lost that the type could have held, and a 0 has no digits to lose.
/// It is off by 10%, or by 1% in a type for which that is a great many ULPs.
bool has_lost_digits(double error, double magnitude, double ulp) {
    return (((10 * error > magnitude) & (ulp > 1)) | ((100 * error > magnitude) & (ulp > 1e4))) &
           (magnitude > 0);
}

/// False if no element is lost, subnormal or flushed, as in most blocks.
ULPBENCH_VECTORISED bool may_have_small_values(const Differences& block, double least_normal) {
    std::uint64_t count = 0;
    for (std::size_t at = 0; at < difference_block; ++at) {
        const double value = std::abs(block.value[at]);
        const bool is_tiny = (value < least_normal) & (value + block.error[at] > 0);
        const bool is_lost = has_lost_digits(block.error[at], block.magnitude[at], block.ulp[at]);
        count += (is_tiny | is_lost) ? 1 : 0;
    }
    return count > 0;
}

} // namespace

void Tally::add_not_finite(std::size_t position, const Difference& difference) {
    const Pairing pairing = difference.pairing;
    not_finite += pairing >= Pairing::new_nan ? 1 : 0;
    if (pairing == Pairing::new_nan) {
        new_nan.add(position);
    } else if (pairing == Pairing::overflow) {
        overflow.add(position);
    } else if (pairing == Pairing::out_of_range) {
        out_of_range.add(position);
    } else if (pairing == Pairing::alike) {
        (std::isnan(difference.value) ? shared_nan : shared_infinity).add(position);
    }
}

void Tally::merge(const Tally& other) {
    failed.merge(other.failed);
    new_nan.merge(other.new_nan);
    overflow.merge(other.overflow);
    out_of_range.merge(other.out_of_range);
    shared_nan.merge(other.shared_nan);
    shared_infinity.merge(other.shared_infinity);
    flushed.merge(other.flushed);
    lost.merge(other.lost);
    not_finite += other.not_finite;
    has_subnormals = has_subnormals || other.has_subnormals;
}

Judge::Judge(const Tolerance& tolerance, ElementType type)
    : tolerance_(tolerance), least_normal_(least_normal(type)) {}

void Judge::add(std::size_t first, const Differences& differences) {
    if (tolerance_.allows_all(differences) && !may_have_small_values(differences, least_normal_)) {
        return;
    }
    for (std::size_t at = 0; at < differences.count; ++at) {
        const Difference difference = differences[at];
        const std::size_t position = first + at;
        if (!tolerance_.allows(difference)) [[unlikely]] {
            tally_.failed.add(position, tolerance_.excess(difference));
        }
        if (difference.pairing != Pairing::finite) [[unlikely]] {
            tally_.add_not_finite(position, difference);
            continue;
        }
        if (has_lost_digits(difference.error, difference.magnitude, difference.ulp)) [[unlikely]] {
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

void WorstRanking::add(std::size_t first, const Differences& differences) {
    for (std::size_t at = 0; at < differences.count && differences.max_ulp > worst_.back().rank;
         ++at) {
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
