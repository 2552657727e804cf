// Which point of one run is held against which point of another.

#include "core/analysis/compare/compare.h"
#include "core/analysis/labels.h"

#include <fmt/format.h>

namespace ulpbench {
namespace {

/// A point's kernel, device, precision and parameters, in a form that holds across runs.
struct PointIdentity {
    std::string kernel;
    std::string device;
    std::string precision;
    std::string params;

    auto operator<=>(const PointIdentity&) const = default;
};

/// Identical cards are told apart by their order.
std::string lasting_device_name(const Run& run, const std::string& id) {
    std::map<std::string, int> seen;
    for (const DeviceInfo& device : run.devices) {
        const std::string name = fmt::format("{} {}", name_of(device.driver.backend), device.name);
        const int ordinal = seen[name]++;
        if (device.id == id) {
            return fmt::format("{} {}", name, ordinal);
        }
    }
    return id;
}

PointIdentity identity_of(const Run& run, const PointKey& key) {
    Params params = key.params;
    std::ranges::sort(params);
    return {key.kernel, lasting_device_name(run, key.device), std::string(name_of(key.precision)),
            format_params(params)};
}

/// Takes the part that is being compared out of an identity.
std::string take_compared_part(PointIdentity& identity, Across across) {
    switch (across) {
    case Across::device:
        return std::exchange(identity.device, {});
    case Across::precision:
        return std::exchange(identity.precision, {});
    case Across::kernel:
        return std::exchange(identity.kernel, {});
    default:
        return {};
    }
}

/// Points that differ at most in the compared part, by that part.
using Rivals = Named<std::size_t>;

Rivals rivals_not_in(const Rivals& rivals, const Rivals& others) {
    Rivals rest = rivals;
    std::erase_if(rest, [&](const auto& rival) { return find_named(others, rival.first); });
    return rest;
}

void pair_rivals(const Rivals& olds, const Rivals& news, std::vector<PointPair>& pairs) {
    if (olds.empty() || news.empty()) {
        return;
    }
    Rivals from = rivals_not_in(olds, news);
    Rivals to = rivals_not_in(news, olds);
    const bool replaced = !from.empty() && !to.empty();
    if (replaced || (olds.size() == 1 && news.size() == 1)) {
        for (const auto& [part, index] : olds) {
            if (const std::size_t* same = find_named(news, part)) {
                pairs.push_back({index, *same});
            }
        }
    } else if (from.empty()) {
        // Nothing has gone, so the first stands against what is new, or else against the others.
        from = {olds.front()};
        to = to.empty() ? rivals_not_in(news, from) : to;
    } else {
        to = news;
    }
    for (std::size_t left = 0; left < from.size(); ++left) {
        for (std::size_t right = 0; right < to.size(); ++right) {
            if (from.size() != to.size() || left == right) {
                pairs.push_back({from[left].second, to[right].second});
            }
        }
    }
}

using RivalGroups = std::map<PointIdentity, std::array<Rivals, 2>>;

/// Of the points that are in none of `pairs`.
RivalGroups group_unpaired(const std::array<const Run*, 2>& runs, Across across, bool any_kernel,
                           const std::vector<PointPair>& pairs) {
    RivalGroups groups;
    for (std::size_t side = 0; side < runs.size(); ++side) {
        std::vector<bool> paired(runs[side]->points.size());
        for (const PointPair& pair : pairs) {
            paired[side == 0 ? *pair.old_point : *pair.new_point] = true;
        }
        for (std::size_t index = 0; index < paired.size(); ++index) {
            if (!paired[index]) {
                PointIdentity identity = identity_of(*runs[side], runs[side]->points[index].key);
                std::string part = take_compared_part(identity, across);
                identity.kernel = any_kernel ? "" : identity.kernel;
                groups[identity][side].emplace_back(std::move(part), index);
            }
        }
    }
    return groups;
}

/// A kernel has one language, so another back end's has another name. It pairs where there is
/// no doubt: each device has one kernel left.
void pair_across_languages(const std::array<const Run*, 2>& runs, std::vector<PointPair>& pairs) {
    const auto one_each = [](const Rivals& rivals) {
        return std::map(rivals.begin(), rivals.end()).size() == rivals.size();
    };
    std::vector<PointPair> found;
    for (const auto& [identity, sides] : group_unpaired(runs, Across::device, true, pairs)) {
        if (one_each(sides[0]) && one_each(sides[1])) {
            pair_rivals(sides[0], sides[1], found);
        }
    }
    pairs.insert(pairs.end(), found.begin(), found.end());
}

} // namespace

std::vector<PointPair> pair_points(const Run& old_run, const Run& new_run, Across across) {
    const std::array runs{&old_run, &new_run};
    const bool one_run = old_run.uuid == new_run.uuid && !old_run.uuid.empty();
    std::vector<PointPair> pairs;
    for (const auto& [identity, sides] : group_unpaired(runs, across, false, {})) {
        // Within one run, a point with no rival would only meet itself.
        if (!one_run || across == Across::nothing || sides[0].size() > 1) {
            pair_rivals(sides[0], sides[1], pairs);
        }
    }
    if (across == Across::device) {
        pair_across_languages(runs, pairs);
    }

    // A point that has a rival in the other run is not missing from it, paired or not.
    std::vector<PointPair> alone;
    const RivalGroups everything = group_unpaired(runs, across, false, {});
    for (const auto& [identity, sides] : group_unpaired(runs, across, false, pairs)) {
        const auto& whole = everything.at(identity);
        for (const auto& [part, index] : rivals_not_in(sides[0], whole[1])) {
            alone.push_back({index, std::nullopt});
        }
        for (const auto& [part, index] : rivals_not_in(sides[1], whole[0])) {
            alone.push_back({std::nullopt, index});
        }
    }
    pairs.insert(pairs.end(), alone.begin(), alone.end());
    std::ranges::sort(pairs, {}, [](const PointPair& pair) {
        return std::pair(pair.new_point.value_or(SIZE_MAX), pair.old_point.value_or(0));
    });
    return pairs;
}

} // namespace ulpbench
