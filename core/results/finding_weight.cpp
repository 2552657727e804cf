#include "core/results/finding_weight.h"

namespace ulpbench {
namespace {

struct WeightedCode {
    FindingCode code;
    Weight weight;
};

/// The worst first.
constexpr auto weights = std::to_array<WeightedCode>({
    {FindingCode::overrun, Weight::alarm},
    {FindingCode::out_of_bounds, Weight::alarm},
    {FindingCode::input_modified, Weight::alarm},
    {FindingCode::unwritten, Weight::alarm},
    {FindingCode::unwritten_read, Weight::alarm},
    {FindingCode::race, Weight::alarm},
    {FindingCode::divergent_barrier, Weight::alarm},
    {FindingCode::inactive_lane, Weight::alarm},
    {FindingCode::depends_on_lanes, Weight::alarm},
    {FindingCode::reference_mismatch, Weight::alarm},
    {FindingCode::range_exceeded, Weight::alarm},
    {FindingCode::nan_made, Weight::alarm},
    {FindingCode::integer_overflow, Weight::alarm},
    {FindingCode::bad_shift, Weight::alarm},
    {FindingCode::undefined_operand, Weight::alarm},
    {FindingCode::never_written, Weight::alarm},
    {FindingCode::new_nan, Weight::alarm},
    {FindingCode::overflow, Weight::alarm},
    {FindingCode::not_finite, Weight::alarm},
    {FindingCode::all_zero, Weight::alarm},
    {FindingCode::mostly_unchanged, Weight::doubt},
    {FindingCode::other_branch, Weight::doubt},
    {FindingCode::outliers, Weight::doubt},
    {FindingCode::f32_in_f64, Weight::doubt},
    {FindingCode::tf32, Weight::doubt},
    {FindingCode::rounding_likely, Weight::doubt},
    {FindingCode::small_values_lost, Weight::doubt},
    {FindingCode::flushed_subnormal, Weight::doubt},
    {FindingCode::varies_between_runs, Weight::doubt},
    {FindingCode::input_rounding, Weight::doubt},
    {FindingCode::not_widened, Weight::doubt},
    {FindingCode::no_reference, Weight::doubt},
    {FindingCode::faults_unchecked, Weight::doubt},
    {FindingCode::narrowed, Weight::doubt},
    {FindingCode::slow_baseline, Weight::remark},
    {FindingCode::timer_untrusted, Weight::remark},
    {FindingCode::synchronises, Weight::remark},
    {FindingCode::printed, Weight::remark},
    {FindingCode::f64_in_f32, Weight::remark},
    {FindingCode::noisy, Weight::remark},
    {FindingCode::sampled, Weight::fact},
    {FindingCode::storage_only, Weight::fact},
    {FindingCode::rewritten, Weight::fact},
});

constexpr std::size_t rank_of(FindingCode code) {
    return static_cast<std::size_t>(std::ranges::find(weights, code, &WeightedCode::code) -
                                    weights.begin());
}

constexpr bool has_every_code() {
    for (std::size_t code = 0; code < names_of(FindingCode{}).size(); ++code) {
        if (rank_of(static_cast<FindingCode>(code)) == weights.size()) {
            return false;
        }
    }
    return true;
}

static_assert(has_every_code(), "a finding with no weight would never be printed");
static_assert(std::ranges::is_sorted(weights, {}, &WeightedCode::weight));

} // namespace

Weight weight_of(FindingCode code) {
    return weights.at(rank_of(code)).weight;
}

bool is_worse(FindingCode one, FindingCode other) {
    return rank_of(one) < rank_of(other);
}

bool has_alarm(const Point& point) {
    return std::ranges::any_of(point.findings, [](const Finding& finding) {
        return weight_of(finding.code) == Weight::alarm;
    });
}

std::vector<Finding> worst_first(std::vector<Finding> findings) {
    std::ranges::stable_sort(findings, is_worse, &Finding::code);
    return findings;
}

} // namespace ulpbench
