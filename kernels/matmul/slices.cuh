// How split.cu and residues.cu lay their operands out for the tensor cores. Each row of a and each
// column of b is a "line", which is cut into runs of 128 bytes. A slice holds one run of each line
// of a tile. It has the same layout in global and in shared memory, so one plain copy fetches it.
//
// A block has two groups of four warps, and each group computes SLABS slabs of c, 64 x COLUMNS
// apiece. While one group is busy with its results, the other has the tensor cores.
#pragma once

constexpr int threads = 256;
constexpr int tile_rows = 2 * SLABS * 64;
constexpr int held = COLUMNS / 2; // of a slab's elements, by each thread
constexpr int steps = 4;          // one tensor-core instruction takes 32 bytes of a run

template <int lines>
struct Slice {
    uint4 pieces[lines][8];

    // A run fills all banks once. Shuffling its pieces by the line's number lets eight lines be
    // read at one k together. Hopper knows this as the 128-byte swizzle.
    __device__ uint4& piece(int line, int place) { return pieces[line][place ^ line % 8]; }

    __device__ unsigned word(int line, int place) const {
        return reinterpret_cast<const unsigned*>(&pieces[line][place / 4 ^ line % 8])[place % 4];
    }
};

using SliceOfA = Slice<tile_rows>;
using SliceOfB = Slice<COLUMNS>;

struct Stage {
    SliceOfA a;
    SliceOfB b;
};

// The slices that one block multiplies, in order.
struct Slices {
    const SliceOfA* a;
    const SliceOfB* b;
    int count;
};

__device__ inline int divide_up(int count, int size) {
    return (count + size - 1) / size;
}

// The first row of this thread's group in a slice of a.
__device__ inline int slab_top(int slab) {
    return (threadIdx.x / 128 * SLABS + slab) * 64;
}

// Where in a slab a thread's element `e` lies.
__device__ inline int row_of(int thread, int e) {
    return thread % 128 / 32 * 16 + thread % 32 / 4 + e / 2 % 2 * 8;
}

__device__ inline int column_of(int thread, int e) {
    return e / 4 * 8 + thread % 4 * 2 + e % 2;
}
