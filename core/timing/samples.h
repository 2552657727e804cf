// The samples of one point, the choice between its two clocks, and the rule for when to stop.
#pragma once

#include "core/results/point.h"

namespace ulpbench {

class Samples {
public:
    /// A timer that has agreed with the host before needs no new proof. On a GPU that is shared,
    /// the host also waits for the others' turns, and so never agrees.
    explicit Samples(bool timer_is_proven = false) : timer_is_proven_(timer_is_proven) {}

    /// The seconds of one call by the synchronised host clock, and by the device's own timer.
    void add(double host_s, std::optional<double> device_s);
    void add_yardstick(double seconds) { yardsticks_s_.push_back(static_cast<float>(seconds)); }
    void set_crowding(double crowding) { crowding_ = crowding; }
    void end_round();

    std::size_t in_round() const;

    /// The stopping rule, asked between rounds. Without `may_stop_early`, a sharp median is not
    /// enough.
    bool are_enough(double spent_s, double budget_s, bool may_stop_early = true) const;

    /// Fills in the timer, the samples and their statistics.
    void summarize(Timing& timing) const;

    /// timer_untrusted and noisy.
    std::vector<Finding> findings() const;

private:
    const std::vector<float>& trusted() const { return device_agrees_ ? device_s_ : host_s_; }
    std::vector<double> round_medians() const;

    std::vector<float> host_s_;
    std::vector<float> device_s_;
    std::vector<float> yardsticks_s_;
    std::vector<std::size_t> round_ends_;
    double crowding_ = 0;
    bool timer_is_proven_;
    bool device_agrees_ = false;
};

} // namespace ulpbench
