#include "core/measure/jobs/check_point.h"

#include "core/measure/causes.h"
#include "core/measure/judge.h"
#include "core/measure/save.h"
#include "core/measure/tracing.h"
#include "core/measure/vetting.h"
#include "core/results/finding_weight.h"

#include <fmt/format.h>

#include <cmath>

namespace ulpbench {
namespace {

std::size_t failed_elements(const Point& point) {
    std::size_t failed = 0;
    for (const auto& [name, errors] : point.outputs) {
        failed += errors.metrics ? errors.metrics->failed : 0;
    }
    return failed;
}

class PointCheck {
public:
    PointCheck(const PlannedPoint& planned, const Trial& trial, const MeasureJob& job,
               WorkerState& worker, FaultFinder& faults, Point& point)
        : problem_(planned.problem), call_(planned.call), trial_(trial), job_(job), worker_(worker),
          faults_(faults),
          vetting_(planned.problem, planned.call, job, worker.answers, faults, worker.reporter),
          f64_{worker.f64_outputs.find(problem_, job), job.f64_point && job.f64_point->passed},
          unjudged_(point), point_(point) {}

    void run() {
        reference_ = vetting_.settle(point_, [this](const Reference& reference) {
            point_ = unjudged_;
            judge_point(problem_, call_, trial_, reference, f64_, point_);
            return is_unexplained();
        });
        allow_for_fixed_point();
        release_unneeded_reference();
        find_causes();
        doubt_reference();
        look_at_lanes();
        add_trace();
        worker_.reporter.enter(Phase::checking);
        if (!job_.save.folder.empty()) {
            save_arrays(job_.save, problem_, call_, trial_.outputs, reference_);
        }
    }

private:
    bool is_unexplained() const {
        return point_.status == Status::inaccurate && !point_.expect_inaccurate;
    }

    Point judged(const Call& call, const Trial& trial) const {
        worker_.reporter.enter(Phase::checking);
        Point point = unjudged_;
        judge_point(problem_, call, trial, reference_, f64_, point);
        return point;
    }

    void allow_for_fixed_point() {
        if (point_.status != Status::inaccurate) {
            return;
        }
        auto limits = worker_.answers.find_fixed_point(problem_, call_, reference_, job_);
        if (limits.empty()) {
            return;
        }
        const std::string name = limits.begin()->first;
        limits.insert(call_.limits.begin(), call_.limits.end());
        Call lenient_call = call_;
        lenient_call.limits = std::move(limits);
        Point lenient = judged(lenient_call, trial_);
        if (lenient.status != Status::ok) {
            return;
        }
        call_ = std::move(lenient_call);
        point_ = std::move(lenient);
        point_.status = Status::unchecked;
        point_.message =
            fmt::format("Rounding changes the last digits of the integers in '{}'. That is "
                        "right for fixed point, and wrong for an index or packed fields. Say "
                        "which: give it 'rtol', or 'atol = 0'.",
                        name);
    }

    /// The search for faults needs much memory too.
    void release_unneeded_reference() {
        if (point_.status == Status::ok && !has_finding(point_, FindingCode::outliers) &&
            job_.save.folder.empty()) {
            reference_ = {};
        }
    }

    /// Only decisions that account for some of the device's failures are told.
    bool add_other_decisions() {
        std::optional<OtherDecisions> other = faults_.find_decisions(trial_.outputs, point_);
        if (!other) {
            return false;
        }
        const std::size_t left = failed_elements(
            judged(call_, {.outputs = std::move(other->outputs), .unchanged = trial_.unchanged}));
        if (left >= failed_elements(point_)) {
            return false;
        }
        lead_with_causes(other->findings, point_);
        if (left == 0 && other->are_narrow) {
            allow_for_stored_scales(point_, HUGE_VAL);
        }
        return true;
    }

