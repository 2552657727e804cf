#include "core/accuracy/compare.h"

#include "core/accuracy/norms.h"
#include "core/accuracy/profiles.h"
#include "core/accuracy/sentences.h"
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
                        const Measurements& measured, const Tolerance& tolerance) {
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
        const bool none_finite = tally.not_finite == pairs.values.size();
        return none_finite ? metrics.max_ulp
                           : std::min(measured.histogram.quantile(fraction), metrics.max_ulp);
    };
    metrics.median_ulp = quantile(0.5);
    metrics.p99_ulp = quantile(0.99);
    for (const ProfileBins& profile : measured.profiles) {
        metrics.profiles.push_back(profile.profile(tolerance));
    }
    return metrics;
}

/// Adds what the witness catches to the verdict, and its differences to the heat map.
void cross_check(const Comparison& comparison, const Shape& plotted, HeatMapBins& heat,
                 Verdict& verdict) {
    const Pairs pairs{*comparison.output, *comparison.witness, comparison.witness_label};
    require_same_size(pairs.values, pairs.reference);
    std::vector<std::size_t> sampled = *comparison.indices;
    std::ranges::sort(sampled);
    const ElementType type = pairs.values.type();
    const double mean = measure_magnitudes(pairs.values, pairs.reference).mean;
    const WitnessCheck check = scan_differences(
        pairs.values, pairs.reference,
        WitnessCheck{Tolerance({}, type, mean), Tolerance(comparison.limits, type, mean), &sampled,
                     HeatMapBins(plotted)});
    heat.merge(check.heat);
    add_range_findings(comparison, pairs, check.tally, verdict.findings);
    verdict.metrics.failed += check.tally.failed.count;
    if (verdict.passed && check.tally.failed.count > 0) {
        verdict.passed = false;
        verdict.message = describe_failure(comparison, pairs, check.tally, check.by_default);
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

    const Magnitudes magnitudes = measure_magnitudes(pairs.values, pairs.reference);
    const Tolerance tolerance(comparison.limits, output.type(), magnitudes.mean);
    const Shape plotted = comparison.with_plots ? output.shape() : Shape();
    Measurements empty{Judge(tolerance, output.type()), ErrorNorms(magnitudes.largest),
                       HeatMapBins(plotted, comparison.indices)};
    if (comparison.with_plots) {
        empty.profiles = ProfileBins::plan(output, elementwise_inputs(comparison), pairs);
    }
    Measurements measured = scan_differences(pairs.values, pairs.reference, empty);

    const Tally& tally = measured.judge.tally();
    Verdict verdict{.passed = tally.failed.count == 0,
                    .metrics = metrics_of(comparison, pairs, measured, tolerance)};
    if (!verdict.passed) {
        verdict.message = describe_failure(comparison, pairs, tally, tolerance);
    }
    add_range_findings(comparison, pairs, tally, verdict.findings);
    if (is_sample && comparison.witness != nullptr) {
        cross_check(comparison, plotted, measured.heat, verdict);
    }
    add_small_value_findings(comparison, pairs, tally, verdict);
    verdict.metrics.heat_map = measured.heat.map();
    return verdict;
}

VersusF64 compare_with_f64(const Array& output, const Array& f64_output) {
    require_same_size(output, f64_output);
    const ErrorNorms norms(measure_magnitudes(output, f64_output).largest);
    const F64Measurements measured =
        scan_differences(output, f64_output, F64Measurements{norms, HeatMapBins(output.shape())});
    return {measured.norms.max_abs(), measured.norms.scaled(), measured.norms.digits(output.type()),
            measured.heat.map()};
}

} // namespace ulpbench
