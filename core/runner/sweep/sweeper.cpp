#include "core/runner/sweep/sweeper.h"

#include "core/base/text.h"
#include "core/runner/dispatch.h"
#include "core/runner/sweep/fault_schedule.h"
#include "core/runner/sweep/forecast.h"
#include "core/runner/sweep/measure_job.h"
#include "core/runner/tuning/winners.h"

#include <fmt/format.h>

#include <set>

namespace ulpbench {
namespace {

/// The same text for the points that differ only in precision.
std::string describe_at_f64(const PointKey& key) {
    return describe({key.kernel, key.device, Precision::f64, key.params});
}

class Sweeper {
public:
    Sweeper(Sweep sweep, Machines& machines, Store* store, const RunObserver& observer)
        : sweep_(std::move(sweep)), run_(sweep_.run), machines_(machines), store_(store),
          observer_(observer), forecast_(sweep_.loaded->experiment, run_.x_axis),
          fault_schedule_(run_.x_axis, has_chosen_sizes()) {
        for (const PointKey& key : sweep_.keys) {
            precisions_.insert(key.precision);
            for (const auto& [name, value] : key.params) {
                values_[name].insert(value);
            }
        }
    }

    RunOutcome run(const std::stop_token& stop) {
        if (run_.id == 0) {
            keep([&] { run_.id = store_->begin_run(run_); });
        }
        for (const DeviceInfo& device : run_.devices) {
            keep([&] { peaks_[device.id] = store_->peaks(device); });
        }
        if (observer_.started) {
            observer_.started(run_);
        }
        std::string fault;
        try {
            fault = measure_missing(stop);
            run_.complete = fault.empty();
            if (run_.complete) {
                keep([&] { store_->complete_run(run_.id); });
            }
        } catch (const Error& failure) {
            if (failure.code() != ErrorCode::interrupted) {
                if (run_.points.empty()) {
                    throw;
                }
                fault = failure.describe();
            }
        }
        return {std::move(run_), store_error_, fault};
    }

private:
    bool has_chosen_sizes() const {
        return find_named(run_.settings.params, run_.x_axis) != nullptr;
    }

    /// After a failure the run goes on in memory, from where it can still be exported.
    void keep(const std::function<void()>& write) {
        try {
            if (store_ != nullptr && store_error_.empty()) {
                write();
            }
        } catch (const Error& failure) {
            store_error_ = failure.describe();
        }
    }

    std::string measure_missing(const std::stop_token& stop) {
        std::set<std::string> present;
        for (const Point& point : run_.points) {
            present.insert(describe(point.key));
            learn_from(point);
        }
        std::vector<const PointKey*> missing;
        std::vector<PendingPoint> pending;
        for (const PointKey& key : sweep_.keys) {
            if (!present.contains(describe(key))) {
                missing.push_back(&key);
                pending.push_back({sweep_.devices.at(key.device), describe_at_f64(key)});
            }
        }
        const DispatchHooks hooks{[&](std::size_t at) { return start(*missing[at]); },
                                  [&](std::size_t at, Phase phase) { report(*missing[at], phase); },
                                  [&](std::size_t /*at*/, const PointJob& job, Point point) {
                                      failed_attempts(point.key) = common_part(job).failed_attempts;
                                      add(std::move(point));
                                  }};
        return dispatch(pending, machines_, hooks, AllocationPolicy::release, stop);
    }

