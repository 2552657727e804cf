#include "core/runner/repeat.h"

#include "core/analysis/labels.h"
#include "core/experiment/load.h"

#include <fmt/format.h>

namespace ulpbench {
namespace {

/// Short turns keep the two sides close together in time.
constexpr double turn_budget_s = 0.02;

/// The verdict is looked at only after these many alternations, since every look is one more
/// chance to be misled.
constexpr std::array<std::size_t, 4> alternation_looks{8, 15, 25, 40};

MeasureJob turn_job(const Run& run, std::size_t point, const Discovery& discovery) {
    MeasureJob job{.snapshot = run.snapshot,
                   .key = run.points[point].key,
                   .timeout_s = run.settings.timeout_s,
                   .cold = run.settings.cold,
                   .budget_s = turn_budget_s,
                   .tuning = run.points[point].tuning};
    if (const DeviceInfo* stored = find_run_device(run, job.key.device)) {
        job.key.device = same_device(discovery, *stored).id;
    }
    return job;
}

/// `jobs` holds the old side, then the new.
SpeedVerdict alternate(const std::array<MeasureJob, 2>& jobs, double threshold, Session& session,
                       const std::stop_token& stop) {
    std::vector<double> ratios;
    SpeedVerdict verdict;
    for (const std::size_t look : alternation_looks) {
        while (ratios.size() < look) {
            // Old new, new old: neither side always runs in the other's wake.
            const std::size_t first = ratios.size() % 2;
            std::array<double, 2> seconds{};
            for (const std::size_t side : {first, 1 - first}) {
                const Point point = session.measure(jobs.at(side), stop);
                if (!point.time || !(point.time->median_s > 0)) {
                    return {.reason = fmt::format("the {} point gave no time now: {}. {}",
                                                  side == 0 ? "old" : "new", status_label(point),
                                                  point.message)};
                }
                seconds.at(side) = point.time->median_s;
            }
            ratios.push_back(seconds[1] / seconds[0]);
        }
        verdict = judge_alternations(ratios, threshold);
        if (verdict.speed != Speed::inconclusive) {
            break;
        }
    }
    return verdict;
}

} // namespace

RunRequest rerun_request(const Run& run, const Discovery& discovery,
                         const std::vector<std::string>& devices) {
    RunRequest request{run.snapshot, run.settings, "rerun of " + run_name(run)};
    request.settings.devices = devices;
    if (devices.empty()) {
        for (const DeviceInfo& stored : run.devices) {
            request.settings.devices.push_back(same_device(discovery, stored).id);
        }
    }
    return request;
}

void settle_by_alternation(RunComparison& comparison, Session& session,
                           const std::function<void(const Progress&)>& progress,
                           const std::stop_token& stop) {
    // A data file that has changed or a device that has gone is reported before anything runs.
    parse_experiment(comparison.old_run->snapshot);
    parse_experiment(comparison.new_run->snapshot);
    const Discovery discovery = session.discover(stop);
    std::vector<std::pair<ComparedPoint*, std::array<MeasureJob, 2>>> contests;
    for (ComparedPoint& point : comparison.points) {
        if (point.speed.ratio) {
            contests.push_back({&point,
                                {turn_job(*comparison.old_run, *point.old_point, discovery),
                                 turn_job(*comparison.new_run, *point.new_point, discovery)}});
        }
    }
    std::size_t done = 0;
    for (const auto& [point, jobs] : contests) {
        if (progress) {
            progress({jobs[1].key, Phase::timing, done++, contests.size()});
        }
        point->speed = alternate(jobs, comparison.options.threshold, session, stop);
    }
}

} // namespace ulpbench
