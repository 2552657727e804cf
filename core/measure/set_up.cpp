#include "core/measure/set_up.h"

#include "core/engine/read_call.h"
#include "core/faults/search.h"
#include "core/measure/on_engine.h"
#include "core/reference/wide.h"

namespace ulpbench {
namespace {

/// To the search, the data that the step fills is its output.
Emulation plan_step(const Problem& problem, const Kernel& step) {
    Emulation emulation =
        plan_emulation(problem, step, Precision::f64, nearest_form(step, Precision::f64), {});
    emulation.call.kernel = "set-up " + step.name; // A kernel can have the same name.
    emulation.call.outputs.clear();
    for (BufferPlan& buffer : emulation.call.buffers) {
        for (const Member& member : buffer.members) {
            if (member.data->set_up) {
                buffer.writable = true;
                emulation.call.outputs.push_back(member.data);
            }
        }
    }
    return emulation;
}

/// Other faults, such as a race, still leave data by which a kernel can fairly be judged.
void check_step(const Problem& problem, const Kernel& step, const Attempts& attempts) {
    const FaultReport report = search_for_faults(
        problem, [&] { return plan_step(problem, step); }, attempts, SearchDepth::routine);
    const auto fault = std::ranges::find(report.causes, Harm::certain, &Cause::harm);
    if (fault != report.causes.end()) {
        const Finding& finding = fault->finding;
        throw Error(ErrorCode::experiment, "in the set-up step, " + without_place(finding),
                    finding.file, finding.line);
    }
}

} // namespace

void SetUpSteps::apply(Problem& problem, const KernelJob& job, bool checks) {
    std::string key = context_.problem_key(problem);
    if (key == problem_key_ && (is_checked_ || !checks)) {
        for (const auto& [name, values] : written_) {
            problem.provide(name, values);
        }
        return;
    }
    problem_key_.clear();
    written_.clear();
    for (const Kernel& step : problem.experiment().set_up) {
        const KernelForm& form = step.form(DeviceKind::cpu, Precision::f64);
        const std::string attempt = "the set-up step in " + form.source;
        if (const auto failed = job.failed_attempts.find(attempt);
            failed != job.failed_attempts.end()) {
            throw form.place.error(attempt + " " + failed->second);
        }
        if (checks && step.runs_on(Backend::emulator)) {
            check_step(problem, step, attempts_of(job, reporter_));
        }
        reporter_.enter(Phase::reference, attempt);
        Arrays arrays;
        if (!step.is_library() && step.runs_on(host_backend)) {
            Device& host = context_.host();
            const Call call = engine::plan_read_call(problem, step, host.info(), Precision::f64,
                                                     ElementType::f64);
            const BuiltKernel built = context_.build(host, call);
            arrays = run_set_up(problem, call, host, *built.program);
        } else {
            arrays = run_set_up_widened(problem, step);
        }
        for (auto& [name, values] : arrays) {
            // Data is defined in f64, whatever computed it.
            written_[name] = values.type() == ElementType::f128 ? values.converted(ElementType::f64)
                                                                : std::move(values);
            problem.provide(name, written_[name]);
        }
    }
    problem_key_ = std::move(key);
    is_checked_ = checks;
}

} // namespace ulpbench
