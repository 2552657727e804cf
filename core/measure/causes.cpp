#include "core/measure/causes.h"

#include "core/faults/wording.h"
#include "core/measure/infinities.h"
#include "core/results/finding_weight.h"

#include <fmt/format.h>

namespace ulpbench {
namespace {

Finding* finding_of(Point& point, FindingCode code) {
    const auto found = std::ranges::find(point.findings, code, &Finding::code);
    return found == point.findings.end() ? nullptr : &*found;
}

/// The device's own guard is the evidence, and the engine only knows the line.
void add_line_to_guard(const Finding& write, Point& point) {
    Finding* const guard = finding_of(point, FindingCode::input_modified);
    if (guard == nullptr || guard->line > 0 || write.line == 0) {
        return;
    }
    const bool is_reason = point.message == guard->message;
    *guard = {guard->code, fmt::format("{}:{}: {}", write.file, write.line, guard->message),
              write.file, write.line};
    point.message = is_reason ? guard->message : point.message;
}

class CauseJudge {
public:
    CauseJudge(const Arrays& outputs, const Point& point) : outputs_(outputs), point_(point) {}

    bool bears_on_point(const Cause& cause) const {
        if (cause.harm != Harm::by_output) {
            return true;
        }
        // A sample can stop short of the last launch.
        return cause.outputs.empty() ? point_.status == Status::inaccurate
                                     : std::ranges::any_of(cause.outputs, [&](const auto& name) {
                                           return is_spoiled(name);
                                       });
    }

    bool shows_nan_of(const Cause& cause) const {
        const auto shows_nan = [&](const std::string& name) {
            const OutputErrors& errors = errors_of(name);
            const bool is_vouched_for = errors.independent && errors.reference_kernel.empty();
            return !is_vouched_for && !errors.limits.allow_nan && holds_nan(outputs_.at(name));
        };
        return cause.finding.code == FindingCode::nan_made && !point_.expect_inaccurate &&
               std::ranges::any_of(cause.outputs, shows_nan);
    }

private:
    const OutputErrors& errors_of(const std::string& name) const {
        return *find_named(point_.outputs, name);
    }

    bool is_spoiled(const std::string& name) const {
        const OutputErrors& errors = errors_of(name);
        const bool may_be_nan =
            errors.limits.allow_nan || errors.reference == ReferenceKind::expected;
        return (point_.status != Status::ok && errors.metrics && errors.metrics->failed > 0) ||
               (!may_be_nan && first_not_finite(outputs_.at(name)));
    }

