#include "core/reference/checks.h"
#include "core/reference/providers/common.h"
#include "core/reference/providers/providers.h"

#include <fmt/format.h>

namespace ulpbench {
namespace {

/// The point's own, else the next wider one that the kernel has, else its widest.
Precision nearest_form(const Kernel& kernel, Precision precision) {
    for (const Precision form : {precision, Precision::f32, Precision::f64}) {
        if (form >= precision && kernel.runs_at(form)) {
            return form;
        }
    }
    return std::ranges::max(kernel.precisions);
}

/// A kernel that cannot be given the point's precision still judges other kernels, in a form that
/// it does have.
Emulation plan_widened(const ReferenceRequest& request, const Kernel& kernel) {
    const auto plan = [&](Precision form) {
        return plan_emulation(request.problem, kernel, request.precision, form,
                              request.surroundings);
    };
    const Precision form = nearest_form(kernel, request.precision);
    try {
        Emulation emulation = plan(form);
        const bool changed = find_rewrite_fault(request.problem, kernel, form, emulation.source,
                                                request.surroundings, request.attempts)
                                 .has_value();
        return changed ? plan(*emulation.source.written_for) : std::move(emulation);
    } catch (const Error& failure) {
        if (failure.code() != ErrorCode::unsupported || form >= Precision::f32) {
            throw;
        }
        return plan(nearest_form(kernel, Precision::f32));
    }
}

/// Likewise where its form for that precision does not compile.
Computed widen(const ReferenceRequest& request, const Kernel& kernel) {
    const Emulation emulation = plan_widened(request, kernel);
    try {
        return compute_in_binary128(request.problem, emulation, request.attempts);
    } catch (const BuildError&) {
        const Precision other = emulation.source.written_for.value_or(
            nearest_form(kernel, std::max(request.precision, Precision::f32)));
        if (kernel.name == request.kernel || element_type(other) == emulation.call.real) {
            throw;
        }
        return compute_in_binary128(
            request.problem,
            plan_emulation(request.problem, kernel, request.precision, other, request.surroundings),
            request.attempts);
    }
}

/// The compiler's first complaint, in the user's own file if it names one.
Error explain_build(const BuildError& failure, const SourceFiles& files) {
    const std::vector<Diagnostic>& all = failure.report().diagnostics;
    auto first = std::ranges::find(all, Severity::error, &Diagnostic::severity);
    const std::string message = first == all.end() ? failure.what() : first->message;
    first =
        std::find_if(first, all.end(), [&](const auto& one) { return files.contains(one.file); });
    return {ErrorCode::build, "Clang cannot compile it (" + message + ")",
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
            offer_binary128(widen(request, kernel),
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
