// CUDA's cooperative groups, within one block.

namespace ulpbench_builtins::cooperative_groups {

/// The block if `lanes` is 0, and else those lanes of the warp.
class thread_group {
public:
    explicit thread_group(unsigned lanes) : lanes_(lanes) {}

    void sync(ULPBENCH_SITE) const { lanes_ == 0 ? __syncthreads(site) : __syncwarp(lanes_); }

    unsigned size() const {
        return lanes_ == 0 ? blockDim.x * blockDim.y * blockDim.z : __popc(lanes_);
    }
    unsigned num_threads() const { return size(); }

    unsigned thread_rank() const {
        return lanes_ == 0 ? ulpbench_runtime::thread.rank
                           : __popc(lanes_ & ((1U << ulpbench_runtime::lane_id()) - 1));
    }

protected:
    unsigned lanes_;
};

struct thread_block : thread_group {
    thread_block() : thread_group(0) {}

    static dim3 group_index() { return blockIdx; }
    static dim3 thread_index() { return threadIdx; }
    static dim3 group_dim() { return blockDim; }
    static dim3 dim_threads() { return blockDim; }
};

/// A launch is never cooperative, so a grid cannot wait for itself.
struct grid_group {
    static unsigned long num_blocks() { return 1UL * gridDim.x * gridDim.y * gridDim.z; }
    static unsigned long block_rank() {
        return (1UL * blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    }
    static unsigned long size() { return num_blocks() * thread_block().size(); }
    static unsigned long num_threads() { return size(); }
    static unsigned long thread_rank() {
        return block_rank() * thread_block().size() + thread_block().thread_rank();
    }
};

class coalesced_group : public thread_group {
public:
    explicit coalesced_group(unsigned lanes, unsigned rank = 0, unsigned count = 1)
        : thread_group(lanes), meta_rank_(rank), meta_size_(count) {}

    unsigned meta_group_rank() const { return meta_rank_; }
    unsigned meta_group_size() const { return meta_size_; }

    template <class T>
    ulpbench_runtime::Shown<T> show(const T& value) const {
        return {lanes_, value};
    }

    // clang-format off
    template <class T> T shfl(T value, unsigned rank) const { return from(value, rank % size()); }
    template <class T> T shfl_up(T value, unsigned by) const { return from(value, thread_rank() - by); }
    template <class T> T shfl_down(T value, unsigned by) const { return from(value, thread_rank() + by); }
    template <class T> T shfl_xor(T value, unsigned by) const { return from(value, thread_rank() ^ by); }
    // clang-format on

    int any(int vote) const { return __any_sync(lanes_, vote); }
    int all(int vote) const { return __all_sync(lanes_, vote); }

    unsigned ballot(int vote) const {
        const unsigned lanes = __ballot_sync(lanes_, vote);
        unsigned ranks = 0;
        for (unsigned rank = 0; rank < size(); ++rank) {
            ranks |= (lanes >> lane_of(rank) & 1) << rank;
        }
        return ranks;
    }

private:
    unsigned lane_of(unsigned rank) const {
        unsigned left = lanes_;
        for (; rank > 0; --rank) {
            left &= left - 1;
        }
        return __builtin_ctz(left);
    }

    template <class T>
    T from(T value, unsigned rank) const {
        return show(value).of(lane_of(rank < size() ? rank : thread_rank()));
    }

    unsigned meta_rank_;
    unsigned meta_size_;
};

inline coalesced_group tiled_partition(const thread_group& parent, unsigned size) {
    const unsigned first = ulpbench_runtime::lane_id() / size * size;
    return coalesced_group(~0U >> (warpSize - size) << first, parent.thread_rank() / size,
                           (parent.size() + size - 1) / size);
}

template <unsigned tile_size, class Parent = void>
struct thread_block_tile : coalesced_group {
    static_assert(tile_size <= warpSize, "tiles larger than a warp have no widened form");

    static constexpr unsigned size() { return tile_size; }
    static constexpr unsigned num_threads() { return tile_size; }
};

template <unsigned tile_size>
thread_block_tile<tile_size> tiled_partition(const thread_group& parent) {
    return {tiled_partition(parent, tile_size)};
}

// clang-format off
inline thread_block this_thread_block() { return {}; }
inline grid_group this_grid() { return {}; }
inline coalesced_group coalesced_threads(ULPBENCH_SITE) { return coalesced_group(__activemask(site)); }
inline void sync(const thread_group& group, ULPBENCH_SITE) { group.sync(site); }

template <class T> struct plus { T operator()(T a, T b) const { return a + b; } };
template <class T> struct less { T operator()(T a, T b) const { return b < a ? b : a; } };
template <class T> struct greater { T operator()(T a, T b) const { return a < b ? b : a; } };
template <class T> struct bit_and { T operator()(T a, T b) const { return a & b; } };
template <class T> struct bit_or { T operator()(T a, T b) const { return a | b; } };
template <class T> struct bit_xor { T operator()(T a, T b) const { return a ^ b; } };
// clang-format on

template <class T, class Combine>
T reduce(const coalesced_group& group, T value, Combine combine) {
    return group.show(value).folded(combine);
}

template <class T, class Combine = plus<T>>
T inclusive_scan(const coalesced_group& group, T value, Combine combine = {}) {
    return group.show(value).folded(combine, ulpbench_runtime::lane_id() + 1);
}

template <class T, class Combine = plus<T>>
T exclusive_scan(const coalesced_group& group, T value, Combine combine = {}) {
    const T before = group.show(value).folded(combine, ulpbench_runtime::lane_id());
    return group.thread_rank() == 0 ? T{} : before;
}

} // namespace ulpbench_builtins::cooperative_groups
