#include "core/reference/providers/common.h"
#include "core/reference/providers/providers.h"

#include <fmt/format.h>

namespace ulpbench {
namespace {

/// The compiler's first complaint, in the user's own file if it names one.
Error explain_build(const BuildError& failure, const SourceFiles& files) {
    const std::vector<Diagnostic>& all = failure.report().diagnostics;
    auto first = std::ranges::find(all, Severity::error, &Diagnostic::severity);
    const std::string message = first == all.end() ? failure.what() : first->message;
    first =
        std::find_if(first, all.end(), [&](const auto& one) { return files.contains(one.file); });
    return {ErrorCode::build, "it does not compile for the host (" + message + ")",
            first == all.end() ? "" : first->file, first == all.end() ? 0 : first->line};
}

} // namespace

void provide_widened(const ReferenceRequest& request, Reference& reference) {
    const Problem& problem = request.problem;
    for (const Kernel& kernel : problem.experiment().kernels) {
        if (reference.has_binary128) {
            return;
        }
        if (kernel.is_library() || !may_be_reference(problem.experiment(), kernel)) {
            continue;
        }
        const std::string what = fmt::format("'{}' cannot be widened", kernel.name);
        try {
            offer_binary128(
                compute_in_binary128(problem, kernel, request.precision, request.attempts, false),
                {ReferenceKind::widened, kernel.name,
                 is_other_code(problem, kernel.name, request.kernel)},
                reference);
        } catch (const BuildError& failure) {
            const SourceFiles& files = kernel.form(DeviceKind::cpu, Precision::f64).files;
            reference.findings.push_back(
                gave_way(FindingCode::not_widened, what, explain_build(failure, files)));
        } catch (const Error& failure) {
            reference.findings.push_back(gave_way(FindingCode::not_widened, what, failure));
        }
    }
}

} // namespace ulpbench
