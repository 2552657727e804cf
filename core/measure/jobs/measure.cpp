#include "core/engine/make_room.h"
#include "core/measure/causes.h"
#include "core/measure/jobs/check_point.h"
#include "core/measure/judge.h"
#include "core/measure/vetting.h"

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
    point.energy_j = trial.energy_j;
    point.profile = trial.profile;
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
    const TrialPlan plan{job.budget_s.value_or(planned.problem.experiment().budget_s),
                         job.cold,
                         worker.timer_is_proven,
                         job.hopeless_s,
                         job.energy,
                         job.profile};
    engine::make_room_for(planned.call);
    Trial trial = run_trial(planned.problem, planned.call, planned.device, *built.program, plan,
                            worker.reporter);
    engine::make_room_for(planned.call);
    worker.timer_is_proven = worker.timer_is_proven || trial.timing.timer == Timer::device;
    trial.timing.build_s += built.build_s;
    return trial;
}

} // namespace

void perform(const MeasureJob& job, WorkerState& worker, Point& point) {
    PlannedPoint planned = plan_point(job, worker.context, point);
    if (job.profile && !planned.call.language->traits().is_interpreted()) {
        std::ranges::copy(planned.device.traits().line_options,
                          std::back_inserter(planned.call.options));
    }
    BuiltKernel built;
    precompile_during([&] { built = build_for_calling(planned, job, worker.context, point); },
                      planned.problem, job, worker.context, worker.reporter);
    worker.set_up.apply(planned.problem, job, job.fault_search != FaultSearch::never);
    FaultFinder faults(planned.problem, job, worker.context, worker.reporter);
    if (std::optional<FaultReport> report = faults.search_before_call()) {
        judge_by_faults(std::move(*report), point);
        return;
    }
    faults.check_rewrite(built.source); // It runs the kernel unwatched.
    Trial trial = time_point(planned, built, job, worker);
    record_trial(planned, trial, point);
    check_point(planned, trial, job, worker, faults, point);
    if (job.keep_outputs) {
        worker.f64_outputs.keep(planned.problem, job, std::move(trial.outputs));
    }
}

void perform(const CandidateJob& job, WorkerState& worker, Point& point) {
    PlannedPoint planned = plan_point(job, worker.context, point);
    const Call original = planned.call;
    for (const auto& [path, text] : job.files) {
        planned.call.source.files[path] = text;
    }
    for (const Data* output : original.outputs) {
        if (is_floating(output->type.value_or(original.real))) {
            planned.call.limits.at(output->name).min_digits = job.digits;
        }
    }
    const BuiltKernel built = build_for_calling(planned, job, worker.context, point);
    worker.set_up.apply(planned.problem, job, job.fault_search != FaultSearch::never);
    const Trial trial = time_point(planned, built, job, worker);
    record_trial(planned, trial, point);
    FaultFinder faults(planned.problem, job, worker.context, worker.reporter);
    Vetting vetting(planned.problem, original, job, worker.answers, faults, worker.reporter);
    const Point unjudged = point;
    vetting.settle(point, [&](const Reference& reference) {
        point = unjudged;
        judge_point(planned.problem, planned.call, trial, reference, {}, point);
        return point.status == Status::inaccurate;
    });
    // A NaN that the reference shares is the original's, so it is the original that is searched.
    if (const auto report =
            point.status == Status::ok ? faults.search(trial.outputs, point) : std::nullopt) {
        add_causes(*report, trial.outputs, point);
    }
}

} // namespace ulpbench
