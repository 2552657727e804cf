// Sorting a run's points into series, and giving each the look that it has in every chart.
#pragma once

#include "core/analysis/plots/plot.h"

namespace ulpbench {

/// 0 if the point has no such parameter.
double param_value(const Point& point, const std::string& name);
Params params_without(Params params, const std::string& name);

/// Looks go by the order in which kernels were first measured, so they hold while a run grows.
class SeriesLooks {
public:
    /// A baseline's kernel looks like the run's kernel of that name on that device.
    SeriesLooks(const Run& run, std::string x_axis, const Run* baseline = nullptr);

    /// A series with no marks yet, for a point of the run or of the baseline.
    Series series_for(const Run& owner, const Point& point);

    /// The series of `plot` that the point belongs to, added if need be.
    Series& series_in(Plot& plot, const Run& owner, const Point& point);

private:
    const Run* run_;
    std::string x_axis_;
    std::vector<std::string> varied_; ///< The other parameters that tell series apart.
    std::map<std::pair<const Run*, std::string>, std::string> device_labels_;
    std::vector<std::string> kernels_; ///< With their devices.
    std::vector<std::string> settings_;
};

/// Blank for a missing value.
Cell value_cell(Unit unit, std::optional<double> value);

/// Exact integers read "exact", and keep their number for sorting and for spreadsheets.
Cell digits_cell(std::optional<double> digits, bool exact);

/// The metric where it can be drawn. The digits of exact integers have no place on an axis.
std::optional<double> plotted_value(Metric metric, const Point& point);

/// An axis titled by a metric.
Axis metric_axis(Metric metric);

/// The hover text of a point: what it is, `figures` and its verdict.
std::string point_note(const Run& run, const Point& point, const std::string& figures);

/// Fits both axes to the marks and bars.
void fit_axes(Plot& plot);

/// The marks that no other beats in both time and error, as steps.
Series pareto_front(const std::vector<Series>& all);

/// An axis with a row for each label, the first at the top. Row i is centred on the value i.
Axis category_axis(const std::string& title, const std::vector<std::string>& labels);

} // namespace ulpbench
