#include "core/runner/sweep/repeat.h"

#include "core/analysis/compare/core_states.h"
#include "core/analysis/labels.h"
#include "core/experiment/file/load.h"
#include "core/runner/sweep/measure_job.h"

#include <fmt/format.h>

namespace ulpbench {
namespace {

/// Short turns keep the two sides close together in time.
constexpr double turn_budget_s = 0.02;

/// The verdict is looked at only after these many alternations, since every look is one more
/// chance to be misled.
constexpr std::array<std::size_t, 4> alternation_looks{8, 15, 25, 40};

/// A pair is made again if a neighbour came or went between its turns. The last try counts.
constexpr int most_tries = 4;

std::vector<std::string> same_devices_here(const Run& run, Session& session,
                                           const std::stop_token& stop) {
    std::vector<std::string> ids(run.devices.size());
    std::ranges::transform(run.devices, ids.begin(), [&](const DeviceInfo& stored) {
        return session.same_device(stored, stop).id;
    });
    return ids;
}

MeasureJob turn_job(const LoadedExperiment& loaded, const Run& run, std::size_t point,
                    Session& session, const std::stop_token& stop) {
    MeasureJob job = repeat_job(loaded, run, run.points[point], session, stop);
    job.budget_s = turn_budget_s;
    job.energy = false;
    return job;
}

/// `jobs` holds the old side, then the new.
SpeedVerdict alternate(const std::array<MeasureJob, 2>& jobs, double threshold, Session& session,
                       const std::stop_token& stop) {
    std::vector<double> ratios;
    std::multimap<double, std::array<double, 2>> pairs_by_ratio;
    SpeedVerdict verdict;
    for (const std::size_t look : alternation_looks) {
        for (int tries = 1; ratios.size() < look; ++tries) {
            // Old new, new old: neither side always runs in the other's wake.
            const std::size_t first = ratios.size() % 2;
            std::array<Timing, 2> times;
            for (const std::size_t side : {first, 1 - first}) {
                const Point point = session.perform(jobs.at(side), stop);
                if (!point.time || !(point.time->median_s > 0)) {
                    return {.reason = fmt::format("the {} point gave no time now: {}. {}",
                                                  side == 0 ? "old" : "new", status_label(point),
                                                  point.message)};
                }
                times.at(side) = *point.time;
            }
            if (tries == most_tries || in_like_state(times[0], times[1])) {
                ratios.push_back(times[1].median_s / times[0].median_s);
                pairs_by_ratio.insert({ratios.back(), {times[0].median_s, times[1].median_s}});
                tries = 0;
            }
        }
        verdict = judge_alternations(ratios, threshold);
        if (verdict.speed != Speed::inconclusive) {
            break;
        }
    }
    verdict.seconds = std::next(pairs_by_ratio.begin(), std::ssize(ratios) / 2)->second;
    return verdict;
}

} // namespace

RunRequest rerun_request(const Run& run, Session& session, const std::vector<std::string>& devices,
                         const std::stop_token& stop) {
    RunRequest request{parse_experiment(run.snapshot), run.settings, "rerun of " + run_name(run)};
    request.use_winners = false; // The settings hold those that it used.
    request.settings.devices = devices.empty() ? same_devices_here(run, session, stop) : devices;
    return request;
}

MeasureJob repeat_job(const LoadedExperiment& loaded, const Run& run, const Point& point,
                      Session& session, const std::stop_token& stop) {
    const DeviceInfo* stored = find_run_device(run, point.key.device);
    const DeviceInfo device = stored == nullptr ? session.device(point.key.device, stop)
                                                : session.same_device(*stored, stop);
    PointKey key = point.key;
    key.device = device.id;
    MeasureJob job = measure_job(loaded, run.settings, key, device);
    job.tuning = point.tuning;
    return job;
}

RunRequest peaks_request(const Run& run, Session& session, const std::stop_token& stop) {
    std::vector<std::string> devices = same_devices_here(run, session, stop);
    if (std::erase_if(devices, names_emulator) > 0 && devices.empty()) {
        throw Error(ErrorCode::usage, "the emulator takes no times, so it has no peaks");
    }
    return {load_experiment(locate_experiment(peaks_experiment())), {.devices = devices}};
}

void settle_by_alternation(std::vector<RunComparison>& comparisons, Session& session,
                           const std::function<void(const Progress&)>& progress,
                           const std::stop_token& stop) {
    struct Contest {
        SpeedVerdict* verdict;
        double threshold;
        std::array<MeasureJob, 2> jobs;
    };
    // A data file that has changed or a device that has gone is reported before anything runs.
    std::vector<Contest> contests;
    for (RunComparison& comparison : comparisons) {
        const SharedExperiment before = parse_experiment(comparison.old_run->snapshot);
        const SharedExperiment after = parse_experiment(comparison.new_run->snapshot);
        for (ComparedPoint& point : comparison.points) {
            if (point.speed.ratio && point.old_point && point.new_point) {
                contests.push_back(
                    {&point.speed,
                     comparison.options.threshold,
                     {turn_job(*before, *comparison.old_run, *point.old_point, session, stop),
                      turn_job(*after, *comparison.new_run, *point.new_point, session, stop)}});
            }
        }
    }
    std::size_t done = 0;
    for (const Contest& contest : contests) {
        if (progress) {
            progress({contest.jobs[1].key, Phase::timing, done++, contests.size()});
        }
        *contest.verdict = alternate(contest.jobs, contest.threshold, session, stop);
    }
}

} // namespace ulpbench