    const Arrays& outputs_;
    const Point& point_;
};

void explain_variation(const FaultReport& report, Point& point) {
    if (!report.has_atomics || has_alarm(point)) {
        return;
    }
    for (Finding& finding : point.findings) {
        if (finding.code == FindingCode::varies_between_runs) {
            finding.message += " The kernel uses atomics, whose order differs from call to call.";
        }
    }
}

bool mentions(const Call& call, std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(call.source.files, [&](const auto& file) {
        return std::ranges::any_of(words, [&](std::string_view word) {
            return file.second.find(word) != std::string::npos;
        });
    });
}

std::string what_is_left(const Call& call, const std::optional<FaultReport>& report,
                         const Point& point) {
    for (const Finding& finding : worst_first(point.findings)) {
        if (weight_of(finding.code) == Weight::alarm && finding.line > 0) {
            return fmt::format("Mend {}:{} first.", finding.file, finding.line);
        }
    }
    if (call.ranks > 1) {
        return fmt::format("That is on one rank, so look at how {} share the work and the results.",
                           call.ranks);
    }
    const char* lead = report && report->coverage.is_whole
                           ? "No race or bad access was found. What is left: "
                           : "What is left: a race, undefined behaviour, ";
    if (call.language->traits().is_shader) {
        return fmt::format("{}what GLSL leaves undefined, such as % or pow of a negative number; "
                           "arithmetic that is not 'precise'; or the driver. lavapipe, for one, "
                           "ends an invocation's loops after 65,535 turns.",
                           lead);
    }
    const bool is_host_code = call.language->traits().is_host_code;
    return fmt::format(
        "{}{}{}{}an index that strays within a struct, a branch on the compiler's name, an "
        "approximate function outside its range, or the driver.",
        lead,
        !is_host_code && mentions(call, {"volatile"})
            ? "volatile code that needs a barrier where work-items do not run in step, "
            : "",
        is_host_code ? "a local that has ended, " : "",
        is_host_code && mentions(call, {"static "})
            ? "a static variable that keeps its value from call to call, "
            : "");
}

/// Nothing that was measured of such a point is the user's kernel.
void blame_rewrite(const FaultReport& report, Point& point) {
    point.findings = findings_of(report.causes);
    point.status = Status::unsupported;
    const Finding& fault = point.findings.at(0);
    point.message = fmt::format(
        "{0}:{1}: Rewritten from {2} to {3}, the kernel has a bad access here that it lacks as it "
        "is written. It may count a fixed number of bytes for each value. Write such sizes with "
        "sizeof, or with real_bytes in the experiment; or give it precisions = [\"{2}\"].",
        fault.file, fault.line, name_of(report.sound_as.value()), name_of(point.key.precision));
    point.outputs.clear();
    point.trace.reset();
    drop_times(point);
}

} // namespace

FaultReport report_exceptions(const Problem& problem, const Call& call, const Trial& trial) {
    std::vector<std::string> not_finite;
    std::vector<std::string> with_nan;
    for (const auto& [name, output] : trial.outputs) {
        if (first_not_finite(output)) {
            not_finite.push_back(name);
        }
        if (holds_nan(output)) {
            with_nan.push_back(name);
        }
    }
    const auto brings_nan = [&](const BufferPlan& buffer) {
        return holds_nan(problem.contents(*buffer.data, call.precision));
    };
    if (!with_nan.empty() && std::ranges::any_of(call.buffers, brings_nan)) {
        with_nan.clear();
    }
    FaultReport report;
    const bool leaves_holes =
        std::ranges::count(trial.findings, FindingCode::unwritten, &Finding::code) > 0;
    // The interpreter fills new memory with NaN during the first call only.
    for (const auto& [name, first] : trial.earlier_outputs) {
        if (holds_nan(first) && !holds_nan(trial.outputs.at(name)) && !leaves_holes) {
            report.causes.push_back(
                {{FindingCode::unwritten_read,
                  fmt::format("'{}' depends on memory that nothing wrote: it holds NaN when new "
                              "arrays start as NaN. Look for an array from empty() that is read "
                              "before all of it is written.",
                              name)},
                 {name},
                 Harm::certain});
        }
    }
    for (const Finding& finding : trial.exceptions) {
        const auto& reached = finding.code == FindingCode::nan_made ? with_nan : not_finite;
        if (!reached.empty()) {
            report.causes.push_back({finding, reached, Harm::by_output});
        }
    }
    if (!with_nan.empty() &&
        std::ranges::count(trial.exceptions, FindingCode::nan_made, &Finding::code) == 0) {
        report.causes.push_back(
            {{FindingCode::nan_made,
              fmt::format("The kernel made NaN in '{}' from inputs that have none. If that is "
                          "meant, give it allow_nan = true.",
                          with_nan[0])},
             with_nan,
             Harm::by_output});
    }
    return report;
}

void lead_with_causes(const std::vector<Finding>& causes, Point& point) {
    std::erase_if(point.findings, [&](const Finding& finding) {
        return !causes.empty() && finding.code == FindingCode::rounding_likely;
    });
    point.findings.insert(point.findings.begin(), causes.begin(), causes.end());
}

bool add_causes(const FaultReport& report, const Arrays& outputs, Point& point) {
    if (report.sound_as) {
        blame_rewrite(report, point);
        return true;
    }
    const CauseJudge judge(outputs, point);
    std::vector<Cause> bearing;
    for (const Cause& cause : report.causes) {
        if (cause.finding.code == FindingCode::input_modified) {
            add_line_to_guard(cause.finding, point);
        } else if (cause.finding.code != FindingCode::unwritten && judge.bears_on_point(cause)) {
            bearing.push_back(cause);
            bearing.back().harm = judge.shows_nan_of(cause) ? Harm::certain : cause.harm;
        }
    }
    const std::vector<Finding> causes = findings_of(bearing);
    if (std::ranges::count(bearing, Harm::certain, &Cause::harm) > 0) {
        point.message = point.status == Status::wrong ? point.message : causes.front().message;
        point.status = Status::wrong;
        // To the reference, a float that is read from stray memory has had its bits changed.
        std::erase_if(point.findings,
                      [](const Finding& finding) { return finding.code == FindingCode::narrowed; });
    }
    lead_with_causes(causes, point);
    explain_variation(report, point);

    const auto has_same_reason = [&](const Finding& finding) {
        return finding.code == FindingCode::not_widened && finding.file == report.refusal->file &&
               finding.line == report.refusal->line;
    };
    if (report.refusal && std::ranges::none_of(point.findings, has_same_reason)) {
        point.findings.push_back(*report.refusal);
    } else if (!report.refusal && report.coverage.launches_left > 0 &&
               point.status != Status::wrong) {
        point.findings.push_back(describe_launches_left(report.coverage));
    }
    return !causes.empty();
}

void judge_by_faults(FaultReport report, Point& point) {
    std::erase_if(report.causes, [](const Cause& cause) {
        return contains(std::array{FindingCode::input_modified, FindingCode::unwritten},
                        cause.finding.code);
    });
    if (report.sound_as) {
        blame_rewrite(report, point);
        return;
    }
    point.findings = findings_of(report.causes);
    const bool is_wrong = report.is_certainly_wrong();
    point.status = is_wrong ? Status::wrong : Status::unchecked;
    point.message = is_wrong ? point.findings.front().message : "";
}

void blame_rounding(const Call& call, Point& point) {
    const auto fails_against_other_code = [](const auto& entry) {
        const OutputErrors& errors = entry.second;
        return errors.metrics && errors.metrics->failed > 0 &&
               (errors.independent || errors.reference != ReferenceKind::widened);
    };
    const bool narrows = size_of(element_type(call.precision)) > 2 &&
                         mentions(call, {"2half", "2bfloat", "store_half", "convert_half",
                                         "_Float16", "_fp8", "packHalf", "cvtps_ph"});
    if (!has_finding(point, FindingCode::rounding_likely) &&
        !has_finding(point, FindingCode::f32_in_f64) &&
        std::ranges::none_of(point.outputs, fails_against_other_code)) {
        point.findings.push_back(
            {FindingCode::rounding_likely,
             fmt::format("The reference is the same code with more digits, and no race, bad access "
                         "or overflow was found, so rounding {}",
                         narrows ? "is the likely cause. The source also rounds to 16 bits or "
                                   "fewer, and the reference does not. If that loss is meant, give "
                                   "the output 'min_digits' or 'rtol'."
                                 : fmt::format("in {} is the likely cause. Try a wider accumulator "
                                               "or a stabler formula.",
                                               name_of(point.key.precision)))});
    }
}

void allow_for_stored_scales(Point& point, double most_error) {
    bool stores_scales = false;
    for (const auto& [name, output] : point.outputs) {
        const bool fails = output.metrics && output.metrics->failed > 0;
        if (output.independent ||
            (fails && (is_floating(output.type) || output.metrics->max_abs > most_error ||
                       output.limits.atol || output.limits.outliers))) {
            return;
        }
        stores_scales = stores_scales || (is_floating(output.type) && size_of(output.type) <= 2);
    }
    if (stores_scales && point.status == Status::inaccurate) {
        point.status = Status::unchecked;
        point.message = "Rounding changes some integers. That is right if they are meant to follow "
                        "a value as it is stored in 16 bits, such as a scale. Its own source "
                        "cannot tell: give them 'atol' or 'outliers', or a written reference.";
    }
}

void blame_mismatch(Finding mismatch, const Call& call, const std::optional<FaultReport>& report,
                    Point& point) {
    mismatch.message += " " + what_is_left(call, report, point);
    point.status = Status::wrong;
    point.message = mismatch.message;
    lead_with_causes({mismatch}, point);
}

} // namespace ulpbench
