// CUDA's cooperative groups: the grid, the block, tiles of it, and any lanes of a warp.
#ifndef _COOPERATIVE_GROUPS_H_
#define _COOPERATIVE_GROUPS_H_

#define _CG_VERSION 1000

namespace ulpbench::device {

inline unsigned lanes_below() {
    return (1U << ulpbench_work_item()->lane) - 1;
}

/// The mask of the caller's run of `Threads` lanes, or of its whole warp.
template <unsigned Threads>
unsigned tile_lanes() {
    if constexpr (Threads >= warpSize) {
        return ~0U;
    } else {
        return ((1U << Threads) - 1) << (ulpbench_work_item()->lane & ~(Threads - 1));
    }
}

/// The arrivals at a tile of several warps. Tiles cannot use the 16 numbered barriers, which are
/// too few for them and which the kernel may use itself.
template <unsigned Threads>
unsigned& tile_arrivals() {
    __shared__ unsigned arrivals[1024 / Threads];
    return arrivals[ulpbench_work_item()->rank / Threads];
}

} // namespace ulpbench::device

namespace cooperative_groups {

class coalesced_group;

/// The grid, the block, or lanes of a warp, for code that takes any of them.
class thread_group {
public:
    void sync() const {
        if (scope_ == Scope::lanes) {
            __syncwarp(lanes_);
        } else if (scope_ == Scope::block) {
            __syncthreads();
        } else {
            // A call here would make every kernel's blocks run side by side.
            ulpbench_refuse("it synchronises the grid through a thread_group");
        }
    }

    unsigned long long num_threads() const {
        return scope_ == Scope::lanes   ? __popc(lanes_)
               : scope_ == Scope::block ? ulpbench_work_item()->items
                                        : blocks() * ulpbench_work_item()->items;
    }

    unsigned long long thread_rank() const {
        const ulpbench::WorkItem& item = *ulpbench_work_item();
        return scope_ == Scope::lanes   ? __popc(lanes_ & ulpbench::device::lanes_below())
               : scope_ == Scope::block ? item.rank
                                        : blocks_before() * item.items + item.rank;
    }

    unsigned long long size() const { return num_threads(); }

protected:
    enum class Scope { lanes, block, grid };

    explicit thread_group(Scope scope, unsigned lanes = ~0U) : scope_(scope), lanes_(lanes) {}

    static unsigned long long blocks() { return 1ULL * gridDim.x * gridDim.y * gridDim.z; }
    static unsigned long long blocks_before() {
        return (1ULL * blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    }

    Scope scope_;
    unsigned lanes_;

    friend coalesced_group tiled_partition(const thread_group& parent, unsigned threads);
};

struct grid_group : thread_group {
    struct arrival_token {};

    grid_group() : thread_group(Scope::grid) {}

    bool is_valid() const { return true; }
    void sync() const { ulpbench_grid_barrier(); }
    arrival_token barrier_arrive() const { return {}; }
    void barrier_wait(arrival_token&&) const { sync(); }

    static unsigned long long num_blocks() { return blocks(); }
    static unsigned long long block_rank() { return blocks_before(); }
    static unsigned long long num_threads() { return blocks() * ulpbench_work_item()->items; }
    static unsigned long long size() { return num_threads(); }
    static unsigned long long thread_rank() { return grid_group().thread_group::thread_rank(); }
    static dim3 block_index() { return blockIdx; }
    static dim3 dim_blocks() { return gridDim; }
    static dim3 group_dim() { return gridDim; }

    static dim3 dim_threads() {
        return {gridDim.x * blockDim.x, gridDim.y * blockDim.y, gridDim.z * blockDim.z};
    }

    static dim3 thread_index() {
        return {blockIdx.x * blockDim.x + threadIdx.x, blockIdx.y * blockDim.y + threadIdx.y,
                blockIdx.z * blockDim.z + threadIdx.z};
    }
};

struct thread_block : thread_group {
    struct arrival_token {};

    thread_block() : thread_group(Scope::block) {}

    static void sync() { __syncthreads(); }
    arrival_token barrier_arrive() const { return {}; }
    void barrier_wait(arrival_token&&) const { sync(); }

    static unsigned num_threads() { return ulpbench_work_item()->items; }
    static unsigned size() { return num_threads(); }
    static unsigned thread_rank() { return ulpbench_work_item()->rank; }
    static dim3 group_index() { return blockIdx; }
    static dim3 thread_index() { return threadIdx; }
    static dim3 group_dim() { return blockDim; }
    static dim3 dim_threads() { return blockDim; }
};

class coalesced_group : public thread_group {
public:
    explicit coalesced_group(unsigned lanes, unsigned meta_rank = 0, unsigned meta_size = 1)
        : thread_group(Scope::lanes, lanes), meta_rank_(meta_rank), meta_size_(meta_size) {}

