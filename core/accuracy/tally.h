// Counts the elements that fail or deserve a remark, and keeps an example of each kind.
#pragma once

#include "core/accuracy/scan.h"
#include "core/accuracy/tolerance.h"

namespace ulpbench {

struct Occurrences {
    std::size_t count = 0;
    Ranked example;

    void add(std::size_t position, double rank = 0) {
        ++count;
        example.offer({rank, position});
    }
    void merge(const Occurrences& other) {
        count += other.count;
        example.offer(other.example);
    }
};

struct Tally {
    Occurrences failed; ///< The example is the furthest past its limit.
    Occurrences new_nan;
    Occurrences overflow;
    Occurrences out_of_range;
    Occurrences shared_nan;      ///< On both sides.
    Occurrences shared_infinity; ///< Likewise.
    Occurrences flushed;         ///< 0 for a subnormal reference.
    Occurrences lost;            ///< Hardly a digit is right.
    std::size_t not_finite = 0;  ///< All the mismatches that involve NaN or infinity.
    bool has_subnormals = false;

    /// Counts a pair that is not finite under its kind.
    void add_not_finite(std::size_t position, const Difference& difference);
    void merge(const Tally& other);
};

/// Holds every element to its limit, for `scan_differences`.
class Judge {
public:
    Judge(const Tolerance& tolerance, ElementType type);

    void add(std::size_t first, const Differences& differences);
    void merge(const Judge& other) { tally_.merge(other.tally_); }

    const Tally& tally() const { return tally_; }

private:
    Tolerance tolerance_;
    double least_normal_;
    Tally tally_;
};

/// The elements with the largest errors in ULPs, the worst first.
class WorstRanking {
public:
    void add(std::size_t first, const Differences& differences);
    void merge(const WorstRanking& other);

    /// Ends in entries that are not `found` if there were fewer elements.
    std::span<const Ranked> elements() const { return worst_; }

private:
    void insert(const Ranked& element);

    std::array<Ranked, 8> worst_;
};

} // namespace ulpbench
