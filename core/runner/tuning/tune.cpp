#include "core/runner/tuning/tune.h"

#include "core/base/machine.h"
#include "core/remote/hosts.h"
#include "core/runner/sweep/measure_job.h"
#include "core/runner/tuning/search.h"

#include <fmt/format.h>

#include <deque>

namespace ulpbench {
namespace {

/// Each holds a context on the device.
constexpr std::size_t most_sessions = 8;
/// A search is made at the largest size whose call is this quick.
constexpr double searchable_call_s = 0.1;

/// The points that share one search: they differ only in parameters that the user did not set.
struct SearchGroup {
    PointKey shared;
    const DeviceInfo* device = nullptr;
    std::vector<Params> sizes;
};

std::vector<SearchGroup> group_for_search(const Experiment& experiment, const RunSettings& settings,
                                          const RunPlan& plan) {
    std::vector<SearchGroup> groups;
    for (const PointKey& key : plan.keys) {
        const DeviceInfo& device = plan.device(key);
        if (!traits_of(device).is_timed ||
            experiment.find_kernel(key.kernel)->form(device, key.precision).tune.empty()) {
            continue;
        }
        PointKey shared = key;
        std::erase_if(shared.params, [&](const auto& param) {
            return find_named(settings.params, param.first) == nullptr;
        });
        auto group = std::ranges::find(groups, shared, &SearchGroup::shared);
        if (group == groups.end()) {
            group = groups.insert(group, {shared, &device});
        }
        group->sizes.push_back(key.params);
    }
    return groups;
}

Error nothing_to_tune(const Experiment& experiment, const RunSettings& settings) {
    for (const Kernel& kernel : experiment.kernels) {
        const bool has_space = std::ranges::any_of(
            kernel.forms, [](const auto& form) { return !form.second.tune.empty(); });
        if (has_space && (settings.kernels.empty() || contains(settings.kernels, kernel.name))) {
            return {ErrorCode::no_device,
                    fmt::format("'{}' has values to tune, but not for the selected devices and "
                                "precisions",
                                kernel.name)};
        }
    }
    return {ErrorCode::usage, "no selected kernel has values to try; give one a line such as "
                              "tune = { TILE = [8, 16, 32] }"};
}

MeasureJob job_to_search(const SearchGroup& group, const RunRequest& request, Session& session,
                         const std::stop_token& stop) {
    MeasureJob job = measure_job(*request.loaded, request.settings, group.shared, *group.device);
    job.budget_s = candidate_budget_s;
    Params chosen = group.sizes.front();
    double slowest_s = 0;
    for (std::size_t at = 0; group.sizes.size() > 1 && at < group.sizes.size(); ++at) {
        job.key.params = group.sizes[at];
        const Point point = session.perform(job, stop);
        const double seconds = point.time ? point.time->median_s : 0;
        if (seconds > searchable_call_s || point.status == Status::timeout) {
            break;
        }
        if (seconds > slowest_s) {
            slowest_s = seconds;
            chosen = job.key.params;
        }
    }
    job.key.params = chosen;
    return job;
}

std::size_t session_count(const DeviceInfo& device) {
    const std::string host = host_of(device.id);
    return host.empty() ? std::min(core_count(), most_sessions) : find_host(host).allocations;
}

/// Adds the searches to the sketch, and their winners to the request.
void search_groups(const Experiment& experiment, const std::vector<SearchGroup>& groups,
                   RunRequest& request, Run& sketch, std::optional<double> budget_s,
                   Session& session, const TuningObserver& observer, const std::stop_token& stop) {
    std::deque<Session> builders;
    const Stopwatch watch;
    for (const SearchGroup& group : groups) {
        const std::size_t done = sketch.searches.size();
        const auto queued = [&] {
            if (observer.run.progress) {
                observer.run.progress({group.shared, Phase::queued});
            }
        };
        session.connect(group.device->id, queued, stop);
        SearchPlan plan{experiment, *group.device, job_to_search(group, request, session, stop)};
        if (budget_s) {
            plan.budget_s =
                (*budget_s - watch.seconds()) / static_cast<double>(groups.size() - done);
        }
        TuningSearch& search = sketch.searches.emplace_back();
        plan.sessions = {&session};
        for (std::size_t at = 0; at + 1 < session_count(*group.device); ++at) {
            plan.sessions.push_back(at < builders.size() ? &builders[at]
                                                         : &builders.emplace_back());
        }
        plan.changed = [&](bool in_finals, double seconds_left) {
            if (observer.progress) {
                observer.progress({sketch, in_finals, seconds_left});
            }
        };
        run_search(plan, search, stop);
        if (search.winner) {
            request.settings.tuned.push_back({search.key.kernel, group.device->name,
                                              search.key.precision, search.key.params,
                                              *search.winner});
        }
    }
}

} // namespace

Progress TuningProgress::as_progress() const {
    const TuningSearch& search = sketch.searches.back();
    const std::size_t tried = search.candidates.size();
    const double more =
        seconds_left.value_or(0) * static_cast<double>(tried) / std::max(search.seconds, 1e-3);
    return {search.key, in_finals ? Phase::timing : Phase::building, tried,
            in_finals ? tried
                      : std::max(tried, std::min(search.allowed,
                                                 tried + static_cast<std::size_t>(more) + 1)),
            seconds_left};
}

RunOutcome tune_kernels(Session& session, RunRequest request, std::optional<double> budget_s,
                        Store* store, const TuningObserver& observer, const std::stop_token& stop) {
    const Experiment& experiment = request.loaded->experiment;
    const RunPlan plan = session.plan(request, nullptr, stop);
    const auto is_timed = [](const DeviceInfo& device) { return traits_of(device).is_timed; };
    if (std::ranges::none_of(plan.devices, is_timed)) {
        throw Error(ErrorCode::usage, "the emulator takes no times, so nothing can be tuned on it");
    }
    const std::vector<SearchGroup> groups = group_for_search(experiment, request.settings, plan);
    if (groups.empty()) {
        throw nothing_to_tune(experiment, request.settings);
    }
    if (store != nullptr) {
        store->require_sound();
    }
    if (request.settings.kernels.empty()) {
        for (const SearchGroup& group : groups) {
            if (!contains(request.settings.kernels, group.shared.kernel)) {
                request.settings.kernels.push_back(group.shared.kernel);
            }
        }
    }
    request.use_winners = false;
    Run sketch{
        .title = experiment.title, .snapshot = request.loaded->snapshot, .devices = plan.devices};
    std::string fault;
    try {
        search_groups(experiment, groups, request, sketch, budget_s, session, observer, stop);
    } catch (const Error& failure) {
        if (failure.code() != ErrorCode::interrupted) {
            if (sketch.searches.empty() || sketch.searches[0].candidates.empty()) {
                throw;
            }
            fault = failure.describe();
        }
    }
    request.searches = std::move(sketch.searches);
    RunOutcome outcome = session.run(request, store, observer.run, stop);
    if (!fault.empty()) {
        outcome.fault = "The search was cut short: " + fault;
    }
    return outcome;
}

} // namespace ulpbench
