#include "core/measure/judge.h"

#include "core/accuracy/compare.h"
#include "core/accuracy/norms.h"
#include "core/base/text.h"
#include "core/measure/infinities.h"

#include <fmt/format.h>

namespace ulpbench {
namespace {

constexpr std::size_t most_plotted_inputs = 3;
/// Rounding the inputs is worth a remark when it costs this many digits more than the arithmetic.
constexpr double input_rounding_digits = 1.5;

std::string answer_label(const Answer& answer) {
    if (is_unusual_arithmetic(answer.arithmetic)) {
        return fmt::format("{} in {}",
                           answer.kernel.empty() ? "the written reference"
                                                 : "the code of '" + answer.kernel + "'",
                           answer.arithmetic);
    }
    switch (answer.kind) {
    case ReferenceKind::expected:
        return "the expected value";
    case ReferenceKind::widened:
        return fmt::format("the widened source of '{}'", answer.kernel);
    case ReferenceKind::f64:
        return fmt::format("the f64 run of '{}'", answer.kernel);
    default:
        return "the written reference";
    }
}

/// The inputs that have an element for each of the output's.
Named<Array> matching_inputs(const Problem& problem, const Call& call, std::size_t elements) {
    Named<Array> inputs;
    for (const BufferPlan& buffer : call.buffers) {
        for (const Member& member : buffer.members) {
            const Data& data = *member.data;
            if ((data.role == Role::input || data.role == Role::in_place) &&
                !member.shape.empty() && element_count(member.shape) == elements &&
                inputs.size() < most_plotted_inputs) {
                inputs.emplace_back(data.name, problem.contents(data, call.precision));
            }
        }
    }
    return inputs;
}

/// A sum in f16 that is stored as an f32 is held to a limit that f16 cannot meet.
std::string explain_wider_limit(const std::string& name, const OutputErrors& errors,
                                Precision precision) {
    const Limits& limits = errors.limits;
    const bool is_default = !limits.max_ulp && !limits.rtol && !limits.atol && !limits.min_digits;
    const bool is_wider =
        is_floating(errors.type) && size_of(errors.type) > size_of(element_type(precision));
    const bool may_be_rounding = errors.metrics->digits > most_digits(element_type(precision)) / 2;
    if (!is_default || !is_wider || !may_be_rounding) {
        return {};
    }
    return fmt::format(
        " The default limit is that of {0}, the type of '{1}'. If the accuracy of {2} is "
        "enough, give '{1}' its own 'min_digits' or 'rtol'.",
        name_of(errors.type), name, name_of(precision));
}

Verdict worse_of(Verdict one, Verdict other) {
    // No digits compare as fewer than any.
    const bool other_is_worse =
        one.passed == other.passed ? other.metrics.digits < one.metrics.digits : one.passed;
    return other_is_worse ? std::move(other) : std::move(one);
}

class PointJudge {
public:
    PointJudge(const Problem& problem, const Call& call, const Trial& trial, F64Result f64,
               Point& point)
        : problem_(problem), call_(call), trial_(trial), f64_(f64), point_(point) {}

    void judge_output(const Data& data, const Answer& answer) {
        const Array& output = trial_.outputs.at(data.name);
        OutputErrors errors{.type = output.type(),
                            .shape = output.shape(),
                            .reference = answer.kind,
                            .reference_kernel = answer.kernel,
                            .reference_arithmetic = answer.arithmetic,
                            .independent = answer.independent,
                            .elements = output.size(),
                            .limits = call_.limits.at(data.name)};
        if (const auto count = trial_.unchanged.find(data.name); count != trial_.unchanged.end()) {
            errors.unchanged = count->second;
        }
        const bool has_unchanged = errors.unchanged.value_or(0) > 0;
        const Array contents = has_unchanged ? problem_.contents(data, call_.precision) : Array();
        const Array* initial = has_unchanged ? &contents : nullptr;
        if (const Array* wider = f64_output(data, output)) {
            errors.versus_f64 = compare_with_f64(output, *wider, initial);
        }
        if (answer.values) {
            compare(data, answer, initial, errors);
        } else if (unchecked_.empty()) {
            unchecked_ = data.name;
        }
        point_.outputs.emplace_back(data.name, std::move(errors));
    }

