#include "core/measure/jobs/jobs.h"
#include "core/measure/jobs/planned_point.h"
#include "core/measure/judge.h"
#include "core/measure/save.h"

namespace ulpbench {
namespace {

void record_trial(const PlannedPoint& planned, const Trial& trial, Point& point) {
    point.printed = trial.printed;
    if (!planned.device.traits().is_timed) {
        point.untimed_call_s = trial.timing.first_call_s;
        return;
    }
    const Call& call = planned.call;
    point.time = trial.timing;
    const double seconds = trial.timing.median_s;
    if (call.flops && seconds > 0) {
        point.flops_per_s = *call.flops / seconds;
    }
    if (call.bytes && seconds > 0) {
        point.bytes_per_s = *call.bytes / seconds;
    }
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
    const F64Result f64{f64_outputs, job.f64_point && job.f64_point->passed};
    const Point unjudged = point;
    judge_point(planned.problem, planned.call, trial, reference, f64, point);
    if (point.status == Status::inaccurate) {
        auto limits =
            worker.answers.find_fixed_point(planned.problem, planned.call, reference, job);
        if (!limits.empty()) {
            Call call = planned.call;
            limits.merge(call.limits);
            call.limits = std::move(limits);
            point = unjudged;
            judge_point(planned.problem, call, trial, reference, f64, point);
        }
    }
    if (point.status == Status::inaccurate && !point.expect_inaccurate) {
        if (auto mismatch =
                worker.answers.find_mismatch(planned.problem, trial.outputs, reference, job)) {
            blame_mismatch(std::move(*mismatch), point);
        }
    }
    if (!job.save.folder.empty()) {
        save_arrays(job.save, planned.problem, planned.call, trial.outputs, reference);
    }
}

} // namespace

void perform(const MeasureJob& job, WorkerState& worker, Point& point) {
    PlannedPoint planned = plan_point(job, worker.context, point);
    const BuiltKernel built = build_for_calling(planned, job, worker.context, point);
    worker.set_up.apply(planned.problem, job);
    worker.answers.check_rewrite(planned.problem, built.source, job);
    Trial trial = time_point(planned, built, job, worker);
    record_trial(planned, trial, point);
    check_point(planned, trial, job, worker, point);
    if (job.keep_outputs) {
        worker.f64_outputs.keep(planned.problem, job, std::move(trial.outputs));
    }
}

} // namespace ulpbench
