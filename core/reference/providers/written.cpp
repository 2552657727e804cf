#include "core/reference/providers/common.h"
#include "core/reference/providers/providers.h"

#include <fmt/format.h>

namespace ulpbench {

void provide_written(const ReferenceRequest& request, Reference& reference) {
    const Experiment& experiment = request.problem.experiment();
    const std::optional<Kernel>& written = experiment.written_reference;
    if (!written || reference.has_binary128) {
        return;
    }
    try {
        offer_binary128(compute_in_binary128(request.problem, *written, request.precision,
                                             request.attempts, experiment.reference_by_element),
                        {.kind = ReferenceKind::written, .independent = true}, reference);
    } catch (const BuildError& failure) {
        const std::vector<Diagnostic>& all = failure.report().diagnostics;
        if (std::ranges::any_of(all, [](const Diagnostic& one) { return one.line > 0; })) {
            throw;
        }
        throw written->form(DeviceKind::cpu, Precision::f64)
            .place.error(fmt::format("the reference cannot be built: {}", failure.what()));
    } catch (const Error& failure) {
        if (failure.code() == ErrorCode::experiment) {
            throw;
        }
        reference.findings.push_back(
            gave_way(FindingCode::no_reference, "The written reference is not used", failure));
    }
}

} // namespace ulpbench
