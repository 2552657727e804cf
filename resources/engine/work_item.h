// What emulated code and the engine's runtime both know. Like every header of this folder, it
// includes nothing standard: that would cost compile time, and could collide with a kernel's names.
#pragma once

namespace ulpbench {

/// A bit for each lane of a warp or sub-group.
using LaneMask = unsigned long long;

/// The kinds of memory that a fence orders, with the bits that OpenCL gives them.
constexpr unsigned local_fence = 1;
constexpr unsigned global_fence = 2;

/// Room for what one work-item shows to the others, in a shuffle or a matrix product.
struct alignas(64) Exchange {
    unsigned char bytes[256];
};

struct WorkItem {
    unsigned local_id[3];
    unsigned group_id[3];
    unsigned local_size[3];
    unsigned groups[3];
    unsigned dimensions;
    unsigned rank;      ///< Within the group, x fastest.
    unsigned items;     ///< In the group.
    unsigned warp_size; ///< A power of two, at most 64.
    unsigned lane;      ///< `rank % warp_size`.
    unsigned local_bytes;
    unsigned dynamic_local_bytes; ///< The part of those that the launch asked for.
    char* local_memory;           ///< The group's. PTX's shared addresses count from here.
    Exchange* exchange;           ///< One for each work-item of the group, by rank.
    char* stacks;                 ///< The group's, where all private memory lies.
    unsigned long stack_bytes;
};

/// Row-major f32 pixels. Extents that an image lacks are 1.
struct Image {
    float* pixels;
    int width;
    int height;
    int depth; ///< Or layers.
    int channels;
};

} // namespace ulpbench
