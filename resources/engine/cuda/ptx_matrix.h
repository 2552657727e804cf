// PTX's mma.sync, and the instructions that move its 8 by 8 tiles of 16-bit elements.
#pragma once

#include "ptx_convert.h"
#include "ptx_memory.h"
#include "tensor.h"

namespace ulpbench::ptx {

/// Element `i` of a factor whose registers hold `T`s, as the lanes show it to one another.
template <class Element, class T, class Register, int count>
Element factor_element(const Registers<Register, count>& registers, int i) {
    if constexpr (sizeof(T) == sizeof(Register)) {
        return bits_as<Element>(registers.at[i]);
    } else {
        const T element =
            bits_as<Registers<T, count * sizeof(Register) / sizeof(T)>>(registers).at[i];
        if constexpr (sizeof(T) == 1) {
            return to_float<0, float>(element);
        } else {
            return number(element);
        }
    }
}

/// `depth` counts `A`s, which for integers and bits are whole registers.
template <class Arithmetic, int rows, int depth, class A, class B, class Left, class Right,
          class Sum, int count>
Registers<Sum, count> matrix_product(Left a, Right b, Registers<Sum, count> sums) {
    using Element = typename Arithmetic::Element;
    tensor::Product<Arithmetic, rows, 8, depth>::add_to(
        sums.at, [&](int i) { return factor_element<Element, A>(a, i); },
        [&](int i) { return factor_element<Element, B>(b, i); });
    return sums;
}

/// Calls `visit(tile, address of the low half, address of the high half)` for this lane's register
/// of each tile. Lane `8 * tile + row` knows where that row of the tile is.
template <Modes modes, int tiles, class Visit>
void visit_tiles(char* own_row, Visit visit) {
    const unsigned lane = ulpbench_work_item()->lane;
    Exchange* const warp = tensor::warp_exchange();
    const auto element = [&](int tile, unsigned row, unsigned column) {
        char* start;
        __builtin_memcpy(&start, warp + 8 * tile + row, sizeof(start));
        return start + 2 * column;
    };
    __builtin_memcpy(warp + lane, &own_row, sizeof(own_row));
    tensor::meet_whole_warp();
#pragma unroll
    for (int tile = 0; tile < tiles; ++tile) {
        if constexpr ((modes & mode::trans) != 0) {
            visit(tile, element(tile, lane % 4 * 2, lane / 4),
                  element(tile, lane % 4 * 2 + 1, lane / 4));
        } else {
            visit(tile, element(tile, lane / 4, lane % 4 * 2), nullptr);
        }
    }
    tensor::meet_whole_warp();
}

/// Without .trans a register is moved whole, since kernels also load floats this way.
template <Modes modes, int tiles>
Registers<unsigned, tiles> load_tiles(char* own_row) {
    Registers<unsigned, tiles> loaded;
    visit_tiles<modes, tiles>(own_row, [&](int tile, const char* low, const char* high) {
        if constexpr ((modes & mode::trans) != 0) {
            loaded.at[tile] =
                packed(load<unsigned short, 1>(low).at[0], load<unsigned short, 1>(high).at[0]);
        } else {
            loaded.at[tile] = load<unsigned, 1>(low).at[0];
        }
    });
    return loaded;
}

template <Modes modes, int tiles>
void store_tiles(char* own_row, Registers<unsigned, tiles> stored) {
    visit_tiles<modes, tiles>(own_row, [&](int tile, char* low, char* high) {
        if constexpr ((modes & mode::trans) != 0) {
            store<unsigned short, 1>(low, {{part<unsigned short, 0>(stored.at[tile])}});
            store<unsigned short, 1>(high, {{part<unsigned short, 1>(stored.at[tile])}});
        } else {
            store<unsigned, 1>(low, {{stored.at[tile]}});
        }
    });
}

/// movmatrix.
inline unsigned transposed_tile(unsigned own) {
    const unsigned lane = ulpbench_work_item()->lane;
    Exchange* const warp = tensor::warp_exchange();
    const auto element = [&](unsigned row, unsigned column) {
        unsigned short value;
        __builtin_memcpy(&value, warp[4 * row + column / 2].bytes + column % 2 * 2, sizeof(value));
        return value;
    };
    __builtin_memcpy(warp + lane, &own, sizeof(own));
    tensor::meet_whole_warp();
    const unsigned result =
        packed(element(lane % 4 * 2, lane / 4), element(lane % 4 * 2 + 1, lane / 4));
    tensor::meet_whole_warp();
    return result;
}

} // namespace ulpbench::ptx
