// How far one output is from its reference. Summaries only: the arrays stay beside the device.
#pragma once

#include "core/arrays/array.h"

namespace ulpbench {

/// From the most trusted to the least.
enum class ReferenceKind { expected, written, widened, f64, none };

constexpr auto names_of(ReferenceKind /*tag*/) {
    return name_table("expected", "written", "widened", "f64", "none");
}

/// The user's limits on an output. With none of them, the precision's default applies.
struct Limits {
    std::optional<double> max_ulp;
    std::optional<double> rtol;
    std::optional<double> atol;
    std::optional<double> outliers; ///< The share of elements that may miss the limit.
    std::optional<double> min_digits;
    bool allow_nan = false; ///< The kernel may make NaN where its reference does.
};

struct WorstElement {
    std::size_t index = 0; ///< Flat, row-major.
    double value = 0;
    std::string reference; ///< In decimal, with all its digits.
    double ulp = 0;
    Named<double> inputs;            ///< Of the inputs that have as many elements as the output.
    std::optional<double> f64_value; ///< What the f64 point gave there.
};

/// Error along one input, or along the index, in bins that each keep their worst element.
struct ErrorProfile {
    std::string against;      ///< The input's name; empty for the flat index.
    bool logarithmic = false; ///< The bins are evenly spaced on a log axis.
    std::vector<float> x;     ///< Of each bin's worst element. Empty bins are left out.
    std::vector<float> ulp;
    std::vector<float> limit_ulp;   ///< The error that this element was allowed, in its ULPs.
    std::vector<std::size_t> index; ///< Its flat index. Empty in runs of release 0.1.0.
};

/// The largest absolute error in each block of a matrix, on a log scale.
struct HeatMap {
    static constexpr std::uint8_t unchecked = 0;
    static constexpr std::uint8_t exact = 1;
    static constexpr std::uint8_t lowest = 2;    ///< Stands for `low`.
    static constexpr std::uint8_t highest = 254; ///< Stands for `high`.
    static constexpr std::uint8_t not_finite = 255;

    std::size_t rows = 0; ///< Of cells, at most 48 each way.
    std::size_t columns = 0;
    double low = 0;
    double high = 0;
    std::vector<std::uint8_t> cells;
};

/// A narrow output against the same kernel's f64 output: the whole cost of the narrow type.
struct VersusF64 {
    double max_abs = 0;
    double scaled = 0;
    std::optional<double> digits;
    std::optional<HeatMap> heat_map;
};

struct ErrorMetrics {
    double max_ulp = 0; ///< For integers one ULP is 1.
    double median_ulp = 0;
    double p99_ulp = 0;
    double max_abs = 0;
    double max_rel = 0;
    double scaled = 0;
    /// Missing if nothing finite and not zero was compared, and beside NaN or infinity that the
    /// reference lacks. Exact integers have all the digits of their type.
    std::optional<double> digits;
    std::size_t failed = 0; ///< Elements past their limit.
    WorstElement worst;     ///< By ULPs.
    std::vector<WorstElement> worst_elements;
    /// Bin 0 counts errors up to 0.5 ULP, and bin k those up to 2^(k-1). The last of at most 66
    /// bins takes all beyond. Trailing empty bins are left out.
    std::vector<std::uint64_t> histogram;
    std::vector<ErrorProfile> profiles;
    std::optional<HeatMap> heat_map; ///< For outputs with two or more axes.
    /// An element that fails against the witness, where the sample passes. It is never stored.
    std::optional<std::size_t> disputed;
};

// What the engine computes a reference in.
constexpr std::string_view in_binary128 = "binary128";
constexpr std::string_view in_pairs = "double-double";
constexpr std::string_view in_pairs_on_gpu = "double-double on the GPU";

/// A label names all but the usual one.
inline bool is_unusual_arithmetic(std::string_view arithmetic) {
    return !arithmetic.empty() && arithmetic != in_binary128;
}

struct OutputErrors {
    ElementType type = ElementType::f32;
    Shape shape;
    ReferenceKind reference = ReferenceKind::none;
    std::string reference_kernel; ///< The kernel behind a `widened` or `f64` reference.
    /// One of the three above, or for a reference in Python "long double", "f64", or "f64 on
    /// Triton's interpreter". Empty for other kinds of reference, and in runs that did not record
    /// it.
    std::string reference_arithmetic;
    bool independent = false; ///< False: rounding checked, logic not checked.
    std::size_t elements = 0;
    std::size_t checked = 0;              ///< Held to the named reference.
    std::size_t cross_checked = 0;        ///< The rest, if held to the witness.
    std::string witness;                  ///< Another kernel, whose f64 result passed the sample.
    std::optional<std::size_t> unchanged; ///< Of an output that is updated in place.
    Limits limits;
    std::optional<ErrorMetrics> metrics; ///< Missing when there was no reference.
    std::optional<VersusF64> versus_f64;

    /// Integers that all match. Their `digits` only tell the width of their type.
    bool is_exact() const {
        return !is_floating(type) && metrics && metrics->digits && metrics->max_abs == 0 &&
               metrics->failed == 0;
    }
};

} // namespace ulpbench
