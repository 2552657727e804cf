// Whether a fault matters: the call is run again with another result at that place, and what then
// changes is what the fault reaches.
#pragma once

#include "core/faults/watched_call.h"

namespace ulpbench {

struct Reached {
    std::string name;
    std::size_t count = 0;
    std::size_t elements = 0;
};

using Reach = std::vector<Reached>;

constexpr bool is_race(engine::FaultKind kind) {
    return kind == engine::FaultKind::race || kind == engine::FaultKind::race_between_groups;
}

/// The most lines that are followed, and reported, for one kind of fault.
constexpr std::size_t most_lines_of_a_kind = 4;

class ReachFinder {
public:
    /// The call has had its first run. `show_life` is called before each further one.
    ReachFinder(WatchedCall& call, std::function<void()> show_life);

    /// For those of the faults whose result can be varied.
    std::map<engine::FaultPlace, Reach> follow(const std::vector<engine::Fault>& faults);

    /// The zeros in the outputs that are only there because nothing wrote these scratch bytes.
    Reach follow_scratch(const std::map<std::size_t, std::vector<bool>>& never_written);

private:
    using Places = std::vector<engine::FaultPlace>;
    /// Of an element as it first was, and as it is in a varied run. `mean` is its array's size.
    using Differs = bool (*)(Wide first, Wide varied, double mean);

    Arrays run_varied(engine::Variation variation);
    Arrays run_mended(const Places& places);
    Reach compare(const Arrays& first, const Arrays& varied, Differs differs);
    Reach vary_values(const Places& places);
    void follow_values(const Places& places, std::map<engine::FaultPlace, Reach>& reaches);
    void follow_results(const Places& places, Differs differs,
                        std::map<engine::FaultPlace, Reach>& reaches);

    WatchedCall& call_;
    std::function<void()> show_life_;
    Arrays first_;
    Places met_;                    ///< The faults of the first run.
    std::optional<Arrays> control_; ///< Differs from the first where the kernel keeps state.
};

} // namespace ulpbench
