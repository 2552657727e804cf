// Which tile of c a block computes.
#pragma once

// Consecutive tiles go down a band of 8 before they move right, so those that are computed
// together cover a squarish part of c and find each other's operands in the L2 cache.
struct Tile {
    int down;
    int across;

    __device__ Tile(int number, int tiles_down, int tiles_across) {
        const int band = number / (8 * tiles_across);
        const int in_band = number % (8 * tiles_across);
        const int band_height = min(8, tiles_down - 8 * band);
        down = 8 * band + in_band % band_height;
        across = in_band / band_height;
    }
};
