// One kernel on one device at one precision and one set of parameter values, as measured.
#pragma once

#include "core/results/data_tile.h"
#include "core/results/finding.h"
#include "core/results/inspection.h"
#include "core/results/output_errors.h"
#include "core/results/profile.h"

namespace ulpbench {

/// "n=1000 k=3".
std::string format_params(const Params& params);

struct PointKey {
    std::string kernel;
    std::string device; ///< A DeviceInfo's id.
    Precision precision = Precision::f32;
    Params params;

    bool operator==(const PointKey&) const = default;
};

/// "tuned f32 n=1000 on opencl:0".
std::string describe(const PointKey& key);

/// The same text for the points that differ only in the parameter `axis`.
std::string describe_series(PointKey key, const std::string& axis);

enum class Status {
    ok,
    unchecked,
    inaccurate,
    wrong,
    build_error,
    crashed,
    timeout,
    skipped,
    unsupported,
};

constexpr auto names_of(Status /*tag*/) {
    return name_table("ok", "unchecked", "inaccurate", "wrong", "build_error", "crashed", "timeout",
                      "skipped", "unsupported");
}

enum class Timer { device, host };

constexpr auto names_of(Timer /*tag*/) {
    return name_table("device", "host");
}

/// All in seconds, and of one call.
struct Timing {
    Timer timer = Timer::host;
    double median_s = 0;
    double low_s = 0; ///< With `high_s`, the median's 95% interval.
    double high_s = 0;
    std::size_t samples = 0;
    double build_s = 0;
    double upload_s = 0;
    double first_call_s = 0;
    double download_s = 0;
    double round_trip_s = 0;
    std::vector<float> sample_s;       ///< Every sample, in the order taken.
    std::vector<double> round_medians; ///< Their spread shows drift.
    std::vector<float> yardsticks_s;   ///< `time_yardstick` after each sample, on a processor.
    double crowding = 0;            ///< `crowding_between` first and last sample, on a processor.
    std::size_t graph_launches = 0; ///< Of one call, if they were replayed as a CUDA graph.
};

enum class Bound { memory, arithmetic };

constexpr auto names_of(Bound /*tag*/) {
    return name_table("memory", "arithmetic");
}

/// A point's rates against the peaks that were measured on its device.
struct PeakShare {
    double share = 0;           ///< The larger of its shares of the two peaks.
    std::optional<Bound> bound; ///< The roof above it, if both of its rates are known.
    std::optional<double> flops_per_s;
    std::optional<double> bytes_per_s;
};

struct Point {
    PointKey key;
    Status status = Status::unchecked;
    std::string message;
    bool expect_inaccurate = false; ///< The experiment says that the loss is the lesson.
    std::vector<Finding> findings;
    std::optional<PrecisionBy> precision_by;
    std::optional<Timing> time;
    std::optional<double> flops_per_s;
    std::optional<double> bytes_per_s;
    std::optional<PeakShare> peak;
    Named<OutputErrors> outputs;
    Params tuning;
    BuildReport build;
    std::string printed; ///< The start of what the kernel or its driver printed.
    /// In place of `time` on a device that is not timed. It only foretells the cost of larger
    /// sizes.
    std::optional<double> untimed_call_s;
    std::optional<Trace> trace;
    std::optional<double> energy_j; ///< Of one call, for the whole card.
    std::optional<Profile> profile;
    // The answers to other jobs than a measurement, which are never stored.
    std::string searched_part; ///< Of the call, by a search for faults. Empty for all of it.
    std::vector<Proposal> proposals;
    std::optional<InputSearch> input_search;
    std::optional<Accesses> accesses;
    std::optional<DataTile> tile;
};

/// How long one call took, whether or not it was timed. Missing if the point gave no outputs.
std::optional<double> seconds_of_call(const Point& point);

/// Its message, less the file and line that it starts with.
std::string without_place(const Finding& finding);

/// No time without a verdict.
void drop_times(Point& point);

/// Whether it is `unsupported` for a bad access that the kernel has only after its rewrite.
bool is_fault_of_rewrite(const Point& point);

/// A point that should make a script fail: not ok, unchecked, skipped, unsupported or expected.
bool is_failure(const Point& point);

/// The fewest right digits among the outputs that were checked. Exact integers count only where
/// nothing else has digits. Missing if an output failed with no digits to its name.
std::optional<double> least_digits(const Point& point);

/// Whether `least_digits` is that of exact integers, which people are told is "exact".
bool is_exact(const Point& point);

bool fails_only_in_integers(const Point& point);

/// Whether it has a trace that loses about as many digits as the point does. If not, the cause is
/// something other than the rounding of its lines.
bool trace_explains(const Point& point);

bool has_finding(const Point& point, FindingCode code);

} // namespace ulpbench
