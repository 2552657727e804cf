// The card computes `wave` tiles at a time, so the last few would leave most of it idle. Their
// slices are therefore laid end to end and dealt out to one more wave of blocks, in equal shares
// (the method known as Stream-K). A share covers parts of one or two tiles.
// Each part goes to a spare tile, and `add_parts` adds those up in a fixed order.
#pragma once

#include "tiles.cuh"

// The slices from `first` up to `last` of one tile, and where their product goes.
struct Part {
    int top;
    int left;
    int first;
    int last;
    real* to; // the place of the tile's corner
    int pitch;
    int rows;
    int columns;
};

class Shares {
public:
    // With a `wave` of 1, every tile is whole.
    __device__ Shares(int n, int wave)
        : n_(n), down_((n + TILE_M - 1) / TILE_M), across_((n + TILE_N - 1) / TILE_N),
          slices_((n + TILE_K - 1) / TILE_K), whole_(down_ * across_ / wave * wave),
          each_(((down_ * across_ - whole_) * slices_ + wave - 1) / wave) {}

    // This block's first or second part. It has no slices if there is none.
    __device__ Part part(int which, real* c, real* spare) const {
        const int share = blockIdx.x - whole_;
        if (share < 0) {
            return in_c(blockIdx.x, which == 0 ? slices_ : 0, c);
        }
        const int shared_tile = share * each_ / slices_ + which;
        if (whole_ + shared_tile >= down_ * across_) {
            return {};
        }
        const Part tile = in_c(whole_ + shared_tile, slices_, c);
        const int first = share * each_ - shared_tile * slices_;
        return {tile.top, tile.left, max(first, 0), min(first + each_, slices_),
                spare_tile(spare, share, shared_tile), TILE_N, TILE_M, TILE_N};
    }

    // Adds up the element at this place of a shared tile.
    template <int count>
    __device__ void add_up(int shared_tile, int place, int stride, real* spare, real* c) const {
        real sums[count] = {};
        const int last = ((shared_tile + 1) * slices_ - 1) / each_;
#pragma unroll 2
        for (int share = shared_tile * slices_ / each_; share <= last; ++share) {
#pragma unroll
            for (int i = 0; i < count; ++i) {
                sums[i] += spare_tile(spare, share, shared_tile)[place + i * stride];
            }
        }
        const Part tile = in_c(whole_ + shared_tile, slices_, c);
#pragma unroll
        for (int i = 0; i < count; ++i) {
            const int row = (place + i * stride) / TILE_N;
            const int column = (place + i * stride) % TILE_N;
            if (row < tile.rows && column < tile.columns) {
                tile.to[static_cast<size_t>(row) * n_ + column] = sums[i];
            }
        }
    }

private:
    __device__ Part in_c(int number, int slices, real* c) const {
        const Tile tile(number, down_, across_);
        const int top = tile.down * TILE_M;
        const int left = tile.across * TILE_N;
        real* const corner = c + static_cast<size_t>(top) * n_ + left;
        return {top, left, 0, slices, corner, n_, n_ - top, n_ - left};
    }

    // From one part to the next, the share or the tile goes up, so their sum is never the same.
    __device__ static real* spare_tile(real* spare, int share, int shared_tile) {
        return spare + (share + shared_tile) * TILE_M * TILE_N;
    }

    int n_;
    int down_;
    int across_;
    int slices_;
    int whole_; // tiles that one block computes alone
    int each_;  // slices in a share
};

template <typename Multiply>
__device__ void for_own_parts(int n, int wave, real* spare, real* c, Multiply multiply) {
#pragma unroll 1
    for (int which = 0; which < 2; ++which) {
        const Part part = Shares(n, wave).part(which, c, spare);
        if (part.first < part.last) {
            __syncthreads();
            multiply(part);
        }
    }
}

// A block of 256 threads takes 2048 elements of the shared tile blockIdx.y.
__global__ void add_parts(int n, int wave, real* spare, real* c) {
    Shares(n, wave).add_up<8>(blockIdx.y, blockIdx.x * 2048 + threadIdx.x, 256, spare, c);
}
