#include "core/accuracy/scan.h"

#include <cmath>

namespace ulpbench {
namespace {

struct MagnitudeSum {
    long double sum = 0; ///< Its range keeps a sum of doubles from overflowing.
    double largest = 0;
    std::size_t count = 0;
};

ULPBENCH_VECTORISED MagnitudeSum sum_magnitudes(const Pairs& pairs, const Untouched& untouched,
                                                std::size_t first, std::size_t last) {
    MagnitudeSum result;
    DoubleBlock block;
    for (; first < last; first += difference_block) {
        result.count += read_magnitudes(pairs.values, pairs.reference, first,
                                        std::min(difference_block, last - first), block);
        result.count -= untouched.clear(first, block);
        result.largest = std::max(result.largest, largest_of(block));
        const double sum = sum_of(block);
        result.sum += std::isfinite(sum) ? sum : std::accumulate(block.begin(), block.end(), 0.0L);
    }
    return result;
}

} // namespace

Magnitudes measure_magnitudes(const Pairs& pairs, const Untouched& untouched) {
    std::vector<MagnitudeSum> chunks(pairs.values.size() / scan_chunk + 1);
    parallel_for(pairs.values.size(), scan_chunk, [&](std::size_t first, std::size_t last) {
        chunks[first / scan_chunk] = sum_magnitudes(pairs, untouched, first, last);
    });
    MagnitudeSum whole;
    for (const MagnitudeSum& chunk : chunks) {
        whole.sum += chunk.sum;
        whole.largest = std::max(whole.largest, chunk.largest);
        whole.count += chunk.count;
    }
    return {whole.largest, whole.count > 0 ? static_cast<double>(whole.sum / whole.count) : 0};
}

} // namespace ulpbench
