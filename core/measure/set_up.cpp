#include "core/measure/set_up.h"

#include "core/engine/read_call.h"
#include "core/reference/wide.h"

namespace ulpbench {

void SetUpSteps::apply(Problem& problem, const KernelJob& job) {
    std::string key = context_.problem_key(problem);
    if (key == problem_key_) {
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
}

} // namespace ulpbench