    void find_causes() {
        if (call_.language->traits().is_interpreted()) {
            if (!add_causes(report_exceptions(problem_, call_, trial_), trial_.outputs, point_)) {
                allow_for_stored_scales(point_, 1); // Its decisions cannot be replayed.
            }
            return;
        }
        const std::optional<FaultReport> report = faults_.search(trial_.outputs, point_);
        const bool has_cause = report && add_causes(*report, trial_.outputs, point_);
        const bool has_outliers =
            job_.fault_search == FaultSearch::always && has_finding(point_, FindingCode::outliers);
        if (!has_cause && (is_unexplained() || has_outliers) && add_other_decisions()) {
            return;
        }
        const bool is_sound = report && report->coverage.is_whole && !has_cause;
        if (is_unexplained()) {
            look_for_mismatch(trial_.outputs, report);
            // The search saw one rank, and not how several share the work.
            if (is_sound && is_unexplained() && call_.ranks <= 1 &&
                !has_finding(point_, FindingCode::varies_between_runs)) {
                blame_rounding(call_, point_);
            } else if (is_unexplained() && call_.ranks > 1 && !has_cause) {
                point_.message += fmt::format(
                    " The reference ran on one rank, so also look at how {} share the work.",
                    call_.ranks);
            }
        } else if (is_sound && report->causes.empty() && call_.ranks <= 1 &&
                   has_finding(point_, FindingCode::unwritten)) {
            // The source writes every element. Later calls may differ for state that it keeps.
            Arrays first_call = trial_.earlier_outputs;
            first_call.insert(trial_.outputs.begin(), trial_.outputs.end());
            look_for_mismatch(first_call, report);
        }
    }

    void doubt_reference() {
        // A pass in f64 clears the reference.
        if (!is_unexplained() || has_alarm(point_) || f64_.passed) {
            return;
        }
        if (const std::optional<Finding> doubt = vetting_.doubt_about(reference_, point_)) {
            lead_with_causes({*doubt}, point_);
        }
    }

    /// A source that assumes another number of lanes than the device has agrees with itself.
    void look_at_lanes() {
        const bool judges_itself = std::ranges::any_of(point_.outputs, [](const auto& entry) {
            return entry.second.reference == ReferenceKind::widened && !entry.second.independent;
        });
        const auto finding =
            judges_itself || is_failure(point_) ? faults_.find_own_lane_dependence() : std::nullopt;
        if (!finding) {
            return;
        }
        lead_with_causes({*finding}, point_);
        if (point_.status == Status::ok) {
            point_.status = Status::unchecked;
            point_.message = finding->message;
        }
    }

    void add_trace() {
        if (point_.status == Status::inaccurate && !call_.routine &&
            !call_.language->traits().is_interpreted() && job_.fault_search != FaultSearch::never &&
            (is_unexplained() || job_.traces_lesson)) {
            const FileLock machine = take_machine(worker_.reporter);
            point_.trace = trace_failure(
                problem_, preparing(job_, worker_.context, worker_.set_up, worker_.reporter),
                choose_suspect(trial_.outputs, point_));
            withdraw_blame_of_rounding();
        }
    }

    /// The trace tells what rounding alone keeps. A device that keeps nothing has another fault.
    void withdraw_blame_of_rounding() {
        const std::optional<Trace>& trace = point_.trace;
        const bool keeps_nothing = std::ranges::any_of(point_.outputs, [](const auto& entry) {
            return entry.second.metrics && entry.second.metrics->digits.value_or(1) < 0.5;
        });
        if (keeps_nothing && trace && trace->params == point_.key.params && trace->digits >= 2) {
            std::erase_if(point_.findings, [](const Finding& finding) {
                return finding.code == FindingCode::rounding_likely;
            });
        }
    }

    void look_for_mismatch(const Arrays& outputs, const std::optional<FaultReport>& report) {
        if (auto mismatch = worker_.answers.find_mismatch(problem_, outputs, reference_, job_)) {
            blame_mismatch(std::move(*mismatch), call_, report, point_);
        }
    }

    const Problem& problem_;
    Call call_;
    const Trial& trial_;
    const MeasureJob& job_;
    WorkerState& worker_;
    FaultFinder& faults_;
    Vetting vetting_;
    F64Result f64_;
    Point unjudged_;
    Point& point_;
    Reference reference_;
};

} // namespace

void check_point(const PlannedPoint& planned, const Trial& trial, const MeasureJob& job,
                 WorkerState& worker, FaultFinder& faults, Point& point) {
    PointCheck(planned, trial, job, worker, faults, point).run();
}

} // namespace ulpbench
