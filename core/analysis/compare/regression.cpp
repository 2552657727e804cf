#include "core/analysis/compare/regression.h"

#include "core/analysis/compare/views.h"
#include "core/base/error.h"

namespace ulpbench {

void require_paired_points(const std::vector<RunComparison>& comparisons) {
    for (const RunComparison& comparison : comparisons) {
        if (std::ranges::none_of(comparison.points, &ComparedPoint::is_whole)) {
            throw Error(ErrorCode::usage, summarize(comparison).text);
        }
    }
}

bool has_regression(const std::vector<RunComparison>& comparisons) {
    return std::ranges::any_of(comparisons, [](const RunComparison& comparison) {
        return std::ranges::any_of(comparison.points, is_regression);
    });
}

} // namespace ulpbench
