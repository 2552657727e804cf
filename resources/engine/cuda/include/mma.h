// nvcuda::wmma. Fragments have the sizes and layouts of sm_80 and later, which some kernels rely
// No template parameter has a name like T or D, which kernels define as macros.
// on.
#pragma once
#pragma clang system_header

#include "../tensor.h"

#include <cuda_bf16.h>
#include <cuda_fp16.h>

namespace nvcuda::wmma {

struct row_major;
struct col_major;
struct matrix_a;
struct matrix_b;
struct accumulator;

enum layout_t { mem_row_major, mem_col_major };

namespace precision {
struct tf32;
}

namespace experimental {
namespace precision {
struct u4;
struct s4;
struct b1;
} // namespace precision
enum bmmaBitOp { bmmaBitOpXOR = 1, bmmaBitOpAND = 2 };
enum bmmaAccumulateOp { bmmaAccumulateOpPOPC = 1 };
} // namespace experimental

} // namespace nvcuda::wmma

namespace ulpbench::tensor {

namespace wmma = nvcuda::wmma;

/// `in_unit` elements share one `Stored`, and `units` of those share a register.
template <class Stored_, int units_, class Format_ = void, int in_unit_ = 1>
struct Storage {
    using Stored = Stored_;
    using Format = Format_;
    static constexpr int units = units_;
    static constexpr int in_unit = in_unit_;
};

template <class Value>
struct StorageOf : Storage<Value, 1> {};
template <>
struct StorageOf<__half> : Storage<__half, 2, HalfFormat> {};
template <>
struct StorageOf<__nv_bfloat16> : Storage<__nv_bfloat16, 2, Bf16Format> {};
// The assembler makes two instructions of depth 4 from a wmma of depth 8.
template <>
struct StorageOf<wmma::precision::tf32> : Storage<float, 1, Tf32Format<4>> {};
template <>
struct StorageOf<signed char> : Storage<signed char, 4, IntegerFormat<8, true>> {};
template <>
struct StorageOf<unsigned char> : Storage<unsigned char, 4, IntegerFormat<8, false>> {};
template <>
struct StorageOf<wmma::experimental::precision::s4> : Storage<int, 1, IntegerFormat<4, true>, 8> {};
template <>
struct StorageOf<wmma::experimental::precision::u4>
    : Storage<unsigned, 1, IntegerFormat<4, false>, 8> {};
template <>
struct StorageOf<wmma::experimental::precision::b1> : Storage<unsigned, 1, void, 32> {};

template <class Value, class... Candidates>
constexpr bool is_one_of = (__is_same(Value, Candidates) || ...);

template <class Value, int m, int n, int k>
constexpr bool has_shape() {
    namespace small = wmma::experimental::precision;
    if (k == 16 && m * n == 256 && (m == 8 || m == 16 || m == 32)) {
        return is_one_of<Value, __half, __nv_bfloat16, signed char, unsigned char, float, int>;
    }
    if (m == 16 && n == 16 && k == 8) {
        return is_one_of<Value, wmma::precision::tf32, float>;
    }
    return m == 8 && n == 8 &&
           ((k == 4 && is_one_of<Value, double>) ||
            (k == 128 && is_one_of<Value, small::b1, int>) ||
            (k == 32 && is_one_of<Value, small::s4, small::u4, int>));
}

/// The hardware computes an 8 by 32 product as its transpose, with the factors swapped.
template <int m, int n>
struct Orientation {
    static constexpr bool swapped = m < n;
    static constexpr int rows = swapped ? n : m;
    static constexpr int columns = swapped ? m : n;
};

/// Where a fragment's units are in its matrix, as a row and a column.
template <class Use, int m, int n, int k, class Value>
struct FragmentLayout {
    static constexpr bool is_a = __is_same(Use, wmma::matrix_a);
    static constexpr Side side = is_a != Orientation<m, n>::swapped ? Side::left : Side::right;
    using Layout =
        FactorLayout<side, is_a ? m : n, k / StorageOf<Value>::in_unit, StorageOf<Value>::units>;
    /// A factor of halves repeats its elements, to keep the size that it had on sm_70.
    static constexpr int units = __is_same(Value, __half) ? 16 : Layout::elements;

