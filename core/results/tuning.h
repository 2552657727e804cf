// What a search for a kernel's fastest settings tried, and what it found.
#pragma once

#include "core/results/point.h"

namespace ulpbench {

/// One combination of a kernel's `tune` values, as measured.
struct Candidate {
    Params values;
    Status status = Status::unchecked;
    std::string message;
    std::optional<double> median_s; ///< Of its first, short timing.
    std::size_t samples = 0;
    std::optional<double> final_s; ///< Of a finalist: the lower quartile of its turns.
    std::optional<double> digits;
    bool exact = false;           ///< Those are the digits of integers that all match.
    std::optional<double> scaled; ///< The largest scaled error among its outputs.
    double build_s = 0;
    double at_s = 0; ///< Since the search began.

    std::optional<double> best_known_s() const { return final_s ? final_s : median_s; }
};

struct TuningSearch {
    PointKey key;
    std::string source; ///< A hash of the kernel's code and keys.
    Named<std::vector<double>> space;
    std::size_t allowed = 0;           ///< The combinations that meet `where`.
    std::vector<Candidate> candidates; ///< In the order tried; the untuned settings first.
    std::optional<Params> winner;
    double seconds = 0;

    /// One that is `unchecked` passes only where no candidate could be checked.
    bool has_passed(const Candidate& candidate) const {
        const auto was_checked = [](const Candidate& one) {
            return one.scaled || one.status == Status::ok;
        };
        return candidate.median_s &&
               (candidate.status == Status::ok || (candidate.status == Status::unchecked &&
                                                   std::ranges::none_of(candidates, was_checked)));
    }
};

/// A search's winner, as later runs use it.
struct TunedValues {
    std::string kernel;
    std::string device; ///< Its name.
    Precision precision = Precision::f32;
    Params params; ///< Where the search was made.
    Params values;
};

} // namespace ulpbench