    void sync() const { __syncwarp(lanes_); }

    unsigned num_threads() const { return __popc(lanes_); }
    unsigned size() const { return num_threads(); }
    unsigned thread_rank() const { return __popc(lanes_ & ulpbench::device::lanes_below()); }
    unsigned meta_group_rank() const { return meta_rank_; }
    unsigned meta_group_size() const { return meta_size_; }
    unsigned ulpbench_lanes() const { return lanes_; }

    template <class Value>
    Value shfl(Value value, unsigned origin) const {
        return from_rank(value, origin % warpSize);
    }

    template <class Value>
    Value shfl_up(Value value, unsigned by) const {
        return from_rank(value, thread_rank() - by);
    }

    template <class Value>
    Value shfl_down(Value value, unsigned by) const {
        return from_rank(value, thread_rank() + by);
    }

    int any(int vote) const { return __any_sync(lanes_, vote); }
    int all(int vote) const { return __all_sync(lanes_, vote); }
    unsigned ballot(int vote) const { return by_rank(__ballot_sync(lanes_, vote)); }

    template <class Value>
    unsigned match_any(Value value) const {
        return by_rank(__match_any_sync(lanes_, value));
    }

    template <class Value>
    unsigned match_all(Value value, int& all_match) const {
        return by_rank(__match_all_sync(lanes_, value, &all_match));
    }

private:
    /// A rank that the group lacks gives the caller's own value.
    template <class Value>
    Value from_rank(Value value, unsigned origin) const {
        const unsigned lane = __fns(lanes_, 0, (origin < size() ? origin : thread_rank()) + 1);
        return ulpbench::from_lane(lanes_, value, lane);
    }

    unsigned by_rank(unsigned lanes) const {
        unsigned ranks = 0;
        for (unsigned left = lanes_, bit = 1; left != 0; left &= left - 1, bit <<= 1) {
            ranks |= (lanes & left & -left) != 0 ? bit : 0;
        }
        return ranks;
    }

    unsigned meta_rank_;
    unsigned meta_size_;
};

namespace details {

template <unsigned Threads, bool = (Threads > warpSize)>
struct Tile : coalesced_group {
    Tile(unsigned meta_rank, unsigned meta_size)
        : coalesced_group(ulpbench::device::tile_lanes<Threads>(), meta_rank, meta_size) {}

    static constexpr unsigned num_threads() { return Threads; }
    static constexpr unsigned size() { return Threads; }
    static unsigned thread_rank() { return ulpbench_work_item()->rank % Threads; }

#define ULPBENCH_TILE_SHUFFLE(name, mode)                                                          \
    template <class Value>                                                                         \
    Value name(Value value, unsigned operand) const {                                              \
        return shuffled(ulpbench::device::Shuffle::mode, lanes_, value, operand, Threads);         \
    }
    ULPBENCH_TILE_SHUFFLE(shfl, index)
    ULPBENCH_TILE_SHUFFLE(shfl_up, up)
    ULPBENCH_TILE_SHUFFLE(shfl_down, down)
    ULPBENCH_TILE_SHUFFLE(shfl_xor, butterfly)
};

template <unsigned Threads>
class Tile<Threads, true> {
public:
    Tile(unsigned meta_rank, unsigned meta_size) : meta_rank_(meta_rank), meta_size_(meta_size) {}

    static constexpr unsigned num_threads() { return Threads; }
    static constexpr unsigned size() { return Threads; }
    static unsigned thread_rank() { return ulpbench_work_item()->rank % Threads; }
    unsigned meta_group_rank() const { return meta_rank_; }
    unsigned meta_group_size() const { return meta_size_; }

    void sync() const {
        const ulpbench::Synchronising guard;
        unsigned& arrivals = ulpbench::device::tile_arrivals<Threads>();
        const unsigned phase = arrivals / Threads;
        ++arrivals;
        while (arrivals / Threads == phase) {
            ulpbench_yield();
        }
    }

    /// Threads may each name another `origin`, which reductions and scans rely on.
    template <class Value>
    Value shfl(Value value, unsigned origin) const {
        const ulpbench::WorkItem& item = *ulpbench_work_item();
        ulpbench::Exchange* const first = item.exchange + (item.rank - thread_rank());
        __builtin_memcpy(first + thread_rank(), &value, sizeof value);
        sync();
        __builtin_memcpy(&value, first + origin % Threads, sizeof value);
        sync();
        return value;
    }

    int any(int vote) const {
        return __any_sync(~0U, shfl(__any_sync(~0U, vote), thread_rank() * warpSize));
    }

