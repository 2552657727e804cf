#include "core/measure/causes.h"
#include "core/measure/fault_finder.h"
#include "core/measure/jobs/bad_access.h"
#include "core/measure/jobs/planned_point.h"
#include "core/measure/judge.h"
#include "core/measure/tracing.h"

namespace ulpbench {
namespace {

AffordableCall open_call(const PlannedPoint& planned, const TraceJob& job, WorkerState& worker) {
    const FileLock machine = take_machine(worker.reporter);
    return {planned.problem, preparing(job, worker.context, worker.set_up, worker.reporter),
            full_trace_budget, most_traced_elements(planned.call)};
}

Reference sample_as_reference(const TracedCall& call, const TracedValues& exact) {
    Reference reference;
    for (std::size_t number = 0; number < exact.size(); ++number) {
        const SampledOutput& output = call.outputs()[number];
        Answer& answer = reference.outputs[output.data->name];
        if (output.indices.empty()) {
            continue;
        }
        answer = {ReferenceKind::widened, call.call().kernel, false,
                  std::make_shared<const Array>(is_floating(output.type)
                                                    ? exact[number]
                                                    : exact[number].converted(output.type))};
        if (output.indices.size() < element_count(output.shape)) {
            answer.indices = output.indices;
        }
    }
    return reference;
}

/// About a second's work.
Operations most_for_device(const DeviceInfo& device) {
    return traits_of(device).emulates ? 5e7 : device.kind == DeviceKind::cpu ? 2e9 : 2e12;
}

/// Returns the device's outputs, if it was run.
Arrays trace_beside_device(AffordableCall& call, const TraceJob& job, WorkerState& worker,
                           Point& point) {
    const TracedValues exact = call->run({});
    worker.reporter.enter(Phase::building);
    PlannedPoint planned = plan_point(job, worker.context, point);
    const BuiltKernel built = build_for_calling(planned, job, worker.context, point);
    worker.set_up.apply(planned.problem, job);
    Trial trial;
    if (call->whole_cost() <= most_for_device(planned.info)) {
        trial = run_trial(planned.problem, planned.call, planned.device, *built.program,
                          {.is_timed = false}, worker.reporter);
        worker.reporter.enter(Phase::checking);
        judge_point(planned.problem, planned.call, trial, sample_as_reference(*call, exact), {},
                    point);
    } else {
        point.message =
            "A call of this size takes too long on the device, so only a sample was emulated.";
    }
    const FileLock machine = take_machine(worker.reporter);
    worker.reporter.enter(Phase::checking);
    point.trace =
        trace_call(*call, exact, trial.outputs.empty() ? nullptr : &trial.outputs, job.element);
    return std::move(trial.outputs);
}

} // namespace

void perform(const TraceJob& job, WorkerState& worker, Point& point) {
    const PlannedPoint asked = plan_point(job, worker.context, point);
    build_point(asked, job, worker.context, point);
    if (fails_for_bad_access(asked.problem, most_traced_elements(asked.call), job, worker, point)) {
        return;
    }
    AffordableCall call = open_call(asked, job, worker);
    TraceJob sized = job;
    sized.key.params = call->problem().params();
    sized.fault_search = FaultSearch::always;
    const Arrays outputs = trace_beside_device(call, sized, worker, point);
    if (auto report = FaultFinder(call->problem(), sized, worker.context, worker.reporter)
                          .search(outputs, point)) {
        std::erase_if(report->causes, [&](const Cause& cause) {
            return outputs.empty() && cause.harm == Harm::by_output;
        });
        add_causes(*report, outputs, point);
    }
    if (point.status == Status::wrong && sized.key.params != job.key.params) {
        const std::string message = describe_smaller(sized.key.params, point.message);
        point = {job.key};
        throw Error(ErrorCode::unsupported, message);
    }
}

} // namespace ulpbench
