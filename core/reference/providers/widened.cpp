#include "core/reference/checks.h"
#include "core/reference/providers/common.h"
#include "core/reference/providers/providers.h"
#include "core/reference/providers/python.h"

#include <fmt/format.h>

namespace ulpbench {
namespace {

/// A kernel that cannot be given the point's precision still judges other kernels, in a form that
/// it does have.
Emulation plan_widened(const ReferenceRequest& request, const Kernel& kernel) {
    const auto plan = [&](Precision form) {
        return plan_emulation(
            request.problem, kernel, request.precision, form, request.surroundings,
            kernel.name == request.kernel ? request.retrial.own_tuning : Params());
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
    Emulation emulation = plan_widened(request, kernel);
    emulation.disputed = request.retrial.disputed;
    try {
        return compute_wide(request.problem, emulation, request.attempts, request.budget,
                            request.gpu);
    } catch (const BuildError&) {
        const Precision other = emulation.source.written_for.value_or(
            nearest_form(kernel, std::max(request.precision, Precision::f32)));
        if (kernel.name == request.kernel || element_type(other) == emulation.call.real) {
            throw;
        }
        return compute_wide(
            request.problem,
            plan_emulation(request.problem, kernel, request.precision, other, request.surroundings),
            request.attempts, request.budget, request.gpu);
    }
}

void offer_widened(const ReferenceRequest& request, const Kernel& kernel, Reference& reference) {
    const std::string what = fmt::format("'{}' cannot be widened", kernel.name);
    try {
        offer_wide(widen(request, kernel),
                   {ReferenceKind::widened, kernel.name, is_other_code(request, kernel)},
                   reference);
    } catch (const BuildError& failure) {
        const SourceFiles& files = kernel.form(DeviceKind::cpu, Precision::f64).files;
        reference.findings.push_back(
            gave_way(FindingCode::not_widened, what, explain_build(failure, files)));
    } catch (const Error& failure) {
        reference.findings.push_back(gave_way(FindingCode::not_widened, what, failure));
    }
}

Finding passed_over(const Kernel& kernel, Finding objection) {
    // That code is a guard's, and would make the kernel that is judged wrong.
    if (objection.code == FindingCode::unwritten) {
        objection.code = FindingCode::no_reference;
    }
    objection.message =
        fmt::format("'{}' is no reference for other kernels: {}", kernel.name, objection.message);
    return objection;
}

} // namespace

void provide_widened(const ReferenceRequest& request, Reference& reference) {
    const Experiment& experiment = request.problem.experiment();
    std::vector<const Kernel*> candidates;
    for (const Kernel& kernel : experiment.kernels) {
        if (!kernel.is_library() && may_be_reference(experiment, kernel)) {
            candidates.push_back(&kernel);
        }
    }
    // A faulty kernel judges itself only if no other can.
    const Kernel* last_resort = nullptr;
    for (const Kernel* kernel : candidates) {
        if (reference.is_complete()) {
            return;
        }
        if (kernel->is_interpreted()) {
            offer_python(request, *kernel, reference);
            continue;
        }
        if (reference.has_wide) {
            continue;
        }
        const bool is_judged = kernel->name == request.kernel;
        const std::optional<Finding> objection =
            is_judged && kernel == candidates.back() ? std::nullopt : request.objection_to(*kernel);
        if (!objection) {
            offer_widened(request, *kernel, reference);
        } else if (is_judged) {
            last_resort = kernel;
        } else {
            reference.findings.push_back(passed_over(*kernel, *objection));
        }
    }
    if (last_resort != nullptr && !reference.has_wide && !reference.is_complete()) {
        offer_widened(request, *last_resort, reference);
    }
}

} // namespace ulpbench