    int all(int vote) const { return !any(!vote); }

private:
    unsigned meta_rank_;
    unsigned meta_size_;
};

} // namespace details

template <unsigned Threads, class Parent = void>
struct thread_block_tile : thread_block_tile<Threads, void> {
    using thread_block_tile<Threads, void>::thread_block_tile;
};

template <unsigned Threads>
struct thread_block_tile<Threads, void> : details::Tile<Threads> {
    using details::Tile<Threads>::Tile;
};

template <unsigned = 1024>
struct block_tile_memory {};

// clang-format off
inline grid_group this_grid() { return {}; }
inline thread_block this_thread_block() { return {}; }
inline coalesced_group coalesced_threads() { return coalesced_group(__activemask()); }
inline thread_block_tile<1> this_thread() { return {0, 1}; }

template <unsigned Threads> thread_block this_thread_block(block_tile_memory<Threads>&) { return {}; }
template <class Group> void sync(const Group& group) { group.sync(); }
template <class Group> auto thread_rank(const Group& group) { return group.thread_rank(); }
template <class Group> auto group_size(const Group& group) { return group.num_threads(); }
// clang-format on

template <unsigned Threads, class Parent>
thread_block_tile<Threads, Parent> tiled_partition(const Parent& parent) {
    if constexpr (Threads > warpSize) {
        // The parent may be a tile of this size, and then counts its own arrivals there.
        if constexpr (!__is_base_of(details::Tile<Threads>, Parent)) {
            parent.sync();
            ulpbench::device::tile_arrivals<Threads>() = 0;
            parent.sync();
        }
    }
    return {unsigned(parent.thread_rank() / Threads),
            unsigned((parent.size() + Threads - 1) / Threads)};
}

inline coalesced_group tiled_partition(const thread_group& parent, unsigned threads) {
    if (threads == 0 || threads > warpSize || __popc(threads) != 1) {
        ulpbench_refuse("it asks for a tile whose size is not a power of two up to 32");
    }
    const ulpbench::WorkItem& item = *ulpbench_work_item();
    const unsigned in_warp = min(item.items - (item.rank - item.lane), warpSize);
    const unsigned among = parent.lanes_ & ~0U >> (warpSize - in_warp);
    const unsigned wanted = __popc(among & ulpbench::device::lanes_below()) / threads;
    unsigned lanes = 0;
    for (unsigned left = among, place = 0; left != 0; left &= left - 1, ++place) {
        lanes |= place / threads == wanted ? left & -left : 0;
    }
    return coalesced_group(lanes, parent.thread_rank() / threads,
                           (parent.size() + threads - 1) / threads);
}

/// The groups are ranked by their first lanes.
template <class Label>
coalesced_group labeled_partition(const coalesced_group& parent, Label label) {
    const unsigned lanes = __match_any_sync(parent.ulpbench_lanes(), (unsigned long long)label);
    const unsigned first = lanes & -lanes;
    const unsigned firsts =
        __ballot_sync(parent.ulpbench_lanes(), first == 1U << ulpbench_work_item()->lane);
    return coalesced_group(lanes, __popc(firsts & (first - 1)), __popc(firsts));
}

template <class = void>
coalesced_group binary_partition(const coalesced_group& parent, bool label) {
    const unsigned all = parent.ulpbench_lanes();
    const unsigned chosen = __ballot_sync(all, label);
    return chosen == 0 || chosen == all ? coalesced_group(all)
                                        : coalesced_group(label ? chosen : all ^ chosen, label, 2);
}

template <class Group, class Function, class... Arguments>
void invoke_one(const Group& group, Function&& function, Arguments&&... arguments) {
    if (group.thread_rank() == 0) {
        function(static_cast<Arguments&&>(arguments)...);
    }
}

template <class Group, class Function, class... Arguments>
auto invoke_one_broadcast(const Group& group, Function&& function, Arguments&&... arguments) {
    const auto call = [&] { return function(static_cast<Arguments&&>(arguments)...); };
    return group.shfl(group.thread_rank() == 0 ? call() : decltype(call())(), 0);
}

/// Only so that a kernel which has one is refused for that reason.
struct cluster_group : thread_block {
    static void barrier_wait(arrival_token = {});
    static unsigned block_rank();
    static unsigned num_blocks();
    static unsigned query_shared_rank(const void* place);
    static dim3 block_index();
    static dim3 dim_blocks();

    template <class Value>
    static Value* map_shared_rank(Value* place, int block);

    static void sync();
    static unsigned num_threads();
    static unsigned size();
    static unsigned thread_rank();
    static dim3 thread_index();
    static dim3 dim_threads();
};

inline cluster_group this_cluster() {
    ulpbench_refuse("it uses a cluster of blocks");
}

} // namespace cooperative_groups

#endif
