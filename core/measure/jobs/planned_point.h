// The steps that every job begins with: planning the call, and building its kernel.
#pragma once

#include "core/measure/worker_context.h"

namespace ulpbench {

struct PlannedPoint {
    Device& device;
    DeviceInfo info; ///< The device's, with the kind that the call was planned for.
    Problem problem;
    Call call;
};

/// Throws `unsupported` if the device lacks the precision.
PlannedPoint plan_point(const KernelJob& job, WorkerContext& context, Point& point,
                        std::optional<DeviceKind> as_kind = {});

/// Puts the build's report and findings into `point`. It runs none of the kernel's code.
BuiltKernel build_point(const PlannedPoint& planned, const KernelJob& job, WorkerContext& context,
                        Point& point, bool with_assembly = false);

/// Likewise for a job that will call it: the data must fit, and the arguments suit the kernel.
BuiltKernel build_for_calling(const PlannedPoint& planned, const KernelJob& job,
                              WorkerContext& context, Point& point);

} // namespace ulpbench
