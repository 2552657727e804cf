// Which lane of a warp holds which element of a tensor core's matrices, from sm_80 on. Both
// factors are seen as lines along k: the rows of the left one, and the columns of the right one.
#pragma once

namespace ulpbench::tensor {

constexpr int lanes = 32;

struct Place {
    int line;
    int index; ///< Within the line.
};

enum class Side { left, right };

/// A factor is cut into tiles of 8 lines by 4 registers, and a lane has one register of each tile.
/// A register holds `packed` neighbours of a line.
template <Side side, int lines, int depth, int packed>
struct FactorLayout {
    static constexpr int elements = lines * depth / lanes; ///< In one lane.
    static constexpr int tile_depth = 4 * packed;
    static constexpr int tiles_deep = depth / tile_depth;
    /// The tiles that lie above one another come in pairs on the left, and singly on the right.
    static constexpr int stacked = side == Side::left && lines > 8 ? 2 : 1;

    static constexpr Place place(int lane, int element) {
        const int tile = element / packed;
        const int band = tile % stacked + tile / (stacked * tiles_deep) * stacked;
        const int step = tile / stacked % tiles_deep;
        return {band * 8 + lane / 4, step * tile_depth + lane % 4 * packed + element % packed};
    }

    static constexpr int lane_of(int line, int index) { return line % 8 * 4 + index / packed % 4; }

    static constexpr int element_of(int line, int index) {
        const int band = line / 8;
        const int step = index / tile_depth;
        const int tile = band % stacked + (step + band / stacked * tiles_deep) * stacked;
        return tile * packed + index % packed;
    }
};

/// A lane has two neighbours from one row of each 8 by 8 tile. The tiles go down, then across.
template <int rows, int columns>
struct SumLayout {
    static constexpr int elements = rows * columns / lanes;

    static constexpr Place place(int lane, int element) {
        const int tile = element / 2;
        return {tile % (rows / 8) * 8 + lane / 4,
                tile / (rows / 8) * 8 + lane % 4 * 2 + element % 2};
    }
};

} // namespace ulpbench::tensor
