#include "core/measure/vetting.h"

#include "core/base/or_nothing.h"
#include "core/measure/infinities.h"
#include "core/reference/checks.h"
#include "core/reference/providers/providers.h"
#include "core/reference/sample.h"

#include <fmt/format.h>

#include <ranges>

namespace ulpbench {
namespace {

std::optional<Finding> first_cause(const FaultReport& report,
                                   const std::function<bool(const Cause&)>& matters) {
    const auto found = std::ranges::find_if(report.causes, matters);
    return found == report.causes.end() ? std::nullopt : std::optional(found->finding);
}

bool is_zero(const std::string& decimal) {
    return decimal.find_first_not_of("0.") == std::string::npos;
}

bool makes_wrong(const Cause& cause) {
    return cause.harm == Harm::certain;
}

bool is_of_integers(const Cause& cause) {
    return cause.finding.code == FindingCode::integer_overflow ||
           cause.finding.code == FindingCode::bad_shift;
}

} // namespace

Reference Vetting::settle(const Point& point, const std::function<bool(const Reference&)>& fails) {
    // One reference is dropped before the next is made, since it can be most of the memory.
    while (true) {
        Reference reference = find_reference();
        reporter_.enter(Phase::checking);
        if (!fails(reference) || !distrusts(reference, point)) {
            return reference;
        }
    }
}

Reference Vetting::find_reference() {
    const auto objections = [this](const Kernel& kernel) -> std::optional<Finding> {
        if (distrusted_.contains(kernel.name)) {
            return distrusted_.at(kernel.name);
        }
        return objection_to(smallest_problem(problem_), kernel);
    };
    const auto untuned = distrusted_.find(job_.key.kernel);
    if (untuned == distrusted_.end()) {
        return answers_.find(problem_, call_, job_, objections, {{}, disputed_});
    }
    Reference reference =
        answers_.find(problem_, call_, job_, objections, {job_.tuning, disputed_});
    reference.findings.push_back(
        {FindingCode::no_reference,
         "With its untuned values, the kernel is no reference: " + untuned->second.message,
         untuned->second.file, untuned->second.line});
    return reference;
}

bool Vetting::distrusts(const Reference& reference, const Point& point) {
    for (const auto& [name, errors] : point.outputs) {
        if (!disputed_ && errors.metrics && errors.metrics->disputed) {
            disputed_ = {errors.shape, *errors.metrics->disputed};
            return true;
        }
    }
    const FileLock machine = take_machine(reporter_);
    const std::size_t before = distrusted_.size();
    for (const Kernel* judge : judges(reference)) {
        if (auto fault = examine(*judge, reference, point)) {
            distrusted_.emplace(judge->name, std::move(*fault));
        }
    }
    return distrusted_.size() > before;
}

std::optional<Finding> Vetting::doubt_about(const Reference& reference, const Point& point) {
    const FileLock machine = take_machine(reporter_);
    for (const Kernel* judge : judges(reference)) {
        if (auto doubt = first_cause(search(*judge, SearchDepth::routine), is_of_integers)) {
            doubt->message = fmt::format("The fault may be that of '{}', the reference: {}",
                                         judge->name, doubt->message);
            return doubt;
        }
    }
    std::optional<Finding> doubt = examine_written(point);
    if (doubt) {
        doubt->message = "The fault may be that of the written reference: " + doubt->message;
        doubt->code = FindingCode::no_reference;
    }
    return doubt;
}

std::vector<const Kernel*> Vetting::judges(const Reference& reference) const {
    std::vector<const Kernel*> found;
    for (const auto& [name, answer] : reference.outputs) {
        const Kernel* kernel = problem_.experiment().find_kernel(answer.kernel);
        if (kernel != nullptr && faults_.may_search(*kernel) && !contains(found, kernel) &&
            !distrusted_.contains(kernel->name) &&
            (kernel->name != job_.key.kernel || !job_.tuning.empty())) {
            found.push_back(kernel);
        }
    }
    return found;
}

FaultReport Vetting::search(const Kernel& kernel, SearchDepth depth) {
    return faults_.search_untuned(problem_, kernel, depth);
}

std::optional<Finding> Vetting::objection_to(const Problem& problem, const Kernel& kernel) {
    if (!faults_.may_search(kernel)) {
        return std::nullopt;
    }
    FaultReport report = faults_.search_untuned(problem, kernel, SearchDepth::routine);
    if (is_named(kernel)) {
        std::erase_if(report.causes, [](const Cause& cause) {
            return cause.finding.code == FindingCode::never_written;
        });
    }
    const std::optional<Finding> fault = find_objection(report);
    return fault ? fault : faults_.lane_dependence_of(kernel);
}

std::optional<Finding> Vetting::examine(const Kernel& kernel, const Reference& reference,
                                        const Point& point) {
    // Tuned values keep the untuned ones for their judge unless those are wrong outright.
    std::optional<Finding> fault =
        kernel.name == job_.key.kernel
            ? first_cause(search(kernel, SearchDepth::routine), makes_wrong)
            : objection_to(problem_, kernel);
    if (!fault) {
        fault =
            find_gap([&] { return faults_.plan_untuned(problem_, kernel); }, point, kernel.name);
    }
    return fault || is_named(kernel) ? fault : find_nan(kernel, reference);
}

std::optional<Finding> Vetting::find_nan(const Kernel& kernel, const Reference& reference) {
    const auto has_bad_nan = [&](const std::string& output) {
        const auto answer = reference.outputs.find(output);
        return answer != reference.outputs.end() && answer->second.kernel == kernel.name &&
               !call_.limits.at(output).allow_nan && holds_nan(*answer->second.values);
    };
    if (std::ranges::none_of(reference.outputs | std::views::keys, has_bad_nan)) {
        return std::nullopt;
    }
    return first_cause(search(kernel, SearchDepth::thorough), [&](const Cause& cause) {
        return cause.finding.code == FindingCode::nan_made &&
               std::ranges::any_of(cause.outputs, has_bad_nan);
    });
}

/// A search of part of a call cannot see what stays unwritten, and a reference has 0 there.
std::optional<Finding> Vetting::find_gap(const std::function<Emulation()>& plan, const Point& point,
                                         const std::string& judge) {
    for (const Data* data : call_.outputs) {
        const OutputErrors* errors = find_named(point.outputs, data->name);
        if (data->role != Role::output || errors == nullptr || errors->reference_kernel != judge ||
            errors->reference == ReferenceKind::expected || !errors->metrics ||
            errors->metrics->failed == 0 || !is_zero(errors->metrics->worst.reference)) {
            continue;
        }
        const std::size_t index = errors->metrics->worst.index;
        const auto is_unwritten = [&] {
            return leaves_unwritten(problem_, plan(), *data, index, attempts_of(job_, reporter_));
        };
        if (or_nothing(is_unwritten)) {
            return Finding{
                FindingCode::unwritten,
                fmt::format("It leaves element {} of '{}' unwritten.", index, data->name)};
        }
    }
    return std::nullopt;
}

std::optional<Finding> Vetting::examine_written(const Point& point) {
    const Experiment& experiment = problem_.experiment();
    const auto has_judged = [](const auto& entry) {
        return entry.second.reference == ReferenceKind::written;
    };
    if (std::ranges::none_of(point.outputs, has_judged) || experiment.reference_by_element ||
        !faults_.may_search(experiment.written_reference.value())) {
        return std::nullopt;
    }
    const auto plan = [&] { return plan_written(problem_, job_.key.precision); };
    const std::optional<Finding> fault = first_cause(
        search_for_faults(problem_, plan, attempts_of(job_, reporter_), SearchDepth::routine),
        makes_wrong);
    return fault ? fault : find_gap(plan, point, "");
}

} // namespace ulpbench
