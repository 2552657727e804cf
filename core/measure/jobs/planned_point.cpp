#include "core/measure/jobs/planned_point.h"

#include "core/backends/binding.h"
#include "core/engine/read_call.h"
#include "core/measure/limits.h"

#include <fmt/format.h>

namespace ulpbench {

PlannedPoint plan_point(const KernelJob& job, WorkerContext& context, Point& point,
                        std::optional<DeviceKind> as_kind) {
    const Experiment& experiment = context.experiment(job.snapshot);
    const Kernel* kernel = experiment.find_kernel(job.key.kernel);
    if (kernel == nullptr) {
        throw Error(ErrorCode::usage, "the experiment has no kernel '" + job.key.kernel + "'");
    }
    context.set_emulation(job.emulation);
    Device& device = context.device(job.device_index);
    DeviceInfo info = device.info();
    info.kind = as_kind.value_or(info.kind);
    const Precision precision = job.key.precision;
    point.expect_inaccurate = kernel->form(info, precision).expect_inaccurate;

    Problem problem(experiment, job.key.params);
    Call call = engine::plan_read_call(problem, *kernel, info, precision, element_type(precision),
                                       job.tuning);
    require_precision(info, precision);
    return {device, std::move(info), std::move(problem), std::move(call)};
}

BuiltKernel build_point(const PlannedPoint& planned, const KernelJob& job, WorkerContext& context,
                        Point& point, bool with_assembly) {
    const Call& call = planned.call;
    BuiltKernel built = context.build(planned.device, call, job.switches);
    point.build = built.program->report(with_assembly);
    if (call.routine) {
        point.findings = built.program->findings();
    } else if (!call.language->traits().is_interpreted()) {
        point.build.rewrite = built.source.rewrite;
        point.precision_by = built.source.precision_by;
        point.findings = built.source.findings;
    }
    if (contains(planned.info.storage_only, call.precision) &&
        !call.language->traits().computes_in_16_bits) {
        point.findings.push_back(
            {FindingCode::storage_only,
             fmt::format("This device has no {0} arithmetic: data is stored in {0}, and each "
                         "operation is done in f32.",
                         name_of(call.precision))});
    }
    return built;
}

BuiltKernel build_for_calling(const PlannedPoint& planned, const KernelJob& job,
                              WorkerContext& context, Point& point) {
    require_room(planned.info, planned.call);
    BuiltKernel built = build_point(planned, job, context, point);
    check_arguments(planned.problem, planned.call, *built.program);
    return built;
}

} // namespace ulpbench