    void conclude() {
        notice_idle_kernel();
        const auto guard = std::ranges::find_if(point_.findings, [](const Finding& finding) {
            return finding.code <= FindingCode::input_modified;
        });
        if (guard != point_.findings.end()) {
            point_.status = Status::wrong;
            point_.message = guard->message;
        } else if (!failure_.empty()) {
            point_.status = Status::inaccurate;
            point_.message = failure_;
            suggest_cause();
        } else if (!residue_.empty()) {
            point_.status = Status::unchecked;
            point_.message = fmt::format(
                "With no rounding '{}' is all 0, so it holds only rounding errors. Its own source "
                "cannot tell whether that is meant, as in a correction term. Give it 'atol', or a "
                "written reference.",
                residue_);
        } else if (!unchecked_.empty() || point_.outputs.empty()) {
            point_.status = Status::unchecked;
            point_.message = point_.outputs.empty()
                                 ? "The kernel has no output to check. Mark one with output = true."
                                 : fmt::format("No reference can judge '{}'. Give it 'expected' "
                                               "values, or write a reference.",
                                               unchecked_);
        } else if (agrees_only_on_zeros()) {
            point_.status = Status::unchecked;
            point_.message = "Its outputs are all 0, and only its own source says that they should "
                             "be. Check the fills and the bounds, or give 'expected' values.";
        } else {
            point_.status = Status::ok;
        }
    }

private:
    /// As the low part of a number that is kept in two.
    bool holds_only_rounding(const Answer& answer, const OutputErrors& errors) const {
        const Limits& own = errors.limits;
        return answer.kind == ReferenceKind::widened && !answer.independent &&
               call_.outputs.size() > 1 && is_floating(errors.type) && !own.max_ulp && !own.rtol &&
               !own.atol && !own.min_digits && !has_finding(point_, FindingCode::new_nan) &&
               !has_finding(point_, FindingCode::overflow) && is_all_zero(*answer.values);
    }

    bool agrees_only_on_zeros() const {
        return has_finding(point_, FindingCode::all_zero) && !least_digits(point_) &&
               std::ranges::none_of(point_.outputs,
                                    [](const auto& output) { return output.second.independent; });
    }

    const Array* f64_output(const Data& data, const Array& output) const {
        if (f64_.outputs == nullptr) {
            return nullptr;
        }
        const auto found = f64_.outputs->find(data.name);
        const bool fits = found != f64_.outputs->end() && found->second.size() == output.size();
        return fits ? &found->second : nullptr;
    }

    void compare(const Data& data, const Answer& answer, const Array* initial,
                 OutputErrors& errors) {
        const Array& output = trial_.outputs.at(data.name);
        const Named<Array> inputs = matching_inputs(problem_, call_, output.size());
        Comparison comparison{
            .name = data.name,
            .output = &output,
            .reference = answer.values.get(),
            .indices = answer.indices ? &*answer.indices : nullptr,
            .reference_label = answer_label(answer),
            .is_expected = answer.kind == ReferenceKind::expected,
            .is_in_pairs = answer.arithmetic.starts_with(in_pairs),
            .limits = errors.limits,
            .initial = initial,
            .is_given_infinity = [&] { return is_given_infinity(problem_, call_); },
            .witness = answer.witness.get(),
            .witness_label = fmt::format("the f64 run of '{}'", answer.witness_kernel),
            .f64_output = f64_output(data, output)};
        for (const auto& [name, values] : inputs) {
            comparison.inputs.emplace_back(name, &values);
        }
        Verdict verdict = compare_output(comparison);
        if (const auto earlier = trial_.earlier_outputs.find(data.name);
            earlier != trial_.earlier_outputs.end()) {
            comparison.output = &earlier->second;
            verdict = worse_of(std::move(verdict), compare_output(comparison));
        }
        errors.checked = answer.values->size();
        errors.witness = answer.witness_kernel;
        errors.cross_checked = answer.witness ? errors.elements - errors.checked : 0;
        point_.findings.insert(point_.findings.end(), verdict.findings.begin(),
                               verdict.findings.end());
        errors.metrics = std::move(verdict.metrics);
        if (verdict.passed) {
            notice_input_rounding(data, *errors.metrics, errors);
        } else if (holds_only_rounding(answer, errors)) {
            residue_ = data.name;
            errors.metrics.reset();
        } else if (failure_.empty()) {
            failure_ = verdict.message + explain_wider_limit(data.name, errors, call_.precision);
        }
    }

