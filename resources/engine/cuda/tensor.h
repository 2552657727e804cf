// A warp's matrix product, for mma.sync and for nvcuda::wmma. It compiles as C++17 too.
#pragma once

#include "tensor_arithmetic.h"
#include "tensor_layout.h"

namespace ulpbench::tensor {

constexpr LaneMask whole_warp = 0xffffffff;

/// Opens and closes each instruction in which a lane reads what the others show.
inline void meet_whole_warp() {
    if (ulpbench_meet(whole_warp) != whole_warp) {
        ulpbench_refuse("it uses a matrix instruction in a warp that lacks some of its 32 threads");
    }
}

inline Exchange* warp_exchange() {
    const WorkItem& item = *ulpbench_work_item();
    return item.exchange + (item.rank - item.lane);
}

/// A lane's share of one factor, in the lane's own exchange from `start` elements on.
template <class Element, class Layout, int start>
struct Line {
    const Exchange* warp;
    int line;

    static void show(Exchange& own, int element, Element value) {
        __builtin_memcpy(own.bytes + (start + element) * sizeof(Element), &value, sizeof(Element));
    }

    Element operator[](int index) const {
        const unsigned char* const bytes = warp[Layout::lane_of(line, index)].bytes;
        Element value;
        __builtin_memcpy(&value,
                         bytes + (start + Layout::element_of(line, index)) * sizeof(Element),
                         sizeof(Element));
        return value;
    }
};

template <class Arithmetic, int rows, int columns, int depth>
struct Product {
    using Element = typename Arithmetic::Element;
    using LeftLayout = FactorLayout<Side::left, rows, depth, Arithmetic::packed>;
    using RightLayout = FactorLayout<Side::right, columns, depth, Arithmetic::packed>;
    using Sums = SumLayout<rows, columns>;
    static_assert((LeftLayout::elements + RightLayout::elements) * sizeof(Element) <
                  sizeof(Exchange));

    /// Adds the product to this lane's `sums`. `left(i)` and `right(i)` give its share of the
    /// factors.
    template <class Sum, class Left, class Right>
    static void add_to(Sum* sums, Left left, Right right) {
        using Row = Line<Element, LeftLayout, 0>;
        using Column = Line<Element, RightLayout, LeftLayout::elements>;
        const auto lane = static_cast<int>(ulpbench_work_item()->lane);
        Exchange* const warp = warp_exchange();
#pragma unroll
        for (int i = 0; i < LeftLayout::elements; ++i) {
            Row::show(warp[lane], i, left(i));
        }
#pragma unroll
        for (int i = 0; i < RightLayout::elements; ++i) {
            Column::show(warp[lane], i, right(i));
        }
        meet_whole_warp();
        for (int i = 0; i < Sums::elements; ++i) {
            const Place place = Sums::place(lane, i);
            sums[i] = Arithmetic::template dot<depth>(Row{warp, place.line},
                                                      Column{warp, place.index}, sums[i]);
        }
        meet_whole_warp();
    }
};

} // namespace ulpbench::tensor
