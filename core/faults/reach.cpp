#include "core/faults/reach.h"

#include "core/arrays/wide_maths.h"

#include <cmath>
#include <ranges>

namespace ulpbench {
namespace {

using engine::FaultKind;
using engine::FaultPlace;
using wide::is_finite;
using wide::is_nan;

/// As floats of any width they are large, finite and positive, then NaN (or -1), then negative.
constexpr std::array<std::uint8_t, 3> fillers{0x4B, 0xFF, 0xCB};
constexpr std::uint8_t large_filler = fillers[0];

bool differs_at_all(Wide first, Wide varied, double /*mean*/) {
    return first != varied && !(is_nan(first) && is_nan(varied));
}

bool stops_being_nan(Wide first, Wide varied, double /*mean*/) {
    return is_nan(first) && !is_nan(varied);
}

/// In 1 / (1 + exp(100)), infinity does as well as the largest float.
bool differs_clearly(Wide first, Wide varied, double mean) {
    return is_finite(first) && is_finite(varied)
               ? std::abs(static_cast<double>(first - varied)) > 1e-3 * mean
               : differs_at_all(first, varied, mean);
}

bool stops_being_zero(Wide first, Wide varied, double /*mean*/) {
    return first == 0 && varied != 0;
}

double mean_size(const Array& array) {
    double mean = 0;
    for (std::size_t index = 0; index < array.size(); ++index) {
        const auto value = static_cast<double>(array.at(index));
        mean += std::isfinite(value) ? std::abs(value) / static_cast<double>(array.size()) : 0;
    }
    return mean;
}

std::vector<FaultPlace> places_of(const std::vector<engine::Fault>& faults,
                                  std::initializer_list<FaultKind> kinds) {
    std::vector<FaultPlace> places;
    for (const engine::Fault& fault : faults) {
        if (contains(kinds, fault.place.kind)) {
            places.push_back(fault.place);
        }
    }
    return places;
}

} // namespace

ReachFinder::ReachFinder(WatchedCall& call, std::function<void()> show_life)
    : call_(call), show_life_(std::move(show_life)), first_(call.results()) {}

Arrays ReachFinder::run_varied(engine::Variation variation) {
    show_life_();
    call_.run_again(std::move(variation));
    return call_.results();
}

Arrays ReachFinder::run_mended(const Places& places) {
    return run_varied({[places](const FaultPlace& one) { return contains(places, one); }});
}

Reach ReachFinder::compare(const Arrays& first, const Arrays& varied, Differs differs) {
    Reach reach;
    for (const auto& [name, values] : first) {
        const Array& others = varied.at(name);
        if (std::ranges::equal(values.bytes(), others.bytes())) {
            continue;
        }
        if (!control_) {
            control_ = run_mended({});
        }
        const Array& once = first_.at(name);
        const Array& again = control_->at(name);
        const double mean = differs == differs_clearly ? mean_size(values) : 0;
        std::size_t count = 0;
        for (std::size_t index = 0; index < values.size(); ++index) {
            const bool is_changed = differs(values.at(index), others.at(index), mean) &&
                                    !differs_at_all(once.at(index), again.at(index), 0);
            count += is_changed ? 1 : 0;
        }
        if (count > 0) {
            reach.push_back({name, count, values.size()});
        }
    }
    return reach;
}

/// Memory may hold anything. A lane that has left gives some value of the kernel's own. One varied
/// value can lead to a like fault that the first run never met, such as the read of the index that
/// goes with a maximum, so those are varied too.
Reach ReachFinder::vary_values(const Places& places) {
    const FaultKind kind = places.front().kind;
    const bool is_of_memory =
        kind == FaultKind::read_outside || kind == FaultKind::unwritten_read || is_race(kind);
    const auto applies = [&](const FaultPlace& one) {
        return contains(places, one) || (one.kind == kind && !contains(met_, one));
    };
    Reach reach;
    for (std::size_t tried = 0; reach.empty() && tried < (is_of_memory ? fillers.size() : 1);
         ++tried) {
        reach = compare(first_, run_varied({applies, fillers.at(tried)}), differs_at_all);
    }
    return reach;
}

/// All at once first, since in a sound kernel none of them reaches anything.
void ReachFinder::follow_values(const Places& places, std::map<FaultPlace, Reach>& reaches) {
    const Reach together = places.empty() ? Reach() : vary_values(places);
    if (together.empty()) {
        return;
    }
    std::size_t found = 0;
    for (const FaultPlace& place : places | std::views::take(3 * most_lines_of_a_kind)) {
        if (places.size() > 1 && found < most_lines_of_a_kind) {
            found += (reaches[place] = vary_values({place})).empty() ? 0 : 1;
        }
    }
    if (found == 0) {
        reaches[places.front()] = together;
    }
}

/// One NaN hides another, so each place is the only one that is left unmended.
void ReachFinder::follow_results(const Places& places, Differs differs,
                                 std::map<FaultPlace, Reach>& reaches) {
    if (places.empty()) {
        return;
    }
    const Arrays mended = run_mended(places);
    const Reach together = compare(first_, mended, differs);
    if (together.empty()) {
        return;
    }
    bool is_found = false;
    for (const FaultPlace& place : places | std::views::take(2 * most_lines_of_a_kind)) {
        if (places.size() > 1) {
            Places others = places;
            std::erase(others, place);
            reaches[place] = compare(run_mended(others), mended, differs);
            is_found = is_found || !reaches[place].empty();
        }
    }
    if (!is_found) {
        reaches[places.front()] = together;
    }
}

std::map<FaultPlace, Reach> ReachFinder::follow(const std::vector<engine::Fault>& faults) {
    std::map<FaultPlace, Reach> reaches;
    std::ranges::transform(faults, std::back_inserter(met_), &engine::Fault::place);
    for (const FaultKind kind :
         {FaultKind::read_outside, FaultKind::unwritten_read, FaultKind::inactive_lane,
          FaultKind::race, FaultKind::race_between_groups, FaultKind::bad_shift,
          FaultKind::bad_conversion, FaultKind::undefined_operand}) {
        follow_values(places_of(faults, {kind}), reaches);
    }
    follow_results(places_of(faults, {FaultKind::overflow, FaultKind::pole, FaultKind::underflow}),
                   differs_clearly, reaches);
    follow_results(places_of(faults, {FaultKind::nan_made}), stops_being_nan, reaches);
    return reaches;
}

Reach ReachFinder::follow_scratch(const std::map<std::size_t, std::vector<bool>>& never_written) {
    const auto fill = [&](std::uint8_t filler) {
        for (const auto& [buffer, marks] : never_written) {
            const std::span<std::byte> bytes = call_.first_bytes(buffer);
            for (std::size_t at = 0; at < marks.size(); ++at) {
                bytes[at] = std::byte{marks[at] ? filler : std::uint8_t{0}};
            }
        }
    };
    fill(large_filler);
    const Arrays varied = run_mended({});
    fill(0);
    return compare(first_, varied, stops_being_zero);
}

} // namespace ulpbench
