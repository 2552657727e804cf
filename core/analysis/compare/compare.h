// Two runs side by side: what differs, and for each point a verdict on speed and on accuracy.
#pragma once

#include "core/analysis/compare/changes.h"
#include "core/analysis/compare/speed.h"

namespace ulpbench {

/// What may differ between two points that are held against each other.
enum class Across { nothing, device, precision, kernel };

constexpr auto names_of(Across /*tag*/) {
    return name_table("nothing", "device", "precision", "kernel");
}

struct CompareOptions {
    Across across = Across::nothing;
    double threshold = 0.05; ///< The least change in time that counts: 5%.
};

enum class Accuracy { same, better, worse };

constexpr auto names_of(Accuracy /*tag*/) {
    return name_table("same", "better", "worse");
}

/// Indices in the runs' `points`. One is missing for a point that only the other run has.
struct PointPair {
    std::optional<std::size_t> old_point;
    std::optional<std::size_t> new_point;

    bool is_whole() const { return old_point && new_point; }
};

struct ComparedPoint : PointPair {
    SpeedVerdict speed;
    Accuracy accuracy = Accuracy::same;
    std::optional<double> digits_gained; ///< By the output that decides the verdict.
    std::string accuracy_reason;
};

/// It refers to the runs, which must outlive it.
struct RunComparison {
    const Run* old_run = nullptr;
    const Run* new_run = nullptr;
    CompareOptions options;
    std::vector<Change> changes;
    std::vector<ComparedPoint> points; ///< In the new run's order; then the old run's leftovers.

    /// The run that names a point: the new one if it has the point.
    const Run& run_of(const PointPair& pair) const { return pair.new_point ? *new_run : *old_run; }
    const Point& point_of(const PointPair& pair) const {
        return run_of(pair).points[pair.new_point ? *pair.new_point : *pair.old_point];
    }
};

/// Devices pair by back end and name. A point can be in several pairs, as when one CPU is held
/// against two cards.
std::vector<PointPair> pair_points(const Run& old_run, const Run& new_run, Across across);

RunComparison compare_runs(const Run& old_run, const Run& new_run,
                           const CompareOptions& options = {});

/// Each of the later runs against the first.
std::vector<RunComparison> compare_with_first(const std::vector<Run>& runs,
                                              const CompareOptions& options);

/// Slower or less accurate.
bool is_regression(const ComparedPoint& point);

/// "run 7", or the title of one that is in no store.
std::string run_name(const Run& run);

} // namespace ulpbench
