#include "core/measure/measurer.h"

#include "core/backends/binding.h"
#include "core/measure/limits.h"
#include "core/measure/save.h"

#include <fmt/format.h>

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

void record_failure(Point& point, Status status, const std::string& message) {
    point.status = status;
    point.message = message;
    point.time.reset(); // No time without a verdict.
    point.flops_per_s.reset();
    point.bytes_per_s.reset();
}

/// Drivers compile for a launch's group size and its widest extent, so this much makes them do it.
void keep_one_row_of_groups(std::vector<BoundLaunch>& launches) {
    for (BoundLaunch& launch : launches) {
        Geometry& geometry = launch.geometry;
        const auto widest = std::ranges::max_element(geometry.global) - geometry.global.begin();
        if (geometry.local_given) {
            const std::size_t extent = geometry.global.at(widest);
            geometry.global = geometry.local;
            geometry.global.at(widest) = extent;
        }
    }
}

bool only_compiles(const MeasureJob& job) {
    return job.extent == MeasureJob::Extent::compile || job.extent == MeasureJob::Extent::assembly;
}

} // namespace

PointEvent Measurer::measure(const MeasureJob& job) {
    PointEvent event{{job.key}};
    Point& point = event.point;
    try {
        run_phases(job, point);
        event.worker_spoiled = has_finding(point, FindingCode::overrun);
    } catch (const BuildError& failure) {
        point.build = failure.report();
        record_failure(point, Status::build_error, failure.what());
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
            point.printed += reporter_.printed();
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

void Measurer::run_phases(const MeasureJob& job, Point& point) {
    reporter_.enter(Phase::building);
    const Experiment& experiment = workshop_.experiment(job.snapshot);
    const Kernel* kernel = experiment.find_kernel(job.key.kernel);
    if (kernel == nullptr) {
        throw Error(ErrorCode::usage, "the experiment has no kernel '" + job.key.kernel + "'");
    }
    Device& device = workshop_.device(job.device_index);
    DeviceInfo info = device.info();
    info.kind = job.as_kind.value_or(info.kind);
    const Precision precision = job.key.precision;
    point.expect_inaccurate = kernel->form(info.kind, precision).expect_inaccurate;

    Problem problem(experiment, job.key.params);
    Call call = plan_call(problem, *kernel, info, precision, element_type(precision), job.tuning);
    require_precision(info, precision);
    if (!only_compiles(job)) {
        require_room(info, call);
    }
    if (job.extent == MeasureJob::Extent::one_call && info.driver.backend == Backend::cuda) {
        call.options.emplace_back("-lineinfo");
    }
    const BuiltKernel built = build(problem, call, job, point);
    // Only OpenCL drivers for CPUs have compiling left to do at the first launch.
    const bool prepares = job.extent == MeasureJob::Extent::prepare;
    if (only_compiles(job) ||
        (prepares && (info.driver.backend != Backend::opencl || info.kind != DeviceKind::cpu))) {
        return;
    }
    answers_.set_up(problem, job);
    if (job.extent == MeasureJob::Extent::one_call || prepares) {
        // With no guard zones, a memory checker sees every access past the data.
        DeviceCall bound(problem, call, device, *built.program,
                         prepares ? DeviceCall::default_guard_bytes : 0);
        if (prepares) {
            keep_one_row_of_groups(bound.launches());
        }
        bound.upload();
        reporter_.enter(Phase::calling);
        bound.run();
        return;
    }
    Trial trial = run_trial(
        problem, call, device, *built.program,
        {job.budget_s.value_or(experiment.budget_s), job.cold, timer_is_proven_, job.hopeless_s},
        reporter_);
    timer_is_proven_ = timer_is_proven_ || trial.timing.timer == Timer::device;
    trial.timing.build_s = built.build_s;
    record_trial(call, trial, point);
    check(problem, call, job, std::move(trial), point);
}

BuiltKernel Measurer::build(const Problem& problem, const Call& call, const MeasureJob& job,
                            Point& point) {
    Device& device = workshop_.device(job.device_index);
    BuiltKernel built = workshop_.build(device, call, job.switches);
    point.build = built.program->report(job.extent == MeasureJob::Extent::assembly);
    if (!call.is_library) {
        point.build.rewrite = built.source.rewrite;
        point.precision_by = built.source.precision_by;
        point.findings = built.source.findings;
    }
    if (contains(device.info().storage_only, call.precision)) {
        point.findings.push_back(
            {FindingCode::storage_only,
             fmt::format("This device has no {0} arithmetic: data is stored in {0}, and each "
                         "operation is done in f32.",
                         name_of(call.precision))});
    }
    // C++ tells its parameters only once it is loaded, and loading it runs code.
    if (!only_compiles(job) || call.source.language != Backend::cpu) {
        check_arguments(problem, call, *built.program);
    }
    return built;
}

void Measurer::check(const Problem& problem, const Call& call, const MeasureJob& job, Trial trial,
                     Point& point) {
    const std::string twin_key =
        workshop_.experiment_key() + job.key.kernel + " " + format_params(job.key.params);
    const bool is_f64 = call.precision == Precision::f64;
    const bool has_twin = job.with_twin && !is_f64 && twin_key == twin_key_;
    if (!has_twin) {
        twin_ = {};
        twin_key_.clear();
    }
    const Answers answers = answers_.find(problem, call, job);
    reporter_.enter(Phase::checking);
    judge_point(problem, call, trial, answers, has_twin ? &twin_ : nullptr, point);
    if (!job.save.folder.empty()) {
        save_arrays(job.save, problem, call, trial.outputs, answers);
    }
    if (job.with_twin && is_f64) {
        twin_ = {std::move(trial.outputs), point.status == Status::ok};
        twin_key_ = twin_key;
    }
}

} // namespace ulpbench
