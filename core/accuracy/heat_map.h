// Where in a matrix the errors lie: the largest absolute error of each block.
#pragma once

#include "core/accuracy/pairs.h"
#include "core/results/output_errors.h"

namespace ulpbench {

class HeatMapBins {
public:
    /// The last axis gives the columns and all others the rows. With fewer than two axes there is
    /// no map, and adding costs nothing.
    explicit HeatMapBins(const Shape& shape, const std::vector<std::size_t>* indices = nullptr);

    void add(std::size_t first, const Differences& differences);
    void merge(const HeatMapBins& other);

    std::optional<HeatMap> map() const;

private:
    /// The cell of a flat index, and how many elements from there on share it.
    std::pair<std::size_t, std::size_t> run_at(std::size_t index) const;

    const std::vector<std::size_t>* indices_;
    std::size_t rows_ = 0;
    std::size_t columns_ = 0;
    std::size_t cell_rows_ = 0;
    std::size_t cell_columns_ = 0;
    std::vector<double> largest_; ///< Negative for a cell with no checked element.
};

} // namespace ulpbench
