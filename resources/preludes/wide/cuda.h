// CUDA's qualifiers, thread indices, barriers, warp functions and atomics.

#define __global__
#define __device__
#define __host__
#define __constant__
#define __managed__
#define __grid_constant__
#define __noinline__
#define __forceinline__ inline
#define __launch_bounds__(...)
#define __maxnreg__(...)
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __builtin_assume(condition)
#undef assert
#define assert(condition) ((void)0)

typedef unsigned short ushort;
typedef unsigned uint;
typedef unsigned long ulong;

namespace ulpbench::wide {

/// Binds `extern __shared__` arrays. It has room for any GPU's memory at four times the width,
/// so `shared_bytes` need not follow `real_bytes`.
struct DynamicShared {
    template <class T>
    operator T&() const {
        return *reinterpret_cast<T*>(bytes<>);
    }

    template <class Unused = void>
    alignas(64) static inline thread_local unsigned char bytes[1 << 20];
};

inline void leave() {
    thread.returned = true;
}

inline unsigned lane_id() {
    return thread.rank % warp_size;
}

/// What the lanes of a warp showed each other.
template <class T>
struct Shown {
    const Meeting& meeting;

    Shown(unsigned mask, const T& value, int position = 0) : meeting(show(mask, value, position)) {}

    bool has(unsigned lane) const { return lane < warp_size && (meeting.present >> lane & 1); }

    /// A lane that is absent gives the caller's own value.
    T of(unsigned lane) const {
        return *reinterpret_cast<const T*>(&meeting.offers[has(lane) ? lane : lane_id()]);
    }

    unsigned lanes_with(const T& value) const {
        unsigned lanes = 0;
        for (unsigned lane = 0; lane < warp_size; ++lane) {
            lanes |= unsigned(has(lane) && of(lane) == value) << lane;
        }
        return lanes;
    }

    /// Of the lanes below `end`, from the first on.
    T folded(auto combine, unsigned end = warp_size) const {
        unsigned lane = __builtin_ctz(meeting.present);
        T result = of(lane);
        while (++lane < end) {
            result = has(lane) ? combine(result, of(lane)) : result;
        }
        return result;
    }

    static const Meeting& show(unsigned mask, const T& value, int position) {
        static_assert(sizeof(T) <= sizeof(Offer), "this value is too large to pass between lanes");
        Offer offer;
        __builtin_memcpy(&offer, &value, sizeof value);
        return thread.group->meet(mask, position, offer);
    }
};

} // namespace ulpbench::wide

namespace ulpbench_builtins {

namespace ulpbench_runtime = ::ulpbench::wide;

struct dim3 {
    unsigned x, y, z;

    constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
    constexpr dim3(kernel::uint3 index) : dim3(index.x, index.y, index.z) {}
};

thread_local const auto& threadIdx = (const kernel::uint3&)ulpbench_runtime::thread.local_id;
thread_local const auto& blockIdx = (const kernel::uint3&)ulpbench_runtime::thread.group_id;
thread_local const auto& blockDim = (const dim3&)ulpbench_runtime::thread.local_size;
thread_local const auto& gridDim = (const dim3&)ulpbench_runtime::thread.groups;
constexpr int warpSize = ulpbench_runtime::warp_size;

#define ULPBENCH_SITE ulpbench_runtime::Site site = ulpbench_runtime::Site::here()

inline int __syncthreads_count(int vote, ULPBENCH_SITE) {
    return ulpbench_runtime::thread.group->barrier(site, vote != 0);
}

// clang-format off
inline void __syncthreads(ULPBENCH_SITE) { __syncthreads_count(0, site); }
inline int __syncthreads_or(int vote, ULPBENCH_SITE) { return __syncthreads_count(vote, site) != 0; }
inline int __syncthreads_and(int vote, ULPBENCH_SITE) { return !__syncthreads_or(!vote, site); }
inline void __syncwarp(unsigned mask = ~0U) { ulpbench_runtime::Shown(mask, 0); }
inline unsigned __activemask(ULPBENCH_SITE) { return ulpbench_runtime::Shown(0, 0, site.line).meeting.present; }
inline void __threadfence() {}
inline void __threadfence_block() {}
inline void __threadfence_system() {}

template <class T> T __ldg(const T* place) { return *place; }
template <class T> T __ldca(const T* place) { return *place; }
template <class T> T __ldcg(const T* place) { return *place; }
template <class T> T __ldcs(const T* place) { return *place; }
template <class T> void __stcg(T* place, T value) { *place = value; }
template <class T> void __stcs(T* place, T value) { *place = value; }
inline void* memcpy(void* to, const void* from, size_t bytes) { return __builtin_memcpy(to, from, bytes); }
inline void* memset(void* to, int byte, size_t bytes) { return __builtin_memset(to, byte, bytes); }

inline unsigned __ballot_sync(unsigned mask, int vote) { return ulpbench_runtime::Shown(mask, vote != 0).lanes_with(true); }
inline int __any_sync(unsigned mask, int vote) { return __ballot_sync(mask, vote) != 0; }
inline int __all_sync(unsigned mask, int vote) { return !__any_sync(mask, !vote); }
unsigned __match_any_sync(unsigned mask, auto value) { return ulpbench_runtime::Shown(mask, value).lanes_with(value); }
// clang-format on

/// `origin` is a formula of `lane`, `offset`, `width` and `first`, where the lane's segment starts.
#define ULPBENCH_SHUFFLE(name, origin)                                                             \
    template <class T>                                                                             \
    T name(unsigned mask, T value, unsigned offset, unsigned width = warpSize) {                   \
        const unsigned lane = ulpbench_runtime::lane_id();                                         \
        const unsigned first = lane - lane % width;                                                \
        return ulpbench_runtime::Shown(mask, value).of(origin);                                    \
    }
ULPBENCH_SHUFFLE(__shfl_sync, first + offset % width)
ULPBENCH_SHUFFLE(__shfl_up_sync, lane >= first + offset ? lane - offset : lane)
ULPBENCH_SHUFFLE(__shfl_down_sync, lane + offset < first + width ? lane + offset : lane)
ULPBENCH_SHUFFLE(__shfl_xor_sync, (lane ^ offset) < first + width ? lane ^ offset : lane)

#define ULPBENCH_REDUCE(name, result)                                                              \
    template <class T>                                                                             \
    T name(unsigned mask, T value) {                                                               \
        return ulpbench_runtime::Shown(mask, value).folded([](T a, T b) { return result; });       \
    }
// clang-format off
ULPBENCH_REDUCE(__reduce_add_sync, a + b) ULPBENCH_REDUCE(__reduce_min_sync, min(a, b))
ULPBENCH_REDUCE(__reduce_max_sync, max(a, b)) ULPBENCH_REDUCE(__reduce_and_sync, a & b)
ULPBENCH_REDUCE(__reduce_or_sync, a | b) ULPBENCH_REDUCE(__reduce_xor_sync, a ^ b)

#define ULPBENCH_ATOMICS(scope)                                                                    \
    ULPBENCH_ATOMIC(atomicAdd##scope, old + value) ULPBENCH_ATOMIC(atomicSub##scope, old - value)  \
    ULPBENCH_ATOMIC(atomicAnd##scope, old & value) ULPBENCH_ATOMIC(atomicOr##scope, old | value)   \
    ULPBENCH_ATOMIC(atomicXor##scope, old ^ value) ULPBENCH_ATOMIC(atomicExch##scope, value)       \
    ULPBENCH_ATOMIC(atomicMin##scope, min(old, value))                                             \
    ULPBENCH_ATOMIC(atomicMax##scope, max(old, value))                                             \
    ULPBENCH_ATOMIC(atomicInc##scope, old >= value ? 0 : old + 1)                                  \
    ULPBENCH_ATOMIC(atomicDec##scope, old == 0 || old > value ? value : old - 1)                   \
    ULPBENCH_COMPARE_AND_SWAP(atomicCAS##scope)
ULPBENCH_ATOMICS() ULPBENCH_ATOMICS(_block) ULPBENCH_ATOMICS(_system)
// clang-format on

} // namespace ulpbench_builtins