    static constexpr Place place(int lane, int unit) {
        const Place found = Layout::place(lane, unit % Layout::elements);
        return is_a ? found : Place{found.index, found.line};
    }
};

template <int m, int n, int k, class Value>
struct FragmentLayout<wmma::accumulator, m, n, k, Value> {
    using Turned = Orientation<m, n>;
    static constexpr int units = m * n / lanes;

    static constexpr Place place(int lane, int unit) {
        const Place found = SumLayout<Turned::rows, Turned::columns>::place(lane, unit);
        return Turned::swapped ? Place{found.index, found.line} : found;
    }
};

template <class Layout>
long offset_of(int unit, unsigned stride, bool by_rows) {
    const Place place = Layout::place(static_cast<int>(ulpbench_work_item()->lane), unit);
    const long pitch = stride;
    return by_rows ? place.line * pitch + place.index : place.index * pitch + place.line;
}

/// Loads and stores are .sync: a lane may read what another has only just written.
template <class Layout, class Stored>
void load_fragment(Stored* units, const Stored* matrix, unsigned stride, bool by_rows) {
    meet_whole_warp();
#pragma unroll
    for (int unit = 0; unit < Layout::units; ++unit) {
        units[unit] = matrix[offset_of<Layout>(unit, stride, by_rows)];
    }
    meet_whole_warp();
}

template <class Value>
Value number_in(Value value) {
    return value;
}

inline _Float16 number_in(__half value) {
    return bits_as<_Float16>(value);
}

/// What a lane shows of a factor as its element `i`.
template <class Element, class Stored>
Element element_in(const Stored* units, int i) {
    if constexpr (__is_same(Stored, __nv_bfloat16)) {
        return ulpbench_op<float>("convert", bits_as<__bf16>(units[i]));
    } else if constexpr (__is_same(Stored, __half)) {
        return number_in(units[i]);
    } else {
        Element element;
        __builtin_memcpy(&element, units + i * (sizeof(Element) / sizeof(Stored)), sizeof(Element));
        return element;
    }
}

/// Sums are halves only if both `c` and `d` are.
template <class Arithmetic, int m, int n, int depth, class Output, class Stored, class Input>
void multiply_fragments(Output* d, const Stored* a, const Stored* b, const Input* c) {
    using Turned = Orientation<m, n>;
    using Element = typename Arithmetic::Element;
    using Result = decltype(number_in(*d));
    using Sum = decltype(true ? number_in(*c) : number_in(*d));
    constexpr int count = m * n / lanes;
    Sum sums[count];
#pragma unroll
    for (int i = 0; i < count; ++i) {
        sums[i] = number_in(c[i]);
    }
    Product<Arithmetic, Turned::rows, Turned::columns, depth>::add_to(
        sums, [=](int i) { return element_in<Element>(Turned::swapped ? b : a, i); },
        [=](int i) { return element_in<Element>(Turned::swapped ? a : b, i); });
#pragma unroll
    for (int i = 0; i < count; ++i) {
        d[i] = bits_as<Output>(static_cast<Result>(sums[i]));
    }
}

} // namespace ulpbench::tensor

namespace nvcuda::wmma {

template <class Use, int m, int n, int k, class Value, class Layout = void>
class alignas(8) fragment {
    static_assert(ulpbench::tensor::has_shape<Value, m, n, k>(),
                  "wmma has no fragment of this shape and type");

public:
    using element_type = Value;
    using storage_element_type = typename ulpbench::tensor::StorageOf<Value>::Stored;
    enum { num_storage_elements = ulpbench::tensor::FragmentLayout<Use, m, n, k, Value>::units };
    enum { num_elements = num_storage_elements * ulpbench::tensor::StorageOf<Value>::in_unit };

