#include "core/accuracy/sentences.h"

#include "core/accuracy/norms.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <cmath>

namespace ulpbench {
namespace {

std::string label_of(const Pairs& pairs) {
    return pairs.reference_label.empty() ? "the reference" : pairs.reference_label;
}

/// "y[3] is 0, where the written reference gives 1.5".
std::string both_sides(const Comparison& comparison, const Pairs& pairs, const Ranked& element) {
    const ElementType type = pairs.values.type();
    return fmt::format(
        "{} is {}, where {} gives {}",
        element_name(comparison.name, comparison.output->shape(), pairs.index_of(element.position)),
        element_text(pairs.values.at(element.position), type), label_of(pairs),
        element_text(pairs.reference.at(element.position), type));
}

/// "3 of 1000 elements of 'y'".
std::string share_of_elements(const Comparison& comparison, const Pairs& pairs, std::size_t count) {
    return fmt::format(
        "{} of {} of '{}'", count,
        format_count(pairs.values.size(), pairs.indices != nullptr ? "sampled element" : "element"),
        comparison.name);
}

void add_finding_once(std::vector<Finding>& findings, FindingCode code, std::string message) {
    if (std::ranges::find(findings, code, &Finding::code) == findings.end()) {
        findings.push_back({code, std::move(message)});
    }
}

/// A subnormal input that was read as 0 shows as a result of 0 whose reference is normal.
std::optional<std::string> flushed_input(const Comparison& comparison, const WorstElement& worst) {
    if (worst.value != 0 || worst.ulp <= 1) {
        return std::nullopt;
    }
    for (const auto& [name, value] : worst.inputs) {
        const ElementType type = (*find_named(comparison.inputs, name))->type();
        if (value != 0 && std::abs(value) < least_normal(type)) {
            return fmt::format(
                "{} is 0 and should not be, and '{}' is subnormal there ({:.4g})",
                element_name(comparison.name, comparison.output->shape(), worst.index), name,
                value);
        }
    }
    return std::nullopt;
}

/// What else could be wanted of an output that fails, if its limits do not say.
std::string offer_of_limits(const Comparison& comparison, const Tally& tally) {
    const Limits& limits = comparison.limits;
    if (tally.not_finite > 0) {
        return limits.outliers ? " NaN and infinity never count as outliers." : "";
    }
    if (limits.outliers) {
        return fmt::format(" 'outliers' allows a share of only {:.3g}.", *limits.outliers);
    }
    if (is_floating(comparison.output->type()) || limits.atol) {
        return {};
    }
    return " For integers that are rounded from floats, 'atol' allows a small difference, and "
           "'outliers' a share of the elements.";
}

void add_not_finite(const Comparison& comparison, const Pairs& pairs, const Tally& tally,
                    Verdict& verdict) {
    const std::size_t count = tally.shared_nan.count + tally.shared_infinity.count;
    if (count == 0 || comparison.limits.allow_nan || comparison.is_expected) {
        return;
    }
    const bool has_nan = tally.shared_nan.count > 0;
    const bool has_finite = count + tally.not_finite < pairs.values.size();
    if (!has_nan && has_finite && comparison.is_given_infinity && comparison.is_given_infinity()) {
        return;
    }
    const std::string_view both = tally.shared_infinity.count > 0 ? "NaN or infinity" : "NaN";
    verdict.findings.push_back(
        {FindingCode::not_finite,
         fmt::format("The output and its reference both hold {} in {}: {}. Nothing was checked "
                     "there. If that is meant, set allow_nan = true.",
                     has_nan ? both : "infinity", share_of_elements(comparison, pairs, count),
                     both_sides(comparison, pairs,
                                (has_nan ? tally.shared_nan : tally.shared_infinity).example))});
}

} // namespace

std::string element_text(Wide value, ElementType type) {
    std::string text = format_wide(value, round_trip_digits(type));
    if (text.find('.') == std::string::npos) {
        return text;
    }
    const std::size_t exponent = std::min(text.find('e'), text.size());
    const std::size_t last = text.find_last_not_of('0', exponent - 1);
    return text.substr(0, text[last] == '.' ? last : last + 1) + text.substr(exponent);
}

std::string describe_failure(const Comparison& comparison, const Pairs& pairs, const Tally& tally,
                             const Tolerance& tolerance) {
    const ElementType type = pairs.values.type();
    const Difference difference = pairs.difference_at(tally.failed.example.position);
    std::string message = both_sides(comparison, pairs, tally.failed.example);
    if (difference.pairing == Pairing::finite) {
        const std::string ulps = is_floating(type) && difference.magnitude > 0
                                     ? fmt::format(" ({:.3g} ULP)", difference.ulp)
                                     : "";
        message += fmt::format(": off by {:.3g}{}, and {}", difference.error, ulps,
                               tolerance.describe(difference));
    }
    message += ".";
    if (pairs.values.size() > 1) {
        message += fmt::format(" {} {} past the limit.",
                               share_of_elements(comparison, pairs, tally.failed.count),
                               tally.failed.count == 1 ? "is" : "are");
    }
    const ElementType reference_type = pairs.reference.type();
    if (is_floating(type) && is_floating(reference_type) &&
        float_format(reference_type).bits < float_format(type).bits) {
        message +=
            fmt::format(" The reference is itself only {}: give it more digits, or set rtol.",
                        name_of(reference_type));
    }
    return message + offer_of_limits(comparison, tally);
}

std::string describe_few_digits(const Comparison& comparison, const Pairs& pairs, double digits) {
    const ElementType type = pairs.values.type();
    const double wanted = comparison.limits.min_digits.value_or(0);
    // Rounded down, so that it never reads as many as were wanted.
    return fmt::format("'{}' has {:.2f} right digits against {}, and min_digits is {}.{}",
                       comparison.name, std::floor(100 * digits) / 100, label_of(pairs),
                       format_number(wanted),
                       wanted > most_digits(type)
                           ? fmt::format(" {} holds only {:.2f}.", name_of(type), most_digits(type))
                           : "");
}

void add_outliers_finding(const Comparison& comparison, const Pairs& pairs, const Tally& tally,
                          std::vector<Finding>& findings) {
    add_finding_once(findings, FindingCode::outliers,
                     fmt::format("{} {} past the limit, as 'outliers' allows. The furthest: {}.",
                                 share_of_elements(comparison, pairs, tally.failed.count),
                                 tally.failed.count == 1 ? "is" : "are",
                                 both_sides(comparison, pairs, tally.failed.example)));
}

void add_range_findings(const Comparison& comparison, const Pairs& pairs, const Tally& tally,
                        std::vector<Finding>& findings) {
    const std::string_view type = name_of(pairs.values.type());
    const auto cases = [&](const Occurrences& kind) {
        return fmt::format("{}: {}", share_of_elements(comparison, pairs, kind.count),
                           both_sides(comparison, pairs, kind.example));
    };
    if (tally.new_nan.count > 0) {
        add_finding_once(findings, FindingCode::new_nan,
                         fmt::format("NaN appeared in {}.", cases(tally.new_nan)));
    }
    if (tally.overflow.count > 0) {
        add_finding_once(findings, FindingCode::overflow,
                         fmt::format("Infinity appeared in {}.", cases(tally.overflow)));
    }
    if (tally.out_of_range.count > 0) {
        add_finding_once(findings, FindingCode::overflow,
                         fmt::format("The true result is too large for {} in {}. Infinity is the "
                                     "correct rounding; scale the problem or use a wider type.",
                                     type, cases(tally.out_of_range)));
    }
}

void add_empty_check_findings(const Comparison& comparison, const Pairs& pairs, const Tally& tally,
                              const Untouched& untouched, Verdict& verdict) {
    add_not_finite(comparison, pairs, tally, verdict);
    const std::size_t not_finite =
        tally.shared_nan.count + tally.shared_infinity.count + tally.out_of_range.count;
    if (verdict.metrics.digits || verdict.metrics.failed > 0 || not_finite > 0 ||
        pairs.values.size() == 0) {
        return;
    }
    const bool is_whole = is_all_zero(*comparison.output);
    // A sample of a sparse output can miss all that is not zero.
    if (is_whole || (pairs.indices == nullptr && untouched.count() < pairs.values.size())) {
        verdict.findings.push_back(
            {FindingCode::all_zero,
             fmt::format("Every element of '{}'{} is 0, as in {}. That shows nothing about "
                         "rounding, so there are no digits. If it is not meant, check that the "
                         "inputs and constants are filled.",
                         comparison.name, is_whole ? "" : " that the kernel changed",
                         label_of(pairs))});
    }
}

void add_small_value_findings(const Comparison& comparison, const Pairs& pairs, const Tally& tally,
                              const Untouched& untouched, Verdict& verdict) {
    const std::string_view flush_advice =
        "If such values matter, remove -cl-denorms-are-zero, --ftz=true or fast maths from the "
        "options, or scale the data up; some devices always flush.";
    // An output that holds subnormal numbers was not flushed, and x / inf is 0 for another reason.
    const bool may_flush = !tally.has_subnormals && tally.not_finite == 0;
    if (tally.flushed.count > 0 && may_flush) {
        add_finding_once(verdict.findings, FindingCode::flushed_subnormal,
                         fmt::format("A subnormal result was flushed to zero in {}: {}. {}",
                                     share_of_elements(comparison, pairs, tally.flushed.count),
                                     both_sides(comparison, pairs, tally.flushed.example),
                                     flush_advice));
    } else if (const auto input = flushed_input(comparison, verdict.metrics.worst);
               input && may_flush) {
        add_finding_once(verdict.findings, FindingCode::flushed_subnormal,
                         fmt::format("A subnormal input seems to have been read as zero: {}. {}",
                                     *input, flush_advice));
    }
    // A user who gives atol has said which values are too small to matter.
    // Outliers have a finding of their own.
    const std::size_t lost = tally.lost.count - std::min(tally.lost.count, tally.failed.count);
    if (verdict.passed && !comparison.limits.atol &&
        lost * 100 > pairs.values.size() - untouched.count()) {
        add_finding_once(
            verdict.findings, FindingCode::small_values_lost,
            fmt::format(
                "Under two digits are right in {}: {}. They pass because their error is small "
                "beside the limit for the output as a whole. If the small values matter, "
                "hold them to rtol or max_ulp.",
                share_of_elements(comparison, pairs, tally.lost.count),
                both_sides(comparison, pairs, tally.lost.example)));
    }
}

} // namespace ulpbench