    void notice_input_rounding(const Data& data, const ErrorMetrics& metrics,
                               const OutputErrors& errors) {
        const bool is_comparable = errors.versus_f64 &&
                                   errors.reference != ReferenceKind::expected &&
                                   is_floating(errors.type) && f64_.passed;
        const std::optional<double> whole =
            is_comparable ? errors.versus_f64->digits : std::nullopt;
        if (whole && metrics.digits && *whole < *metrics.digits - input_rounding_digits) {
            point_.findings.push_back(
                {FindingCode::input_rounding,
                 fmt::format("The arithmetic gets {:.1f} digits of '{}' right, but only {:.1f} "
                             "agree with f64: rounding the inputs to {} moves the result by "
                             "{:.2g}%. Only wider inputs can mend that.",
                             *metrics.digits, data.name, *whole, name_of(call_.precision),
                             100 * errors.versus_f64->scaled)});
        }
    }

    /// A kernel that does nothing agrees with its own widened source, which does nothing too.
    void notice_idle_kernel() {
        const auto is_untouched = [](const auto& entry) {
            const OutputErrors& output = entry.second;
            return output.unchanged == output.elements && !output.independent &&
                   (!output.metrics || output.metrics->max_abs == 0);
        };
        if (!point_.outputs.empty() && std::ranges::all_of(point_.outputs, is_untouched)) {
            point_.findings.push_back(
                {FindingCode::unwritten,
                 "The kernel changed no element of its outputs. Check its bounds and the launch "
                 "size; if that is the right answer, say so with 'expected'."});
            return;
        }
        for (const auto& [name, output] : point_.outputs) {
            const std::size_t changed = output.elements - output.unchanged.value_or(0);
            if (!output.independent && changed < output.elements / 10) {
                point_.findings.push_back(
                    {FindingCode::mostly_unchanged,
                     fmt::format("The kernel changed {} of the {} in '{}'. If it should change "
                                 "more, check the launch size and that shape.",
                                 changed, format_count(output.elements, "element"), name)});
            }
        }
    }

    void suggest_cause() {
        if (f64_.passed) {
            point_.findings.push_back(
                {FindingCode::rounding_likely,
                 fmt::format("The same kernel passes in f64, so rounding in {}, not logic, is the "
                             "likely cause. Try a wider accumulator or a stabler formula.",
                             name_of(call_.precision))});
        }
    }

    const Problem& problem_;
    const Call& call_;
    const Trial& trial_;
    F64Result f64_;
    Point& point_;
    std::string failure_;
    std::string unchecked_;
    std::string residue_;
};

} // namespace

void judge_point(const Problem& problem, const Call& call, const Trial& trial,
                 const Reference& reference, F64Result f64, Point& point) {
    point.findings.insert(point.findings.begin(), trial.findings.begin(), trial.findings.end());
    point.findings.insert(point.findings.end(), reference.findings.begin(),
                          reference.findings.end());
    PointJudge judge(problem, call, trial, f64, point);
    for (const Data* data : call.outputs) {
        judge.judge_output(*data, reference.outputs.at(data->name));
    }
    judge.conclude();
}

} // namespace ulpbench
