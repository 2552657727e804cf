#include "core/reference/providers/common.h"

#include "core/engine/read_call.h"
#include "core/source/code_outline.h"

#include <fmt/format.h>

#include <ranges>

namespace ulpbench {
namespace {

struct PlannedCode {
    DeviceInfo device;
    Call call;
};

/// The kernel as the point or its reference builds it, so that its reading is in the cache.
PlannedCode plan_code(const ReferenceRequest& request, const Kernel& kernel, bool is_written) {
    const Precision precision = is_written ? Precision::f64
                                : kernel.runs_at(request.precision)
                                    ? request.precision
                                    : std::ranges::max(kernel.precisions);
    const auto& device_for = request.surroundings.device_for;
    const Device* device = device_for && !is_written ? device_for(*kernel.language) : nullptr;
    DeviceInfo info = device != nullptr ? device->info() : engine::emulator_info();
    info.kind = kernel.language->traits().is_host_code ? DeviceKind::cpu : info.kind;
    Call call =
        plan_call(request.problem, kernel, info, request.precision, element_type(precision));
    return {std::move(info), std::move(call)};
}

CodeOutline read_outline(const PlannedCode& code) {
    return engine::prepare_for(code.device, code.call).outline;
}

} // namespace

bool may_be_reference(const Experiment& experiment, const Kernel& kernel) {
    return experiment.reference_kernel.empty() || experiment.reference_kernel == kernel.name;
}

bool is_other_code(const ReferenceRequest& request, const Kernel& reference) {
    const Experiment& experiment = request.problem.experiment();
    const Kernel* judged = experiment.find_kernel(request.kernel);
    if (judged == &reference) {
        return false;
    }
    if (judged == nullptr || judged->is_library() || reference.is_library()) {
        return judged == nullptr || judged->is_library() != reference.is_library();
    }
    try {
        const bool is_written =
            experiment.written_reference && &*experiment.written_reference == &reference;
        const PlannedCode theirs = plan_code(request, reference, is_written);
        const PlannedCode ours = plan_code(request, *judged, false);
        return !is_same_text(theirs.call.source, ours.call.source) &&
               !is_mostly_shared(read_outline(theirs), read_outline(ours));
    } catch (const Error&) {
        return true; // The point was built, so the same code could have been read.
    }
}

void offer_wide(Computed computed, const Answer& origin, Reference& reference) {
    constexpr std::size_t most_narrowed_lines = 3;
    reference.has_wide = true;
    for (const auto& [file, line] : computed.narrowed | std::views::take(most_narrowed_lines)) {
        reference.findings.push_back(
            {FindingCode::narrowed,
             fmt::format("{}The bits of a float are used here, or it is rounded on purpose, so the "
                         "reference goes on from the rounded value and shares that rounding.",
                         line > 0 ? fmt::format("{}:{}: ", file, line) : ""),
             file, line});
    }
    for (auto& [name, output] : computed.outputs) {
        Answer answer = origin;
        answer.arithmetic = computed.arithmetic;
        answer.values = std::make_shared<const Array>(std::move(output.values));
        answer.indices = std::move(output.indices);
        reference.offer(name, std::move(answer));
    }
}

Error explain_build(const BuildError& failure, const SourceFiles& files) {
    const std::vector<Diagnostic>& all = failure.report().diagnostics;
    auto first = std::ranges::find(all, Severity::error, &Diagnostic::severity);
    const std::string message = first == all.end() ? failure.what() : first->message;
    first =
        std::find_if(first, all.end(), [&](const auto& one) { return files.contains(one.file); });
    return {ErrorCode::build, "Clang cannot compile it (" + message + ")",
            first == all.end() ? "" : first->file, first == all.end() ? 0 : first->line};
}

Finding gave_way(FindingCode code, const std::string& what, const Error& reason) {
    const std::string place =
        reason.line() > 0 ? fmt::format("{}:{}: ", reason.file(), reason.line()) : "";
    return {code, fmt::format("{}{}: {}.", place, what, reason.what()), reason.file(),
            reason.line()};
}

} // namespace ulpbench
