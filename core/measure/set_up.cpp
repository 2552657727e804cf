#include "core/measure/set_up.h"

#include "core/engine/read_call.h"
#include "core/faults/search.h"
#include "core/measure/on_engine.h"
#include "core/reference/wide.h"

namespace ulpbench {
namespace {

/// To the search, the data that the step fills is its output.
Emulation plan_step(const Problem& problem, const Kernel& step, Precision form) {
    Emulation emulation = plan_emulation(problem, step, Precision::f64, form, {});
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

/// Other faults, such as a race or unset padding, leave data by which a kernel is fairly judged.
void check_step(const Problem& problem, const Kernel& step, const Attempts& attempts) {
    std::optional<Precision> written_for;
    const auto find_bad_access = [&](Precision form) -> std::optional<Finding> {
        const auto plan = [&] {
            Emulation emulation = plan_step(problem, step, form);
            written_for = emulation.source.written_for;
            return emulation;
        };
        const FaultReport report = search_for_faults(problem, plan, attempts, SearchDepth::routine);
        const auto found = std::ranges::find_if(report.causes, &Cause::is_harmful_access);
        return found == report.causes.end() ? std::nullopt : std::optional(found->finding);
    };
    std::optional<Finding> fault = find_bad_access(nearest_form(step, Precision::f64));
    if (fault && written_for) {
        fault = find_bad_access(*written_for); // Its author is not to blame for the rewrite.
    }
    if (fault) {
        throw Error(ErrorCode::experiment, "in the set-up step, " + without_place(*fault),
                    fault->file, fault->line);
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
