// Where a thread is, and how it waits for the others of its block.
#pragma once

#include "vectors.h"

namespace ulpbench::device {

/// Properties and not macros, because kernels have variables and members named blockDim.
template <unsigned (WorkItem::*field)[3]>
struct Axes {
    __declspec(property(get = ulpbench_x)) unsigned x;
    __declspec(property(get = ulpbench_y)) unsigned y;
    __declspec(property(get = ulpbench_z)) unsigned z;

    static unsigned ulpbench_x() { return (ulpbench_work_item()->*field)[0]; }
    static unsigned ulpbench_y() { return (ulpbench_work_item()->*field)[1]; }
    static unsigned ulpbench_z() { return (ulpbench_work_item()->*field)[2]; }

    operator uint3() const { return {ulpbench_x(), ulpbench_y(), ulpbench_z()}; }
    operator dim3() const { return {ulpbench_x(), ulpbench_y(), ulpbench_z()}; }

    const uint3* operator&() const {
        return reinterpret_cast<const uint3*>(ulpbench_work_item()->*field);
    }
};

} // namespace ulpbench::device

static constexpr __device__ ulpbench::device::Axes<&ulpbench::WorkItem::local_id> threadIdx;
static constexpr __device__ ulpbench::device::Axes<&ulpbench::WorkItem::group_id> blockIdx;
static constexpr __device__ ulpbench::device::Axes<&ulpbench::WorkItem::local_size> blockDim;
static constexpr __device__ ulpbench::device::Axes<&ulpbench::WorkItem::groups> gridDim;

#ifdef ULPBENCH_WAVE_64 // Only HIP can have it.
constexpr int warpSize = 64;

namespace ulpbench::device {

using Lanes = unsigned long long;

struct GivenLanes {
    template <class Mask>
    constexpr GivenLanes(Mask mask) : lanes(mask) {
        static_assert(sizeof(Mask) == 8, "on AMD's GPUs a mask of lanes must have 64 bits");
    }
    constexpr operator Lanes() const { return lanes; }

    Lanes lanes;
};

} // namespace ulpbench::device
#else
constexpr int warpSize = 32;

namespace ulpbench::device {

using Lanes = unsigned;
using GivenLanes = unsigned;

} // namespace ulpbench::device
#endif

// Clang has __syncthreads built in whatever the options, as an NVVM intrinsic.
#define __syncthreads ulpbench_syncthreads

inline void __syncthreads() {
    ulpbench_barrier();
}

/// One counter serves the block, because the places of threads that have ended hold stale votes.
inline int __syncthreads_count(int vote) {
    int& count = *reinterpret_cast<int*>(ulpbench_work_item()->exchange);
    ulpbench_barrier();
    count = 0;
    ulpbench_barrier();
    count += vote != 0;
    ulpbench_barrier();
    const int total = count;
    ulpbench_barrier();
    return total;
}

// clang-format off
inline int __syncthreads_or(int vote) { return __syncthreads_count(vote) != 0; }
inline int __syncthreads_and(int vote) { return __syncthreads_count(!vote) == 0; }
inline int syncthreads_count(bool vote) { return __syncthreads_count(vote); }
inline bool syncthreads_or(bool vote) { return __syncthreads_or(vote); }
inline bool syncthreads_and(bool vote) { return __syncthreads_and(vote); }

inline void __barrier_sync(unsigned) { ulpbench_barrier(); }
inline void __nanosleep(unsigned) { ulpbench_yield(); }

// Threads take turns, so only the search for races needs to know of a fence.
inline void __threadfence() { ulpbench_watch_release(); }
inline void __threadfence_block() {}
inline void __threadfence_cluster() { ulpbench_watch_release(); }
inline void __threadfence_system() { ulpbench_watch_release(); }
inline void cudaGridDependencySynchronize() {}
inline void cudaTriggerProgrammaticLaunchCompletion() {}
// clang-format on

/// `count` takes a warp as full, even the block's last.
inline void __barrier_sync_count(unsigned number, unsigned count) {
    const unsigned items = ulpbench_work_item()->items;
    ulpbench_counted_barrier(number, count < items ? count : items, true);
}

#define ULPBENCH_NO_CLUSTER(Result, name)                                                          \
    template <class... Arguments>                                                                  \
    Result name(Arguments...) {                                                                    \
        ulpbench_refuse("it uses a cluster of blocks");                                            \
    }

ULPBENCH_NO_CLUSTER(unsigned, __clusterDimIsSpecified)
ULPBENCH_NO_CLUSTER(dim3, __clusterDim)
ULPBENCH_NO_CLUSTER(dim3, __clusterIdx)
ULPBENCH_NO_CLUSTER(dim3, __clusterGridDimInClusters)
ULPBENCH_NO_CLUSTER(dim3, __clusterRelativeBlockIdx)
ULPBENCH_NO_CLUSTER(unsigned, __clusterRelativeBlockRank)
ULPBENCH_NO_CLUSTER(unsigned, __clusterSizeInBlocks)
ULPBENCH_NO_CLUSTER(void*, __cluster_map_shared_rank)
ULPBENCH_NO_CLUSTER(uint2, __cluster_map_shared_multicast)
ULPBENCH_NO_CLUSTER(unsigned, __cluster_query_shared_rank)
ULPBENCH_NO_CLUSTER(void, __cluster_barrier_arrive)
ULPBENCH_NO_CLUSTER(void, __cluster_barrier_arrive_relaxed)
ULPBENCH_NO_CLUSTER(void, __cluster_barrier_wait)
