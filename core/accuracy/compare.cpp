#include "core/accuracy/compare.h"

#include "core/accuracy/norms.h"
#include "core/accuracy/profiles.h"
#include "core/accuracy/sentences.h"
#include "core/accuracy/true_zeros.h"
#include "core/accuracy/ulp_histogram.h"
#include "core/accuracy/witness.h"

#include <cmath>
#include <cstring>
#include <stdexcept>

namespace ulpbench {
namespace {

/// All that one pass over an output and its reference gathers.
struct Measurements {
    Judge judge;
    ErrorNorms norms;
    HeatMapBins heat;
    std::vector<ProfileBins> profiles;
    WorstRanking ranking;
    UlpHistogram histogram;

    void add(std::size_t first, const Differences& differences) {
        judge.add(first, differences);
        norms.add(first, differences);
        heat.add(first, differences);
        ranking.add(first, differences);
        for (ProfileBins& profile : profiles) {
            profile.add(first, differences);
        }
        histogram.add(differences);
    }

    void merge(const Measurements& other) {
        judge.merge(other.judge);
        norms.merge(other.norms);
        heat.merge(other.heat);
        ranking.merge(other.ranking);
        histogram.merge(other.histogram);
        for (std::size_t at = 0; at < profiles.size(); ++at) {
            profiles[at].merge(other.profiles[at]);
        }
    }
};

struct F64Measurements {
    ErrorNorms norms;
    HeatMapBins heat;

    void add(std::size_t first, const Differences& differences) {
        norms.add(first, differences);
        heat.add(first, differences);
    }

