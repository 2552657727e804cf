#include "core/measure/on_engine.h"

namespace ulpbench {

Surroundings surroundings_of(const KernelJob& job, WorkerContext& context) {
    const auto device_for = [&context,
                             index = job.device_index](const Language& language) -> Device* {
        Device& device = context.device(index);
        if (contains(device.traits().languages, &language)) {
            return &device;
        }
        return language.traits().is_host_code ? &context.host() : nullptr;
    };
    return {device_for, job.switches};
}

Attempts attempts_of(const KernelJob& job, Reporter& reporter) {
    return {[&reporter](const std::string& attempt) { reporter.enter(Phase::reference, attempt); },
            job.failed_attempts};
}

Emulation plan_own_emulation(const Problem& problem, const KernelJob& job, WorkerContext& context) {
    return plan_emulation(problem, *problem.experiment().find_kernel(job.key.kernel),
                          job.key.precision, job.key.precision, surroundings_of(job, context),
                          job.tuning);
}

} // namespace ulpbench
