#include "core/accuracy/heat_map.h"

#include <cmath>

namespace ulpbench {
namespace {

std::uint8_t heat_level(double error, double low, double high) {
    if (error <= 0) {
        return error < 0 ? HeatMap::unchecked : HeatMap::exact;
    }
    if (std::isinf(error)) {
        return HeatMap::not_finite;
    }
    const double span = std::log(high) - std::log(low);
    const double place = span > 0 ? (std::log(error) - std::log(low)) / span : 1;
    return static_cast<std::uint8_t>(HeatMap::lowest +
                                     std::lround(place * (HeatMap::highest - HeatMap::lowest)));
}

ULPBENCH_VECTORISED double largest_error(const Differences& block, std::size_t first,
                                         std::size_t last) {
    return largest_of(std::span(block.error).subspan(first, last - first));
}

} // namespace

HeatMapBins::HeatMapBins(const Shape& shape, const std::vector<std::size_t>* indices)
    : indices_(indices) {
    constexpr std::size_t most_cells = 48;
    if (shape.size() < 2 || element_count(shape) == 0) {
        return;
    }
    columns_ = shape.back();
    rows_ = element_count(shape) / columns_;
    cell_rows_ = std::min(rows_, most_cells);
    cell_columns_ = std::min(columns_, most_cells);
    largest_.assign(cell_rows_ * cell_columns_, -1);
}

std::pair<std::size_t, std::size_t> HeatMapBins::run_at(std::size_t index) const {
    const std::size_t column = index % columns_;
    const std::size_t cell_row = index / columns_ * cell_rows_ / rows_;
    const std::size_t cell_column = column * cell_columns_ / columns_;
    const std::size_t end = ((cell_column + 1) * columns_ + cell_columns_ - 1) / cell_columns_;
    return {cell_row * cell_columns_ + cell_column, end - column};
}

void HeatMapBins::add(std::size_t first, const Differences& differences) {
    if (largest_.empty()) {
        return;
    }
    for (std::size_t at = 0; at < differences.count;) {
        const auto [cell, length] =
            run_at(indices_ != nullptr ? (*indices_)[first + at] : first + at);
        const std::size_t end =
            std::min(at + (indices_ != nullptr ? 1 : length), differences.count);
        largest_[cell] = std::max(largest_[cell], largest_error(differences, at, end));
        at = end;
    }
}

void HeatMapBins::merge(const HeatMapBins& other) {
    std::ranges::transform(largest_, other.largest_, largest_.begin(), std::ranges::max);
}

std::optional<HeatMap> HeatMapBins::map() const {
    if (largest_.empty()) {
        return std::nullopt;
    }
    HeatMap map{.rows = cell_rows_, .columns = cell_columns_};
    for (const double error : largest_) {
        if (error > 0 && std::isfinite(error)) {
            map.low = map.low > 0 ? std::min(map.low, error) : error;
            map.high = std::max(map.high, error);
        }
    }
    for (const double error : largest_) {
        map.cells.push_back(heat_level(error, map.low, map.high));
    }
    return map;
}

} // namespace ulpbench
