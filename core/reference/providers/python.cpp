#include "core/reference/providers/python.h"

#include "core/accuracy/compare.h"
#include "core/base/or_nothing.h"
#include "core/languages/python/python.h"
#include "core/reference/providers/common.h"
#include "core/reference/wide_python.h"

#include <fmt/format.h>

#include <cmath>

namespace ulpbench {
namespace {

/// Long double has no BLAS, and takes some nanoseconds for each.
constexpr double most_long_double_flops = 2e9;

/// What long double has beyond f64.
constexpr double long_double_digits_gained = 3.3;
/// With fewer, a reference's own error shows in the figures of f64, and then decides its verdict.
constexpr double digits_for_figures = 15.5;
constexpr double digits_for_verdict = 12.5;

int significand_bits(ElementType type) {
    return float_format(type).bits;
}

class PythonProvider {
public:
    PythonProvider(const ReferenceRequest& request, const Kernel& kernel, Reference& reference)
        : request_(request), kernel_(kernel), reference_(reference),
          is_written_(request.problem.experiment().find_kernel(kernel.name) != &kernel),
          device_(*request.surroundings.device_for(*kernel.language)),
          call_(plan_call(request.problem, kernel, device_.info(), request.precision,
                          element_type(is_written_ ? Precision::f64
                                                   : nearest_form(kernel, request.precision)))) {}

    void offer() {
        std::optional<Finding> reason;
        for (const ElementType arithmetic : arithmetics()) {
            if (!lacks_any()) {
                return;
            }
            std::optional<Finding> objection = try_arithmetic(arithmetic);
            // Only uncompiled code knows the line of a bad index.
            const bool has_line = objection && objection->code == FindingCode::out_of_bounds;
            reason = reason && !has_line ? reason : objection;
        }
        if (reason && lacks_any()) {
            reference_.findings.push_back(*reason);
        }
    }

private:
    bool lacks(const Data* data) const {
        const auto found = reference_.outputs.find(data->name);
        return found != reference_.outputs.end() && !found->second.values;
    }

    bool lacks_any() const {
        return std::ranges::any_of(call_.outputs, [&](const Data* data) { return lacks(data); });
    }

    /// An answer must have more digits than the arithmetic and the output that it judges.
    bool can_judge(ElementType arithmetic, const Data& data) const {
        int judged = significand_bits(element_type(request_.precision));
        if (data.type && is_floating(*data.type)) {
            judged = std::max(judged, significand_bits(*data.type));
        }
        return significand_bits(arithmetic) >= 2 * judged || arithmetic == ElementType::f128;
    }

    /// The widest first, unless it is slow and f64 is enough.
    std::vector<ElementType> arithmetics() const {
        if (kernel_.language != &python_language(PythonArrays::numpy)) {
            return {ElementType::f64};
        }
        const auto names_numba = [](const auto& file) {
            return file.second.find("numba") != std::string::npos;
        };
        if (std::ranges::any_of(call_.source.files, names_numba) ||
            request_.problem.flops(call_.real) > most_long_double_flops) {
            if (request_.precision != Precision::f64) {
                return {ElementType::f64, ElementType::f128};
            }
        }
        return {ElementType::f128, ElementType::f64};
    }

    Finding refusal(const Error& reason, std::optional<FindingCode> code = {}) const {
        return gave_way(
            code.value_or(is_written_ ? FindingCode::no_reference : FindingCode::not_widened),
            is_written_ ? "The written reference is not used"
                        : fmt::format("'{}' cannot be widened", kernel_.name),
            reason);
    }

    /// Returns why some outputs may still lack an answer.
    std::optional<Finding> try_arithmetic(ElementType arithmetic) {
        const auto is_helped = [&](const Data* data) {
            return lacks(data) && can_judge(arithmetic, *data);
        };
        if (std::ranges::none_of(call_.outputs, is_helped)) {
            return refusal({ErrorCode::unsupported,
                            fmt::format("{} arrays have nothing wider than f64, which cannot judge "
                                        "f64. Write a [reference] with NumPy or in C++",
                                        call_.language->traits().arrays)});
        }
        const auto failed = [&](const std::string& why, const std::string& file, int line) {
            const std::string sentence = why.ends_with('.') ? why.substr(0, why.size() - 1) : why;
            if (!is_written_ && !is_other_code(request_, kernel_) &&
                why.find("IndexError") != std::string::npos) {
                return gave_way(
                    FindingCode::out_of_bounds,
                    "It fails when its indices are checked, which Numba does not do unasked",
                    {ErrorCode::unsupported, sentence, file, line});
            }
            return refusal({ErrorCode::unsupported,
                            fmt::format("in {}, {}", arithmetic_name(arithmetic), sentence), file,
                            line});
        };
        try {
            return offer_run(
                run_wide_python(request_.problem, call_, device_, arithmetic, request_.attempts),
                arithmetic);
        } catch (const BuildError& failure) {
            if (is_written_ && arithmetic == arithmetics().back()) {
                throw;
            }
            const Diagnostic& first = failure.report().diagnostics.at(0);
            return failed(first.message, first.file, first.line);
        } catch (const Error& failure) {
            if (is_written_ && failure.code() == ErrorCode::experiment) {
                throw;
            }
            return failed(failure.what(), failure.file(), failure.line());
        }
    }