    storage_element_type x[num_storage_elements];
};

inline float __float_to_tf32(float value) {
    return ulpbench_op<float>("to_tf32.ra", value);
}

template <class Use, int m, int n, int k, class Value, class Layout>
void fill_fragment(fragment<Use, m, n, k, Value, Layout>& target,
                   const typename ulpbench::tensor::StorageOf<Value>::Stored& value) {
    auto unit = value;
    if constexpr (constexpr int count = ulpbench::tensor::StorageOf<Value>::in_unit; count > 1) {
        constexpr unsigned field = (1U << 32 / count) - 1;
        unit = (value & field) * (~0U / field);
    }
#pragma unroll
    for (auto& element : target.x) {
        element = unit;
    }
}

template <class Use, int m, int n, int k, class Value, class Layout>
void load_matrix_sync(fragment<Use, m, n, k, Value, Layout>& target, const void* matrix,
                      unsigned stride) {
    static_assert(!__is_same(Use, accumulator), "an accumulator is loaded with a layout");
    using Storage = ulpbench::tensor::StorageOf<Value>;
    ulpbench::tensor::load_fragment<ulpbench::tensor::FragmentLayout<Use, m, n, k, Value>>(
        target.x, static_cast<const typename Storage::Stored*>(matrix), stride / Storage::in_unit,
        __is_same(Layout, row_major));
}

template <int m, int n, int k, class Value>
void load_matrix_sync(fragment<accumulator, m, n, k, Value>& target, const Value* matrix,
                      unsigned stride, layout_t layout) {
    ulpbench::tensor::load_fragment<ulpbench::tensor::FragmentLayout<accumulator, m, n, k, Value>>(
        target.x, matrix, stride, layout == mem_row_major);
}

template <int m, int n, int k, class Value>
void store_matrix_sync(Value* matrix, const fragment<accumulator, m, n, k, Value>& source,
                       unsigned stride, layout_t layout) {
    using Layout = ulpbench::tensor::FragmentLayout<accumulator, m, n, k, Value>;
    ulpbench::tensor::meet_whole_warp();
#pragma unroll
    for (int unit = 0; unit < Layout::units; ++unit) {
        matrix[ulpbench::tensor::offset_of<Layout>(unit, stride, layout == mem_row_major)] =
            source.x[unit];
    }
    ulpbench::tensor::meet_whole_warp();
}

template <int m, int n, int k, class Output, class Value, class LayoutA, class LayoutB, class Input>
void mma_sync(fragment<accumulator, m, n, k, Output>& d,
              const fragment<matrix_a, m, n, k, Value, LayoutA>& a,
              const fragment<matrix_b, m, n, k, Value, LayoutB>& b,
              const fragment<accumulator, m, n, k, Input>& c, bool saturate = false) {
    using namespace ulpbench::tensor;
    using Format = typename StorageOf<Value>::Format;
    if constexpr (__is_same(Value, double)) {
        multiply_fragments<DoubleArithmetic, m, n, k>(d.x, a.x, b.x, c.x);
    } else if constexpr (!__is_same(Output, int)) {
        multiply_fragments<FloatArithmetic<Format>, m, n, k>(d.x, a.x, b.x, c.x);
    } else if (constexpr int depth = k * Format::bits / 32; saturate) {
        multiply_fragments<IntegerArithmetic<Format, Format, true>, m, n, depth>(d.x, a.x, b.x,
                                                                                 c.x);
    } else {
        multiply_fragments<IntegerArithmetic<Format, Format, false>, m, n, depth>(d.x, a.x, b.x,
                                                                                  c.x);
    }
}

inline void
bmma_sync(fragment<accumulator, 8, 8, 128, int>& d,
          const fragment<matrix_a, 8, 8, 128, experimental::precision::b1, row_major>& a,
          const fragment<matrix_b, 8, 8, 128, experimental::precision::b1, col_major>& b,
          const fragment<accumulator, 8, 8, 128, int>& c,
          experimental::bmmaBitOp operation = experimental::bmmaBitOpXOR,
          experimental::bmmaAccumulateOp /*count*/ = experimental::bmmaAccumulateOpPOPC) {
    using namespace ulpbench::tensor;
    if (operation == experimental::bmmaBitOpAND) {
        multiply_fragments<BitArithmetic<true>, 8, 8, 4>(d.x, a.x, b.x, c.x);
    } else {
        multiply_fragments<BitArithmetic<false>, 8, 8, 4>(d.x, a.x, b.x, c.x);
    }
}

} // namespace nvcuda::wmma
