#include "core/measure/jobs/jobs.h"
#include "core/measure/jobs/planned_point.h"
#include "core/measure/judge.h"
#include "core/measure/save.h"

namespace ulpbench {
namespace {

void record_trial(const Call& call, const Trial& trial, Point& point) {
    point.time = trial.timing;
    const double seconds = trial.timing.median_s;
    if (call.flops && seconds > 0) {
        point.flops_per_s = *call.flops / seconds;
    }
    if (call.bytes && seconds > 0) {
        point.bytes_per_s = *call.bytes / seconds;
    }
    point.printed = trial.printed;
    if (!trial.printed.empty()) {
        point.findings.push_back({FindingCode::printed,
                                  "The kernel prints, and its time includes that. Take printf out "
                                  "before trusting the time."});
    }
}

Trial time_point(const PlannedPoint& planned, const BuiltKernel& built, const MeasureJob& job,
                 WorkerState& worker) {
    const TrialPlan plan{job.budget_s.value_or(planned.problem.experiment().budget_s), job.cold,
                         worker.timer_is_proven, job.hopeless_s};
    Trial trial = run_trial(planned.problem, planned.call, planned.device, *built.program, plan,
                            worker.reporter);
    worker.timer_is_proven = worker.timer_is_proven || trial.timing.timer == Timer::device;
    trial.timing.build_s = built.build_s;
    return trial;
}

void check_point(const PlannedPoint& planned, const Trial& trial, const MeasureJob& job,
                 WorkerState& worker, Point& point) {
    const Arrays* f64_outputs = worker.f64_outputs.find(planned.problem, job);
    const Reference reference = worker.answers.find(planned.problem, planned.call, job);
    worker.reporter.enter(Phase::checking);
    judge_point(planned.problem, planned.call, trial, reference,
                {f64_outputs, job.f64_point && job.f64_point->passed}, point);
    if (!job.save.folder.empty()) {
        save_arrays(job.save, planned.problem, planned.call, trial.outputs, reference);
    }
}

} // namespace

void perform(const MeasureJob& job, WorkerState& worker, Point& point) {
    PlannedPoint planned = plan_point(job, worker.context, point);
    const BuiltKernel built = build_for_calling(planned, job, worker.context, point);
    worker.set_up.apply(planned.problem, job);
    Trial trial = time_point(planned, built, job, worker);
    record_trial(planned.call, trial, point);
    check_point(planned, trial, job, worker, point);
    if (job.keep_outputs) {
        worker.f64_outputs.keep(planned.problem, job, std::move(trial.outputs));
    }
}

} // namespace ulpbench
