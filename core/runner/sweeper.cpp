#include "core/runner/sweeper.h"

#include "core/base/text.h"
#include "core/runner/forecast.h"
#include "core/runner/winners.h"

#include <fmt/format.h>

#include <set>

namespace ulpbench {
namespace {

class Sweeper {
public:
    Sweeper(Sweep sweep, Fleet& fleet, Store* store, const RunObserver& observer)
        : sweep_(std::move(sweep)), run_(sweep_.run), fleet_(fleet), store_(store),
          observer_(observer), forecast_(*sweep_.experiment, run_.x_axis) {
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
        try {
            measure_missing(stop);
            run_.complete = true;
            keep([&] { store_->complete_run(run_.id); });
        } catch (const Error& failure) {
            if (failure.code() != ErrorCode::interrupted) {
                throw;
            }
        }
        return {std::move(run_), store_error_};
    }

private:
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

    void measure_missing(const std::stop_token& stop) {
        std::set<std::string> present;
        for (const Point& point : run_.points) {
            present.insert(describe(point.key));
            forecast_.add(point);
        }
        for (const PointKey& key : sweep_.keys) {
            if (present.contains(describe(key))) {
                continue;
            }
            const Stopwatch watch;
            Point point = measure(key, stop);
            // Later sizes take longer, so the recent points count most.
            pace_s_ = pace_s_ ? 0.8 * *pace_s_ + 0.2 * watch.seconds() : watch.seconds();
            point.peak = share_of_peak(point, peaks_[key.device]);
            keep([&] { store_->add_point(run_.id, point); });
            forecast_.add(point);
            run_.points.push_back(std::move(point));
            if (observer_.point) {
                observer_.point(run_.points.back());
            }
        }
    }

    Point measure(const PointKey& key, const std::stop_token& stop) {
        if (find_named(run_.settings.params, run_.x_axis) == nullptr) {
            if (std::string reason = forecast_.reason_to_skip(key); !reason.empty()) {
                return {key, Status::skipped, std::move(reason)};
            }
        }
        const DeviceInfo& device = sweep_.devices.at(key.device);
        std::map<std::string, std::string>& failed = failed_attempts_[format_params(key.params)];
        MeasureJob job{.snapshot = run_.snapshot,
                       .key = key,
                       .timeout_s = run_.settings.timeout_s,
                       .cold = run_.settings.cold,
                       .save = sweep_.save,
                       .tuning = tuning_for(*sweep_.experiment, run_.settings.tuned, device, key),
                       .device_index = device.index,
                       .with_twin = precisions_.size() > 1,
                       .witnesses = forecast_.witnesses(key, device.driver.backend),
                       .failed_attempts = failed};
        job.save.stem = file_stem(key);
        report(key, Phase::building);
        Point point = fleet_.worker(device).measure(
            job, [&](Phase phase) { report(key, phase); }, stop);
        failed = job.failed_attempts;
        return point;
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
        const Kernel* kernel = sweep_.experiment->find_kernel(key.kernel);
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
    Fleet& fleet_;
    Store* store_;
    const RunObserver& observer_;
    Forecast forecast_;
    std::set<Precision> precisions_;
    std::map<std::string, std::set<double>> values_;
    std::map<std::string, std::map<std::string, std::string>> failed_attempts_; ///< By parameters.
    std::map<std::string, DevicePeaks> peaks_;
    std::optional<double> pace_s_;
    std::string store_error_;
};

} // namespace

RunOutcome measure_sweep(Sweep sweep, Fleet& fleet, Store* store, const RunObserver& observer,
                         const std::stop_token& stop) {
    return Sweeper(std::move(sweep), fleet, store, observer).run(stop);
}

} // namespace ulpbench
