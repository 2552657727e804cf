#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>

namespace cg = cooperative_groups;

extern "C" __global__ void squares(const double* x, double* total, size_t n)
{
    __shared__ double tiles[4];
    cg::thread_block block = cg::this_thread_block();
    cg::thread_block_tile<16> tile = cg::tiled_partition<16>(block);
    double sum = 0.0;
    for (size_t i = cg::this_grid().thread_rank(); i < n; i += cg::this_grid().size())
        sum += x[i] * x[i];
    sum = cg::reduce(tile, sum, cg::plus<double>());
    if (tile.thread_rank() == 0)
        tiles[tile.meta_group_rank()] = sum;
    cg::sync(block);
    if (tile.meta_group_rank() == 1) {
        sum = tile.thread_rank() < 4 ? tiles[tile.thread_rank()] : 0.0;
        for (unsigned reach = tile.size() / 2; reach > 0; reach /= 2)
            sum += tile.shfl_down(sum, reach);
        if (tile.thread_rank() == 0)
            atomicAdd(total, sum);
    }
}
