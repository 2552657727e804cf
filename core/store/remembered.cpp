// What earlier runs tell later ones: the winners of tuning, and each device's peaks.

#include "core/results/json.h"
#include "core/store/compression.h"
#include "core/store/state.h"

namespace ulpbench {
namespace {

/// Each is opened for its winners, and a newer one at the same size hides it anyway.
constexpr int most_tuning_runs = 20;

std::string searched_device(const Run& run, const TuningSearch& search) {
    const DeviceInfo* const device = find_run_device(run, search.key.device);
    return device == nullptr ? search.key.device : device->name;
}

} // namespace

void Store::State::insert_winners(RunId id, const Run& run) {
    for (const TuningSearch& search : run.searches) {
        if (search.winner) {
            change("INSERT OR IGNORE INTO winners VALUES (?, ?, ?, ?)", search.source,
                   searched_device(run, search), std::string(name_of(search.key.precision)), id);
        }
    }
}

std::vector<TunedValues> Store::winners(const std::string& source, const std::string& device,
                                        Precision precision) {
    std::vector<TunedValues> found;
    state_->read([&] {
        SQLite::Statement rows = state_->query(
            "SELECT run FROM winners JOIN runs ON id = run WHERE (source, device, precision) = "
            "(?, ?, ?) AND deleted IS NULL ORDER BY started DESC, run DESC LIMIT ?",
            source, device, std::string(name_of(precision)), most_tuning_runs);
        while (rows.executeStep()) {
            const Run run = state_->read_outline(rows.getColumn(0).getInt64());
            for (const TuningSearch& search : run.searches) {
                if (search.winner && search.source == source && search.key.precision == precision &&
                    searched_device(run, search) == device) {
                    found.push_back(
                        {search.key.kernel, device, precision, search.key.params, *search.winner});
                }
            }
        }
    });
    return found;
}

DevicePeaks Store::State::read_peaks(const DeviceInfo& device) {
    SQLite::Statement rows =
        query("SELECT body FROM points WHERE id IN (SELECT max(points.id) FROM series "
              "JOIN points ON points.series = series.id JOIN runs ON runs.id = run "
              "WHERE (series.experiment, backend, device, cold) = (?, ?, ?, 0) AND status = 'ok' "
              "AND deleted IS NULL GROUP BY series.id)",
              peaks_experiment(), std::string(name_of(device.driver.backend)), device.name);
    std::vector<Point> points;
    while (rows.executeStep()) {
        points.push_back(decode<Point>(decompress(rows.getColumn(0).getString())));
    }
    return peaks_of(points);
}

DevicePeaks Store::peaks(const DeviceInfo& device) {
    DevicePeaks found;
    state_->read([&] { found = state_->read_peaks(device); });
    return found;
}

void Store::State::add_missing_peaks(Run& run) {
    for (const DeviceInfo& device : run.devices) {
        std::optional<DevicePeaks> peaks;
        for (Point& point : run.points) {
            if (point.key.device == device.id && !point.peak &&
                (point.flops_per_s || point.bytes_per_s)) {
                peaks = peaks ? peaks : read_peaks(device);
                point.peak = share_of_peak(point, *peaks);
            }
        }
    }
}

} // namespace ulpbench
