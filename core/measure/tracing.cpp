#include "core/measure/tracing.h"

#include "core/base/cache.h"
#include "core/base/hash.h"
#include "core/results/json.h"

#include <fmt/format.h>

namespace ulpbench {
namespace {

constexpr std::uintmax_t trace_cache_bytes = std::uintmax_t{32} << 20;
constexpr double most_elements_unasked = 0x1p22;

/// A trace also holds the parameters, and the name of an output.
std::string trace_key(const Problem& problem, const Emulation& emulation,
                      const std::optional<Suspect>& suspect) {
    return Hasher()
        .add(emulation_key(problem, emulation))
        .add(fmt::format("{} {}", format_params(problem.params()), suspect ? suspect->index : 0))
        .hex();
}

} // namespace

std::function<Emulation(Problem&)> preparing(const KernelJob& job, WorkerContext& context,
                                             SetUpSteps& set_up, Reporter& reporter) {
    return [&](Problem& problem) {
        if (problem.experiment().find_kernel(job.key.kernel)->is_library()) {
            throw Error(ErrorCode::unsupported, "a vendor's library has no source to trace");
        }
        set_up.apply(problem, job);
        Emulation emulation = plan_own_emulation(problem, job, context);
        attempts_of(job, reporter)
            .begin(attempt_name(problem, emulation, "for its trace"), "on the emulator");
        return emulation;
    };
}

std::optional<Trace> trace_failure(const Problem& problem,
                                   const std::function<Emulation(Problem&)>& prepare,
                                   const std::optional<Suspect>& suspect) {
    try {
        Problem own = problem;
        const Cache cache("traces", trace_cache_bytes);
        const std::string key = trace_key(own, prepare(own), suspect);
        if (const std::optional<std::string> kept = cache.find(key)) {
            return decode<Trace>(*kept);
        }
        AffordableCall call(problem, prepare, quick_trace_budget, most_elements_unasked, suspect);
        Trace trace = trace_call(*call, call->run({}), nullptr);
        cache.try_store(key, {encode(trace)});
        return trace;
    } catch (const BuildError&) {
        return std::nullopt;
    } catch (const Error& failure) {
        if (failure.code() == ErrorCode::driver) {
            throw;
        }
        return std::nullopt;
    }
}

} // namespace ulpbench
