#include "core/measure/fault_finder.h"

#include "core/measure/infinities.h"
#include "core/reference/checks.h"

#include <fmt/format.h>

namespace ulpbench {
namespace {

bool has_not_finite(const Point& point) {
    return has_finding(point, FindingCode::new_nan) || has_finding(point, FindingCode::overflow) ||
           has_finding(point, FindingCode::not_finite);
}

/// A search that was stopped within a group may have been about to meet the fault.
bool goes_as_far(const Coverage& one, const Coverage& other) {
    return one.is_whole || (one.gives_outputs && one.groups_run >= other.groups_run);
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
    std::optional<Precision> written_for;
    const auto search = [&](const KernelJob& form) {
        const auto plan = [&] {
            Emulation emulation = plan_own_emulation(problem, form, context);
            written_for = emulation.source.written_for;
            return emulation;
        };
        return search_for_faults(problem, plan, attempts_of(job, reporter), depth, suspect);
    };
    FaultReport report = search(job);
    if (!written_for || !report.is_certainly_wrong()) {
        return report;
    }
    KernelJob as_written = job;
    const Precision written = as_written.key.precision = *written_for;
    if (const FaultReport own = search(as_written);
        own.refusal || own.is_certainly_wrong() || !goes_as_far(own.coverage, report.coverage)) {
        return report;
    }
    if (size_of(element_type(job.key.precision)) > size_of(element_type(written))) {
        report.sound_as = written;
        return report;
    }
    // In a narrower type, rounding alone can lead an index astray, and that is a true failure.
    std::ranges::find(report.causes, Harm::certain, &Cause::harm)->finding.message += fmt::format(
        " As it is written, in {}, the kernel lacks this fault: either rounding in {} misleads an "
        "index, or a size in bytes needs sizeof.",
        name_of(written), name_of(job.key.precision));
    return report;
}

const Kernel& FaultFinder::own_kernel() const {
    return *problem_.experiment().find_kernel(job_.key.kernel);
}

bool FaultFinder::may_search(const Kernel& kernel) const {
    return job_.fault_search != FaultSearch::never && kernel.runs_on(Backend::emulator);
}

Emulation FaultFinder::plan_untuned(const Problem& problem, const Kernel& kernel) const {
    const Precision precision = job_.key.precision;
    return plan_emulation(problem, kernel, precision, nearest_form(kernel, precision),
                          surroundings_of(job_, context_));
}

FaultReport FaultFinder::search_untuned(const Problem& problem, const Kernel& kernel,
                                        SearchDepth depth) {
    return search_for_faults(
        problem, [&] { return plan_untuned(problem, kernel); }, attempts_of(job_, reporter_),
        depth);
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
    const auto plan = [&] {
        return plan_emulation(problem_, own_kernel(), written, written,
                              surroundings_of(job_, context_));
    };
    const auto undefined = find_objection(
        search_for_faults(problem_, plan, attempts_of(job_, reporter_), SearchDepth::routine));
    throw Error(ErrorCode::unsupported,
                undefined
                    ? fmt::format("{} Until that is mended, the rewrite from {} to {} cannot "
                                  "be checked.",
                                  undefined->message, name_of(written), name_of(job_.key.precision))
                    : *fault);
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
