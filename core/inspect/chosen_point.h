// Which point an inspection looks at: one of a request, or one of a run that was measured.
#pragma once

#include "core/runner/session.h"

namespace ulpbench {

struct ChosenPoint {
    SharedExperiment loaded;
    DeviceInfo device;
    MeasureJob job;
};

enum class PointPreference {
    any_source,
    launched, ///< Kernels with a launch size come before host code.
};

/// The request's first point that has a source to rebuild, f64 coming last. It has the tuned values
/// that a run into `store` would use. `store` may be null. Throws as `Session::plan` does.
ChosenPoint choose_point(Session& session, const RunRequest& request, PointPreference preference,
                         Store* store, const std::stop_token& stop);

/// One of a run's points as it was measured, on the device here that has the name of its own. The
/// store at `store` supplies the run's data files. Throws `no_device`.
ChosenPoint choose_measured_point(Session& session, const Run& run, const Point& point,
                                  const Path& store, const std::stop_token& stop);

/// The run's first point of the same kernel, device and precision, which is normally the smallest.
const Point& first_size_of(const Run& run, const Point& point);

} // namespace ulpbench
