// What the loops that see every element of an output need to use vector instructions.
#pragma once

#include "core/base/instructions.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <numeric>
#include <span>

namespace ulpbench {

/// The elements that are handled at once. A few blocks stay in the first cache.
inline constexpr std::size_t difference_block = 256;
using DoubleBlock = std::array<double, difference_block>;

/// For numbers that are neither negative nor NaN: their bits are in the same order as they are.
[[gnu::always_inline]] inline double largest_of(std::span<const double> numbers) {
    std::int64_t largest = 0;
    for (const double number : numbers) {
        largest = std::max(largest, std::bit_cast<std::int64_t>(number));
    }
    return std::bit_cast<double>(largest);
}

/// In an order that is the same on every processor, and so is the result.
[[gnu::always_inline]] inline double sum_of(const DoubleBlock& terms) {
    std::array<double, 8> lanes{};
    for (std::size_t first = 0; first < terms.size(); first += lanes.size()) {
        for (std::size_t lane = 0; lane < lanes.size(); ++lane) {
            lanes[lane] += terms[first + lane];
        }
    }
    return std::accumulate(lanes.begin(), lanes.end(), 0.0);
}

} // namespace ulpbench
