// The candidates of a mend on the run's Trade-off chart.
#include "core/analysis/plots/plots.h"
#include "core/analysis/plots/series.h"
#include "core/base/text.h"
#include "core/inspect/mend.h"

#include <fmt/format.h>

namespace ulpbench {

Plot mending_plot(const Run& run, const Point& original, const Mending& mending) {
    Plot plot = trade_off_plot(run, original.key.params, Metric::time);
    std::erase_if(plot.series, [](const Series& series) { return !series.colour; });
    Series candidates{
        .name = "Candidates", .colour = 0, .line = LineStyle::none, .shape = MarkShape::diamond};
    for (Series& series : plot.series) {
        candidates.colour = std::max(*candidates.colour, *series.colour + 1);
        for (Mark& mark : series.marks) {
            mark.point.reset();
        }
    }
    for (const MendCandidate& candidate : mending.candidates) {
        const auto seconds = metric_value(Metric::time, candidate.point);
        const auto error = metric_value(Metric::scaled, candidate.point);
        if (seconds && error) {
            candidates.marks.push_back(
                {.x = *seconds,
                 .y = *error,
                 .failed = !candidate.reaches,
                 .note = fmt::format("{}\n{}, {}", candidate.change.description,
                                     format_seconds(*seconds), digits_label(candidate.point)),
                 .point = &candidate - mending.candidates.data()});
        }
    }
    plot.empty = candidates.marks.empty() ? "No candidate has both a time and an error." : "";
    plot.series.push_back(std::move(candidates));
    plot.series.push_back(pareto_front(plot.series));
    fit_axes(plot);
    return plot;
}

} // namespace ulpbench
