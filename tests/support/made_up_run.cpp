#include "tests/support/made_up_run.h"

#include "core/base/hash.h"

#include <fmt/format.h>

#include <atomic>
#include <cmath>
#include <random>

namespace ulpbench {
namespace {

ErrorMetrics made_up_metrics(double digits, std::mt19937& random) {
    std::uniform_real_distribution<float> share;
    ErrorMetrics metrics{.max_ulp = 2, .scaled = std::pow(10, -digits), .digits = digits};
    for (std::size_t at = 0; at < 10; ++at) {
        const double value = share(random);
        metrics.worst_elements.push_back(
            {at, value, fmt::format("{:.32f}", value), 2, {{"x", share(random)}}, value});
    }
    metrics.worst = metrics.worst_elements.front();
    metrics.histogram = {900, 90, 10};
    ErrorProfile& profile = metrics.profiles.emplace_back();
    for (int bin = 0; bin < 128; ++bin) {
        profile.x.push_back(static_cast<float>(bin));
        profile.ulp.push_back(2 * share(random));
        profile.limit_ulp.push_back(1024 + 1024 * share(random));
    }
    HeatMap& map = metrics.heat_map.emplace(HeatMap{48, 48, 1e-9, 1e-7});
    while (map.cells.size() < map.rows * map.columns) {
        map.cells.push_back(static_cast<std::uint8_t>(100 + random() % 100));
    }
    return metrics;
}

} // namespace

DeviceInfo made_up_device(Backend backend, const std::string& id, const std::string& name) {
    return {.id = id,
            .driver = {backend},
            .kind = backend == Backend::cpu ? DeviceKind::cpu : DeviceKind::gpu,
            .name = name,
            .driver_version = "1.0",
            .compiler = "cc 1",
            .precisions = {Precision::f32, Precision::f64}};
}

Run made_up_run() {
    static std::atomic<int> made = 0;
    const int number = ++made;
    return {.uuid = hash_of(std::to_string(number)),
            .title = "Scaled vector sum",
            .complete = true,
            .started = 1'700'000'000 + 3600 * std::int64_t{number},
            .host = "bench",
            .version = "0.1.0",
            .x_axis = "n",
            .snapshot = {"axpy",
                         "axpy",
                         "experiment.toml",
                         {{"experiment.toml", "title = \"Scaled vector sum\"\n"},
                          {"axpy.cu", "int i = index();\ny[i] += a * x[i];\n"}}},
            .devices = {made_up_device(Backend::cuda, "cuda:0", "Card A")}};
}

Point made_up_point(const PointKey& key, double seconds, double digits) {
    std::mt19937 random(std::hash<double>()(seconds));
    std::uniform_real_distribution<double> scatter(0.995, 1.005);
    Timing time{.timer = Timer::device,
                .median_s = seconds,
                .low_s = 0.999 * seconds,
                .high_s = 1.001 * seconds,
                .samples = 300,
                .round_trip_s = 3 * seconds,
                .round_medians = {seconds, seconds, seconds}};
    while (time.sample_s.size() < time.samples) {
        time.sample_s.push_back(static_cast<float>(seconds * scatter(random)));
        time.yardsticks_s.push_back(static_cast<float>(3e-6 * scatter(random)));
    }
    const OutputErrors output{.shape = {100, 100},
                              .reference = ReferenceKind::written,
                              .independent = true,
                              .elements = 10'000,
                              .checked = 10'000,
                              .metrics = made_up_metrics(digits, random)};
    return {.key = key,
            .status = Status::ok,
            .time = time,
            .outputs = {{"y", output}},
            .build = {.succeeded = true, .options = "-O3"}};
}

PointKey made_up_key(double n) {
    return {"plain", "cuda:0", Precision::f32, {{"n", n}}};
}

} // namespace ulpbench
