// Getting from one point of a run to its neighbours, and saying what is known of it.
#pragma once

#include "core/analysis/summary/summary.h"
#include "core/analysis/tables/table.h"

namespace ulpbench {

/// Each list has a label for every value in the run, with the point of that value that is most
/// like the given one. The given point is in every list.
struct PointChoices {
    Named<std::size_t> kernels; ///< "tuned, H100 CUDA".
    Named<std::size_t> precisions;
    Named<std::size_t> params;
};

PointChoices point_choices(const Run& run, std::size_t point);

/// "ok · 1.25 ms · 6.2 digits", or the verdict with its reason.
std::string point_verdict(const Point& point);

/// How one output was checked and what was found, followed by the point's findings.
std::vector<Sentence> describe_output(const Point& point, const std::string& output);

/// The accuracy of one output, with a row for each of the points.
Table output_table(const Run& run, const std::vector<std::size_t>& points,
                   const std::string& output, const Run* baseline);

} // namespace ulpbench