    std::optional<PointJob> start(const PointKey& key) {
        if (!has_chosen_sizes()) {
            if (std::string reason = forecast_.reason_to_skip(key); !reason.empty()) {
                add({key, Status::skipped, std::move(reason)});
                return std::nullopt;
            }
        }
        const DeviceInfo& device = sweep_.devices.at(key.device);
        MeasureJob job = measure_job(*sweep_.loaded, run_.settings, key, device, forecast_);
        job.save = sweep_.save;
        job.tuning = tuning_for(sweep_.loaded->experiment, run_.settings.tuned, device, key);
        if (job.fault_search != FaultSearch::never && fault_schedule_.takes(key, job.tuning)) {
            job.fault_search = FaultSearch::always;
        }
        job.traces_lesson = !traced_series_.contains(describe_series(key, run_.x_axis));
        if (key.precision == Precision::f64) {
            job.keep_outputs = precisions_.size() > 1;
        } else if (const auto wider = f64_points_.find(describe_at_f64(key));
                   wider != f64_points_.end()) {
            job.f64_point = wider->second;
        }
        job.failed_attempts = failed_attempts(key);
        job.save.stem = file_stem(key);
        report(key, Phase::building);
        return job;
    }

    void learn_from(const Point& point) {
        forecast_.add(point);
        fault_schedule_.add(point);
        if (point.trace) {
            traced_series_.insert(describe_series(point.key, run_.x_axis));
        }
        // Calling a kernel that overruns again would spoil the worker of the narrower point.
        if (point.key.precision == Precision::f64 && seconds_of_call(point) &&
            !has_finding(point, FindingCode::overrun)) {
            f64_points_[describe(point.key)] = {point.tuning, point.status == Status::ok};
        }
    }

    void add(Point point) {
        // Later sizes take longer, so the recent points count most.
        const double seconds = std::exchange(since_point_, {}).seconds();
        pace_s_ = pace_s_ ? 0.8 * *pace_s_ + 0.2 * seconds : seconds;
        point.peak = share_of_peak(point, peaks_[point.key.device]);
        keep([&] { store_->add_point(run_.id, point); });
        learn_from(point);
        run_.points.push_back(std::move(point));
        if (observer_.point) {
            observer_.point(run_.points.back());
        }
    }

    /// A reference that failed on one machine may work on another.
    std::map<std::string, std::string>& failed_attempts(const PointKey& key) {
        return failed_attempts_[host_of(key.device) + "/" + format_params(key.params)];
    }

    void report(const PointKey& key, Phase phase) const {
        if (!observer_.progress) {
            return;
        }
        Progress progress{key, phase, run_.points.size(), sweep_.keys.size()};
        if (pace_s_) {
            progress.seconds_left = *pace_s_ * static_cast<double>(progress.total - progress.done);
        }
        observer_.progress(progress);
    }

    /// The device and the parameters are named only where they tell files apart.
    std::string file_stem(const PointKey& key) const {
        std::string stem = fmt::format("{}.{}", key.kernel, name_of(key.precision));
        const Kernel* kernel = sweep_.loaded->experiment.find_kernel(key.kernel);
        const auto devices = std::ranges::count_if(sweep_.devices, [&](const auto& entry) {
            return kernel->runs_on(entry.second.driver.backend);
        });
        if (devices > 1) {
            std::string device = key.device;
            std::ranges::replace(device, ':', '-');
            stem += "." + device;
        }
        for (const auto& [name, value] : key.params) {
            if (values_.at(name).size() > 1) {
                stem += fmt::format(".{}={}", name, format_number(value));
            }
        }
        return stem;
    }

    Sweep sweep_;
    Run& run_;
    Machines& machines_;
    Store* store_;
    const RunObserver& observer_;
    Forecast forecast_;
    FaultSchedule fault_schedule_;
    std::set<Precision> precisions_;
    std::set<std::string> traced_series_;
    std::map<std::string, F64Point> f64_points_; ///< Those that gave outputs.
    std::map<std::string, std::set<double>> values_;
    std::map<std::string, std::map<std::string, std::string>> failed_attempts_;
    std::map<std::string, DevicePeaks> peaks_;
    Stopwatch since_point_;
    std::optional<double> pace_s_;
    std::string store_error_;
};

} // namespace

RunOutcome measure_sweep(Sweep sweep, Machines& machines, Store* store, const RunObserver& observer,
                         const std::stop_token& stop) {
    return Sweeper(std::move(sweep), machines, store, observer).run(stop);
}

} // namespace ulpbench
