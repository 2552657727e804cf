#include "core/measure/fault_finder.h"

#include "core/measure/infinities.h"
#include "core/reference/checks.h"
#include "core/reference/sample.h"

#include <fmt/format.h>

#include <ranges>

namespace ulpbench {
namespace {

bool has_not_finite(const Point& point) {
    return has_finding(point, FindingCode::new_nan) || has_finding(point, FindingCode::overflow) ||
           has_finding(point, FindingCode::not_finite);
}

} // namespace

std::optional<Suspect> choose_suspect(const Arrays& outputs, const Point& point) {
    for (const auto& [name, output] : outputs) {
        if (const auto index = has_not_finite(point) ? first_not_finite(output) : std::nullopt) {
            return Suspect{output.shape(), *index};
        }
    }
    for (const auto& [name, errors] : point.outputs) {
        if (errors.metrics && errors.metrics->failed > 0) {
            return Suspect{errors.shape, errors.metrics->worst.index};
        }
    }
    return std::nullopt;
}

FaultReport search_own_kernel(const Problem& problem, const KernelJob& job, WorkerContext& context,
                              Reporter& reporter, SearchDepth depth,
                              const std::optional<Suspect>& suspect) {
    const FileLock machine = take_machine(reporter);
    return search_for_faults(
        problem, [&] { return plan_own_emulation(problem, job, context); },
        attempts_of(job, reporter), depth, suspect);
}

const Kernel& FaultFinder::own_kernel() const {
    return *problem_.experiment().find_kernel(job_.key.kernel);
}

bool FaultFinder::may_search(const Kernel& kernel) const {
    return job_.fault_search != FaultSearch::never && kernel.runs_on(Backend::emulator);
}

FaultReport FaultFinder::search_kernel(const Problem& problem, const Kernel& kernel,
                                       Precision precision, Precision form, SearchDepth depth) {
    const auto plan = [&] {
        return plan_emulation(problem, kernel, precision, form, surroundings_of(job_, context_));
    };
    return search_for_faults(problem, plan, attempts_of(job_, reporter_), depth);
}

void FaultFinder::check_rewrite(const PreparedSource& source) {
    if (!source.written_for) {
        return;
    }
    const FileLock machine = take_machine(reporter_);
    const auto fault =
        find_rewrite_fault(problem_, own_kernel(), job_.key.precision, source,
                           surroundings_of(job_, context_), attempts_of(job_, reporter_));
    if (!fault) {
        return;
    }
    if (is_off()) {
        throw Error(ErrorCode::unsupported,
                    *fault +
                        " A fault in the kernel can also cause this, and none was looked for.");
    }
    // Undefined results differ between the two forms too, and the rewrite is not to blame for that.
    // Only the form as written tells: the rewrite itself can lead out of bounds.
    const Precision written = *source.written_for;
    const auto undefined = find_objection(search_kernel(problem_, own_kernel(), written, written));
    throw Error(ErrorCode::unsupported,
                undefined
                    ? fmt::format("{} Until that is mended, the rewrite from {} to {} cannot "
                                  "be checked.",
                                  undefined->message, name_of(written), name_of(job_.key.precision))
                    : *fault);
}

std::optional<Finding> FaultFinder::objection_to(const Problem& problem, const Kernel& kernel) {
    if (!may_search(kernel)) {
        return std::nullopt;
    }
    const Precision precision = job_.key.precision;
    const std::optional<Finding> fault =
        find_objection(search_kernel(problem, kernel, precision, nearest_form(kernel, precision)));
    return fault ? fault : lane_dependence_of(kernel);
}

std::optional<Finding> FaultFinder::lane_dependence_of(const Kernel& kernel) {
    // Whoever names a kernel as the reference vouches for it.
    if (kernel.name == problem_.experiment().reference_kernel) {
        return std::nullopt;
    }
    return find_lane_dependence(problem_, kernel, job_.key.precision,
                                surroundings_of(job_, context_), attempts_of(job_, reporter_));
}

std::optional<Finding> FaultFinder::find_own_lane_dependence() {
    const Kernel& kernel = own_kernel();
    if (is_off() || kernel.language->traits().lane_words.empty()) {
        return std::nullopt;
    }
    const FileLock machine = take_machine(reporter_);
    return lane_dependence_of(kernel);
}

Objections FaultFinder::objections() {
    return [this](const Kernel& kernel) -> std::optional<Finding> {
        if (nan_made_by_.contains(kernel.name)) {
            return nan_made_by_.at(kernel.name);
        }
        const std::optional<Finding> found = objection_to(smallest_problem(problem_), kernel);
        return found || !looks_at_own_size_ ? found : objection_to(problem_, kernel);
    };
}

std::set<std::string> FaultFinder::other_judges(const Reference& reference) const {
    std::set<std::string> judges;
    for (const auto& [name, answer] : reference.outputs) {
        if (!answer.kernel.empty() && answer.kernel != job_.key.kernel) {
            judges.insert(answer.kernel);
        }
    }
    return judges;
}

std::optional<Finding>
FaultFinder::find_in_judge(const std::string& name, SearchDepth depth,
                           const std::function<bool(const Cause&)>& matters) {
    const Kernel& kernel = *problem_.experiment().find_kernel(name);
    if (!may_search(kernel)) {
        return std::nullopt;
    }
    const Precision precision = job_.key.precision;
    const FaultReport report =
        search_kernel(problem_, kernel, precision, nearest_form(kernel, precision), depth);
    const auto found = std::ranges::find_if(report.causes, matters);
    return found == report.causes.end() ? std::nullopt : std::optional(found->finding);
}

bool FaultFinder::distrusts(const Reference& reference, const Call& call) {
    const FileLock machine = take_machine(reporter_);
    for (const std::string& judge : other_judges(reference)) {
        const auto has_bad_nan = [&](const std::string& output) {
            const auto answer = reference.outputs.find(output);
            return answer != reference.outputs.end() && answer->second.kernel == judge &&
                   !call.limits.at(output).allow_nan && holds_nan(*answer->second.values);
        };
        const auto makes_bad_nan = [&](const Cause& cause) {
            return cause.finding.code == FindingCode::nan_made &&
                   std::ranges::any_of(cause.outputs, has_bad_nan);
        };
        if (objection_to(problem_, *problem_.experiment().find_kernel(judge))) {
            looks_at_own_size_ = true;
        } else if (judge != problem_.experiment().reference_kernel &&
                   std::ranges::any_of(reference.outputs | std::views::keys, has_bad_nan)) {
            if (auto made = find_in_judge(judge, SearchDepth::thorough, makes_bad_nan)) {
                nan_made_by_.emplace(judge, std::move(*made));
            }
        }
    }
    return looks_at_own_size_ || !nan_made_by_.empty();
}

std::optional<Finding> FaultFinder::doubt_about(const Reference& reference) {
    const auto is_of_integers = [](const Cause& cause) {
        return cause.finding.code == FindingCode::integer_overflow ||
               cause.finding.code == FindingCode::bad_shift;
    };
    const FileLock machine = take_machine(reporter_);
    for (const std::string& judge : other_judges(reference)) {
        if (auto doubt = find_in_judge(judge, SearchDepth::routine, is_of_integers)) {
            doubt->message = fmt::format("The fault may be that of '{}', the reference: {}", judge,
                                         doubt->message);
            return doubt;
        }
    }
    return std::nullopt;
}

std::optional<FaultReport> FaultFinder::search_before_call() {
    if (is_off() || job_.fault_search != FaultSearch::always) {
        return std::nullopt;
    }
    const Device& device = context_.device(job_.device_index);
    const bool is_host_code = own_kernel().language->traits().is_host_code;
    if (!is_host_code && !device.traits().emulates && device.info().kind != DeviceKind::cpu) {
        return std::nullopt;
    }
    const FaultReport& report = early_report_.emplace(
        search_own_kernel(problem_, job_, context_, reporter_, SearchDepth::routine));
    return is_host_code && report.has_unguarded_write ? early_report_ : std::nullopt;
}

std::optional<FaultReport> FaultFinder::search(const Arrays& outputs, const Point& point) {
    const bool is_suspect = is_failure(point) || has_not_finite(point);
    if (is_off() || !(is_suspect || job_.fault_search == FaultSearch::always ||
                      has_finding(point, FindingCode::varies_between_runs))) {
        return std::nullopt;
    }
    if (!is_suspect) {
        return early_report_
                   ? *early_report_
                   : search_own_kernel(problem_, job_, context_, reporter_, SearchDepth::routine);
    }
    FaultReport report = search_own_kernel(problem_, job_, context_, reporter_,
                                           SearchDepth::thorough, choose_suspect(outputs, point));
    const bool has_lost_causes =
        report.refusal && report.causes.empty() && early_report_ && !early_report_->causes.empty();
    return has_lost_causes ? *early_report_ : std::move(report);
}

std::optional<OtherDecisions> FaultFinder::find_decisions(const Arrays& outputs,
                                                          const Point& point) {
    if (is_off()) {
        return std::nullopt;
    }
    const FileLock machine = take_machine(reporter_);
    return find_other_decisions(problem_, plan_own_emulation(problem_, job_, context_),
                                attempts_of(job_, reporter_), outputs,
                                choose_suspect(outputs, point));
}

} // namespace ulpbench
