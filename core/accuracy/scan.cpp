#include "core/accuracy/scan.h"

namespace ulpbench {
namespace {

struct MagnitudeSum {
    long double sum = 0; ///< Its range keeps a sum of doubles from overflowing.
    double largest = 0;
    std::size_t count = 0;
};

MagnitudeSum sum_magnitudes(const Array& values, const Array& reference, std::size_t first,
                            std::size_t last) {
    MagnitudeSum result;
    std::array<double, difference_block> storage{};
    for (; first < last; first += difference_block) {
        const auto block = std::span(storage).first(std::min(difference_block, last - first));
        read_magnitudes(values, reference, first, block);
        long double sum = 0;
        for (const double magnitude : block) {
            if (magnitude >= 0) {
                sum += magnitude;
                result.largest = std::max(result.largest, magnitude);
                ++result.count;
            }
        }
        result.sum += sum;
    }
    return result;
}

} // namespace

Magnitudes measure_magnitudes(const Array& values, const Array& reference) {
    std::vector<MagnitudeSum> chunks(values.size() / scan_chunk + 1);
    parallel_for(values.size(), scan_chunk, [&](std::size_t first, std::size_t last) {
        chunks[first / scan_chunk] = sum_magnitudes(values, reference, first, last);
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
