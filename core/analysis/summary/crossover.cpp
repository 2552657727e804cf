#include "core/analysis/summary/crossover.h"

#include "core/analysis/labels.h"
#include "core/analysis/metrics.h"
#include "core/analysis/plots/series.h"

#include <cmath>

namespace ulpbench {
namespace {

using BestTimes = std::map<double, double>;

void keep_best(BestTimes& best, double x, double seconds) {
    double& kept = best.try_emplace(x, seconds).first->second;
    kept = std::min(kept, seconds);
}

/// Where the speed-up passes 1 between two sizes, given as (x, speed-up).
double crossing(std::pair<double, double> behind, std::pair<double, double> ahead) {
    const double share = std::log(behind.second) / std::log(behind.second / ahead.second);
    if (behind.first <= 0) {
        return std::lerp(behind.first, ahead.first, share);
    }
    return behind.first * std::pow(ahead.first / behind.first, share);
}

std::optional<Crossover> crossover_of(const Run& run, const std::string& gpu, Precision precision,
                                      Metric metric) {
    const auto takes_part = [&](const Point& point) {
        return point.key.precision == precision && has_usable_time(point) &&
               point.status != Status::inaccurate;
    };
    Params others;
    for (const Point& point : run.points) {
        if (point.key.device == gpu && takes_part(point)) {
            others = params_without(point.key.params, run.x_axis);
        }
    }
    BestTimes on_gpu;
    BestTimes on_cpu;
    for (const Point& point : run.points) {
        const DeviceInfo* device = find_run_device(run, point.key.device);
        if (device != nullptr && (device->id == gpu || device->kind == DeviceKind::cpu) &&
            takes_part(point) && params_without(point.key.params, run.x_axis) == others) {
            keep_best(device->id == gpu ? on_gpu : on_cpu, param_value(point, run.x_axis),
                      *metric_value(metric, point));
        }
    }
    std::vector<std::pair<double, double>> speed_ups;
    for (const auto& [x, seconds] : on_gpu) {
        if (on_cpu.contains(x)) {
            speed_ups.emplace_back(x, on_cpu[x] / seconds);
        }
    }
    if (speed_ups.empty()) {
        return std::nullopt;
    }
    Crossover crossover{.device = gpu,
                        .precision = precision,
                        .largest_x = speed_ups.back().first,
                        .speed_up = speed_ups.back().second,
                        .sizes = speed_ups.size()};
    std::size_t first_ahead = speed_ups.size();
    while (first_ahead > 0 && speed_ups[first_ahead - 1].second > 1) {
        --first_ahead;
    }
    if (first_ahead == 0) {
        crossover.kind = Crossover::Kind::always;
    } else if (first_ahead < speed_ups.size()) {
        crossover.kind = Crossover::Kind::from;
        crossover.x = crossing(speed_ups[first_ahead - 1], speed_ups[first_ahead]);
    }
    return crossover;
}

} // namespace

std::vector<Crossover> find_crossovers(const Run& run, bool round_trip) {
    std::vector<Crossover> found;
    for (const DeviceInfo& device : run.devices) {
        if (device.kind == DeviceKind::cpu) {
            continue;
        }
        for (const Precision precision : all_precisions) {
            const Metric metric = round_trip ? Metric::round_trip : Metric::time;
            if (auto crossover = crossover_of(run, device.id, precision, metric)) {
                found.push_back(std::move(*crossover));
            }
        }
    }
    return found;
}

std::string format_crossing(double x) {
    if (x == 0) {
        return "0";
    }
    const double step = std::pow(10.0, std::floor(std::log10(std::abs(x))) - 1);
    return format_value(Unit::number, std::round(x / step) * step);
}

} // namespace ulpbench
