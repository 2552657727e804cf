// A stopwatch for time limits, which leaves out the time that this process spent suspended.
#pragma once

#include "core/base/clock.h"

#include <utility>

namespace ulpbench {

/// For a loop that looks at it many times a second. Neither SIGSTOP nor a frozen control group
/// announces itself, so a long gap between two looks is taken for a suspension.
class AwakeWatch {
public:
    /// The seconds since the start, or since `restart`.
    double look() {
        const double gap_s = std::exchange(since_look_, {}).seconds();
        was_suspended_ = was_suspended_ || gap_s > longest_gap_s;
        return awake_s_ += gap_s > longest_gap_s ? 0 : gap_s;
    }

    void restart() {
        look();
        awake_s_ = 0;
    }

    /// At any time before the last look. `restart` does not clear it.
    bool was_suspended() const { return was_suspended_; }

private:
    static constexpr double longest_gap_s = 0.25;

    Stopwatch since_look_;
    double awake_s_ = 0;
    bool was_suspended_ = false;
};

} // namespace ulpbench