    /// An unstable formula can lose more in long double than a stable one does in f64. What it
    /// loses in f64 tells how much. Its own kernel needs no such check, since that loses more
    /// still.
    std::optional<double> estimate_digits(const WidePythonRun& run) const {
        const SharedArrays narrow = or_nothing([&] {
            return run_wide_python(request_.problem, call_, device_, ElementType::f64,
                                   request_.attempts)
                .outputs;
        });
        std::optional<double> least;
        for (const auto& [name, values] : narrow) {
            const Comparison comparison{.output = values.get(),
                                        .reference = run.outputs.at(name).get(),
                                        .with_plots = false};
            if (const auto digits = compare_output(comparison).metrics.digits;
                digits && is_floating(values->type())) {
                least = std::min(least.value_or(HUGE_VAL), *digits + long_double_digits_gained);
            }
        }
        return least;
    }

    /// Returns the reason if it is too inexact for f64. If it is only doubtful, that is noted.
    std::optional<Finding> check_stability(const WidePythonRun& run) {
        const double digits = estimate_digits(run).value_or(HUGE_VAL);
        const std::string loss =
            fmt::format("its formula keeps only about {:.0f} digits in long double", digits);
        if (digits < digits_for_verdict) {
            return refusal({ErrorCode::unsupported, loss + ", too few to judge f64"});
        }
        if (digits < digits_for_figures) {
            reference_.findings.push_back(gave_way(FindingCode::narrowed,
                                                   "Part of the error may be the reference's",
                                                   {ErrorCode::unsupported, loss}));
        }
        return std::nullopt;
    }

    std::optional<Finding> offer_run(const WidePythonRun& run, ElementType arithmetic) {
        const auto narrowest = std::ranges::min_element(
            run.narrowed, {}, [](const auto& place) { return significand_bits(place.type); });
        const bool is_narrowed = narrowest != run.narrowed.end();
        const ElementType effective = is_narrowed ? narrowest->type : arithmetic;
        Answer answer{.kind = is_written_                      ? ReferenceKind::written
                              : effective != ElementType::f128 ? ReferenceKind::f64
                                                               : ReferenceKind::widened,
                      .kernel = is_written_ ? "" : kernel_.name,
                      .independent = is_other_code(request_, kernel_),
                      .arithmetic = std::string(arithmetic_name(arithmetic))};
        answer.arithmetic += run.used_triton_interpreter ? " on Triton's interpreter" : "";
        answer.arithmetic += is_narrowed ? fmt::format(", partly {}", name_of(effective)) : "";
        if (effective == ElementType::f128 && answer.independent &&
            request_.precision == Precision::f64) {
            if (std::optional<Finding> objection = check_stability(run)) {
                return objection;
            }
        }
        bool has_offered = false;
        for (const Data* data : call_.outputs) {
            if (lacks(data) && can_judge(effective, *data)) {
                answer.values = run.outputs.at(data->name);
                reference_.offer(data->name, answer);
                has_offered = true;
            }
        }
        if (!is_narrowed) {
            return std::nullopt;
        }
        const Error cause(ErrorCode::unsupported,
                          fmt::format("in {}, {} is still {}", arithmetic_name(arithmetic),
                                      narrowest->what, name_of(effective)),
                          narrowest->file, narrowest->line);
        if (has_offered) {
            reference_.findings.push_back(gave_way(
                FindingCode::narrowed, "The reference goes on from rounded values", cause));
        }
        return refusal({ErrorCode::unsupported,
                        fmt::format("{}, which has too few digits to judge {}", cause.what(),
                                    name_of(request_.precision)),
                        cause.file(), cause.line()},
                       FindingCode::narrowed);
    }

    const ReferenceRequest& request_;
    const Kernel& kernel_;
    Reference& reference_;
    bool is_written_;
    Device& device_;
    Call call_;
};

} // namespace

void offer_python(const ReferenceRequest& request, const Kernel& kernel, Reference& reference) {
    if (request.surroundings.device_for) {
        PythonProvider(request, kernel, reference).offer();
    }
}

} // namespace ulpbench