    void merge(const F64Measurements& other) {
        norms.merge(other.norms);
        heat.merge(other.heat);
    }
};

void require_same_size(const Array& values, const Array& reference) {
    if (values.size() != reference.size()) {
        throw std::logic_error("an output and its reference differ in size");
    }
}

Array gathered(const Array& array, const std::vector<std::size_t>& indices) {
    Array sample(array.type(), {indices.size()});
    const std::size_t width = size_of(array.type());
    for (std::size_t at = 0; at < indices.size(); ++at) {
        if (indices[at] >= array.size()) {
            throw std::logic_error("a sampled index lies outside the output");
        }
        std::memcpy(&sample.bytes()[at * width], &array.bytes()[indices[at] * width], width);
    }
    return sample;
}

Named<const Array*> elementwise_inputs(const Comparison& comparison) {
    Named<const Array*> inputs = comparison.inputs;
    std::erase_if(inputs, [&](const auto& input) {
        return input.second->size() != comparison.output->size();
    });
    return inputs;
}

WorstElement describe_element(const Comparison& comparison, const Pairs& pairs,
                              const Ranked& element) {
    constexpr std::size_t most_inputs = 6;
    WorstElement worst{.index = pairs.index_of(element.position),
                       .value = static_cast<double>(pairs.values.at(element.position)),
                       .reference = format_wide(pairs.reference.at(element.position)),
                       .ulp = element.rank};
    for (const auto& [name, input] : elementwise_inputs(comparison)) {
        if (worst.inputs.size() < most_inputs) {
            worst.inputs.emplace_back(name, static_cast<double>(input->at(worst.index)));
        }
    }
    if (comparison.f64_output != nullptr) {
        worst.f64_value = static_cast<double>(comparison.f64_output->at(worst.index));
    }
    return worst;
}

ErrorMetrics metrics_of(const Comparison& comparison, const Pairs& pairs,
                        const Measurements& measured, const Tolerance& tolerance,
                        const Untouched& untouched) {
    const Tally& tally = measured.judge.tally();
    ErrorMetrics metrics{.max_abs = measured.norms.max_abs(),
                         .max_rel = measured.norms.max_rel(),
                         .scaled = measured.norms.scaled(),
                         .digits = measured.norms.digits(pairs.values.type()),
                         .failed = tally.failed.count,
                         .histogram = measured.histogram.by_powers_of_two(tally.not_finite)};
    for (const Ranked& element : measured.ranking.elements()) {
        if (element.found()) {
            metrics.worst_elements.push_back(describe_element(comparison, pairs, element));
        }
    }
    if (!metrics.worst_elements.empty()) {
        metrics.worst = metrics.worst_elements.front();
        metrics.max_ulp = metrics.worst.ulp;
    }
    const auto quantile = [&](double fraction) {
        const std::size_t finite = pairs.values.size() - tally.not_finite;
        if (finite == untouched.count()) {
            return metrics.max_ulp;
        }
        // The untouched elements are all at the start of the histogram.
        const double skipped = static_cast<double>(untouched.count()) / static_cast<double>(finite);
        return std::min(measured.histogram.quantile(skipped + fraction * (1 - skipped)),
                        metrics.max_ulp);
    };
    metrics.median_ulp = quantile(0.5);
    metrics.p99_ulp = quantile(0.99);
    for (const ProfileBins& profile : measured.profiles) {
        metrics.profiles.push_back(profile.profile(tolerance));
    }
    return metrics;
}

/// Makes a block count for nothing where it is untouched.
auto leaving_out(const Untouched& untouched) {
    return [&untouched](std::size_t first, Differences& block) {
        untouched.clear(first, block.magnitude);
        untouched.clear(first, block.error);
    };
}

/// Whether `outliers` covers the failures among `checked` elements. It never covers NaN or
/// infinity.
bool are_excused(const Comparison& comparison, const Tally& tally, std::size_t failed,
                 std::size_t checked) {
    const double share = comparison.limits.outliers.value_or(0) * static_cast<double>(checked);
    // A sample can hold one more than its share by chance, and 1e-6 * 1e6 can round to below 1.
    const double allowed =
        checked < comparison.output->size() ? std::ceil(share) : std::floor(share * (1 + 1e-12));
    return tally.not_finite == 0 && static_cast<double>(failed) <= allowed;
}

/// Holds the failures that `verdict` has counted, the last of them in `tally`, to the limits.
void judge_elements(const Comparison& comparison, const Pairs& pairs, const Tally& tally,
                    const Tolerance& tolerance, Verdict& verdict) {
    if (!verdict.passed || tally.failed.count == 0) {
        return;
    }
    const std::size_t checked =
        comparison.witness != nullptr ? comparison.output->size() : pairs.values.size();
    if (are_excused(comparison, tally, verdict.metrics.failed, checked)) {
        add_outliers_finding(comparison, pairs, tally, verdict.findings);
    } else {
        verdict.passed = false;
        verdict.message = describe_failure(comparison, pairs, tally, tolerance);
    }
}

void judge_digits(const Comparison& comparison, const Pairs& pairs, const ErrorNorms& norms,
                  Verdict& verdict) {
    const ElementType type = pairs.values.type();
    const std::optional<double> digits = norms.digits(type);
    const bool is_exact = !is_floating(type) && norms.max_abs() == 0;
    if (verdict.passed && digits && !is_exact &&
        *digits < comparison.limits.min_digits.value_or(0)) {
        verdict.passed = false;
        verdict.message = describe_few_digits(comparison, pairs, *digits);
    }
}

/// Adds what the witness catches to the verdict, and its differences to the heat map.
void cross_check(const Comparison& comparison, const Shape& plotted, HeatMapBins& heat,
                 Verdict& verdict) {
    const Pairs pairs{*comparison.output, *comparison.witness, comparison.witness_label};
    require_same_size(pairs.values, pairs.reference);
    std::vector<std::size_t> sampled = *comparison.indices;
    std::ranges::sort(sampled);
    const ElementType type = pairs.values.type();
    const Untouched untouched(pairs, comparison.initial, Untouched::Match::exact);
    const Magnitudes magnitudes = measure_magnitudes(pairs, untouched);
    const WitnessCheck check =
        scan_differences(pairs,
                         WitnessCheck{Tolerance({}, type, magnitudes.mean),
                                      Tolerance(comparison.limits, type, magnitudes.mean), &sampled,
                                      HeatMapBins(plotted), ErrorNorms(magnitudes.largest)},
                         leaving_out(untouched));
    heat.merge(check.heat);
    add_range_findings(comparison, pairs, check.tally, verdict.findings);
    if (verdict.passed && check.tally.failed.count > 0) {
        verdict.metrics.disputed = check.tally.failed.example.position;
    }
    verdict.metrics.failed += check.tally.failed.count;
    if (check.tally.not_finite > 0) {
        verdict.metrics.digits.reset();
    }
    judge_elements(comparison, pairs, check.tally, check.by_default, verdict);
    if (check.breaks_default) {
        judge_digits(comparison, pairs, check.norms, verdict);
    }
}

} // namespace

Verdict compare_output(const Comparison& comparison) {
    const Array& output = *comparison.output;
    const bool is_sample = comparison.indices != nullptr;
    const Array sample = is_sample ? gathered(output, *comparison.indices) : Array();
    const Pairs pairs{is_sample ? sample : output, *comparison.reference,
                      comparison.reference_label, comparison.indices};
    require_same_size(pairs.values, pairs.reference);

    const Untouched untouched(pairs, comparison.initial, Untouched::Match::exact);
    const Magnitudes magnitudes = measure_magnitudes(pairs, untouched);
    const Tolerance tolerance(comparison.limits, output.type(), magnitudes.mean);
    const TrueZeros zeros(tolerance, output.type(), magnitudes,
                          pairs.reference.type() == ElementType::f128 && !comparison.is_expected,
                          comparison.is_in_pairs);
    const Shape plotted = comparison.with_plots ? output.shape() : Shape();
    Measurements empty{Judge(tolerance, output.type()), ErrorNorms(magnitudes.largest),
                       HeatMapBins(plotted, comparison.indices)};
    if (comparison.with_plots) {
        empty.profiles = ProfileBins::plan(output, elementwise_inputs(comparison), pairs);
    }
    Measurements measured =
        scan_differences(pairs, empty, [&](std::size_t first, Differences& block) {
            leaving_out(untouched)(first, block);
            zeros.settle(block);
        });

    const Tally& tally = measured.judge.tally();
    Verdict verdict{.metrics = metrics_of(comparison, pairs, measured, tolerance, untouched)};
    judge_elements(comparison, pairs, tally, tolerance, verdict);
    judge_digits(comparison, pairs, measured.norms, verdict);
    add_range_findings(comparison, pairs, tally, verdict.findings);
    if (is_sample && comparison.witness != nullptr) {
        cross_check(comparison, plotted, measured.heat, verdict);
    }
    if (!verdict.passed) {
        std::erase_if(verdict.findings,
                      [](const Finding& finding) { return finding.code == FindingCode::outliers; });
    }
    add_empty_check_findings(comparison, pairs, tally, untouched, verdict);
    add_small_value_findings(comparison, pairs, tally, untouched, verdict);
    verdict.metrics.heat_map = measured.heat.map();
    return verdict;
}

VersusF64 compare_with_f64(const Array& output, const Array& f64_output, const Array* initial) {
    require_same_size(output, f64_output);
    const std::string no_label;
    const Pairs pairs{output, f64_output, no_label};
    const Untouched untouched(pairs, initial, Untouched::Match::rounded);
    const ErrorNorms norms(measure_magnitudes(pairs, untouched).largest);
    const F64Measurements measured = scan_differences(
        pairs, F64Measurements{norms, HeatMapBins(output.shape())}, leaving_out(untouched));
    return {measured.norms.max_abs(), measured.norms.scaled(), measured.norms.digits(output.type()),
            measured.heat.map()};
}

} // namespace ulpbench
