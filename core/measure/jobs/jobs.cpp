#include "core/measure/jobs/jobs.h"

namespace ulpbench {
namespace {

void record_failure(Point& point, Status status, const std::string& message) {
    point.status = status;
    point.message = message;
    drop_times(point);
}

/// A search for faults runs the kernel only on the engine, which stops every stray write.
bool may_have_strayed(const PointJob& job, const Point& point) {
    return !std::holds_alternative<FindFaultsJob>(job) &&
           (has_finding(point, FindingCode::overrun) || is_fault_of_rewrite(point) ||
            (point.status == Status::wrong && has_finding(point, FindingCode::out_of_bounds)));
}

} // namespace

PointEvent perform_job(const PointJob& job, WorkerState& worker) {
    PointEvent event{{common_part(job).key}};
    Point& point = event.point;
    // An editor compiles all the while that its user looks at the data.
    if (!std::holds_alternative<DataJob>(job) && !std::holds_alternative<CompileJob>(job)) {
        worker.viewed = {};
    }
    try {
        worker.reporter.enter(Phase::building);
        std::visit([&](const auto& held) { perform(held, worker, point); }, job);
        event.worker_spoiled = may_have_strayed(job, point);
    } catch (const BuildError& failure) {
        point.build = failure.report();
        record_failure(point, Status::build_error, failure.what());
    } catch (const CallError& failure) {
        point.printed = worker.reporter.printed() + failure.traceback();
        if (failure.line() > 0) {
            point.build.diagnostics.push_back(
                {Severity::error, failure.file(), failure.line(), 1, failure.what()});
        }
        record_failure(point, Status::crashed, failure.describe());
    } catch (const Error& failure) {
        switch (failure.code()) {
        case ErrorCode::experiment:
        case ErrorCode::data:
            point.build.succeeded = false;
            point.build.log += failure.describe();
            point.build.diagnostics.push_back(
                {Severity::error, failure.file(), failure.line(), 1, failure.what()});
            record_failure(point, Status::build_error, point.build.diagnostics.back().describe());
            break;
        case ErrorCode::unsupported:
            record_failure(point, Status::unsupported, failure.describe());
            break;
        case ErrorCode::driver:
            point.printed += worker.reporter.printed();
            record_failure(point, Status::crashed, failure.describe());
            event.worker_spoiled = true;
            break;
        default:
            throw;
        }
    } catch (const std::bad_alloc&) {
        record_failure(point, Status::unsupported, "the host ran out of memory");
        event.worker_spoiled = true;
    }
    return event;
}

} // namespace ulpbench
