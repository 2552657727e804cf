// OpenCL's work-items, barriers, loads and stores, atomics and images.

typedef unsigned long size_t;
typedef unsigned long uintptr_t;
typedef long ptrdiff_t;
typedef long intptr_t;

namespace ulpbench::wide {

template <int N, class T>
auto load_lanes(const T* first) {
    Vector<T, N> result(0);
    __builtin_memcpy(result.lanes, first, N * sizeof(T));
    return result;
}

template <int N, class T>
void store_lanes(const Vector<T, N>& value, T* first) {
    __builtin_memcpy(first, value.lanes, N * sizeof(T));
}

enum SamplerFlag { normalized = 1, to_edge = 2, to_border = 4, repeat = 6, mirror = 8 };

/// The nearest pixel along one axis, or -1 for the border.
inline long pixel_at(int sampler, Wide coordinate, int extent) {
    const int addressing = sampler & ~normalized;
    if (addressing == repeat) {
        coordinate -= exact::floor(coordinate);
    } else if (addressing == mirror) {
        coordinate = exact::fabs(exact::remainder(coordinate, 2));
    }
    const auto pixel =
        saturated<long>(exact::floor(coordinate * (sampler & normalized ? extent : 1)));
    const long inside = exact::clamp(pixel, 0, extent - 1);
    return addressing == to_border && pixel != inside ? -1 : inside;
}

} // namespace ulpbench::wide

namespace ulpbench_builtins {

namespace ulpbench_runtime = ::ulpbench::wide;

// clang-format off
constexpr int CHAR_BIT = 8, CHAR_MAX = 127, CHAR_MIN = -128, SCHAR_MAX = 127, SCHAR_MIN = -128;
constexpr int UCHAR_MAX = 255, SHRT_MAX = 32767, SHRT_MIN = -32768, USHRT_MAX = 65535;
constexpr int INT_MAX = __INT_MAX__, INT_MIN = -INT_MAX - 1;
constexpr long LONG_MAX = __LONG_MAX__, LONG_MIN = -LONG_MAX - 1;
constexpr uint UINT_MAX = ~0U;
constexpr ulong ULONG_MAX = ~0UL;
constexpr decltype(nullptr) NULL = nullptr;

inline uint get_work_dim() { return ulpbench_runtime::thread.dimensions; }
inline size_t get_local_id(uint axis) { return axis < 3 ? ulpbench_runtime::thread.local_id[axis] : 0; }
inline size_t get_group_id(uint axis) { return axis < 3 ? ulpbench_runtime::thread.group_id[axis] : 0; }
inline size_t get_local_size(uint axis) { return axis < 3 ? ulpbench_runtime::thread.local_size[axis] : 1; }
inline size_t get_num_groups(uint axis) { return axis < 3 ? ulpbench_runtime::thread.groups[axis] : 1; }
inline size_t get_global_size(uint axis) { return get_num_groups(axis) * get_local_size(axis); }
inline size_t get_global_offset(uint) { return 0; }
inline size_t get_local_linear_id() { return ulpbench_runtime::thread.rank; }
// clang-format on

inline size_t get_global_id(uint axis) {
    return get_group_id(axis) * get_local_size(axis) + get_local_id(axis);
}

typedef int cl_mem_fence_flags;
constexpr int CLK_LOCAL_MEM_FENCE = 1;
constexpr int CLK_GLOBAL_MEM_FENCE = 2;

inline void barrier(int, ulpbench_runtime::Site site = ulpbench_runtime::Site::here()) {
    ulpbench_runtime::thread.group->barrier(site, false);
}

inline void work_group_barrier(int, ulpbench_runtime::Site site = ulpbench_runtime::Site::here()) {
    barrier(0, site);
}

inline void mem_fence(int) {}
inline void read_mem_fence(int) {}
inline void write_mem_fence(int) {}
inline void prefetch(const void*, size_t) {}

typedef int event_t;

/// The group's first work-item makes the whole copy.
template <class T>
event_t async_work_group_copy(T* target, const T* origin, size_t count, event_t) {
    if (get_local_linear_id() == 0) {
        __builtin_memcpy(target, origin, count * sizeof(T));
    }
    return 0;
}

inline void wait_group_events(int, event_t*,
                              ulpbench_runtime::Site site = ulpbench_runtime::Site::here()) {
    barrier(0, site);
}

// Buffers of halves are widened like all others, so their loads and stores convert nothing.
#define ULPBENCH_TRANSFERS(N, suffix)                                                              \
    template <class T>                                                                             \
    auto vload##suffix(size_t offset, const T* base) {                                             \
        return ulpbench_runtime::load_lanes<N>(base + N * offset);                                 \
    }                                                                                              \
    template <class Value, class T>                                                                \
    void vstore##suffix(const Value& value, size_t offset, T* base) {                              \
        ulpbench_runtime::store_lanes<N, T>(value, base + N * offset);                             \
    }
// clang-format off
ULPBENCH_TRANSFERS(2, 2) ULPBENCH_TRANSFERS(3, 3) ULPBENCH_TRANSFERS(4, 4) ULPBENCH_TRANSFERS(8, 8)
ULPBENCH_TRANSFERS(16, 16) ULPBENCH_TRANSFERS(2, _half2) ULPBENCH_TRANSFERS(3, _half3)
ULPBENCH_TRANSFERS(4, _half4) ULPBENCH_TRANSFERS(8, _half8) ULPBENCH_TRANSFERS(16, _half16)
inline ulpbench_wide vload_half(size_t offset, const ulpbench_wide* base) { return base[offset]; }
inline void vstore_half(ulpbench_wide value, size_t offset, ulpbench_wide* base) { base[offset] = value; }
#define vstore_half_rte vstore_half

#define ULPBENCH_ATOMICS(prefix)                                                                   \
    ULPBENCH_ATOMIC(prefix##add, old + value) ULPBENCH_ATOMIC(prefix##sub, old - value)            \
    ULPBENCH_ATOMIC(prefix##and, old & value) ULPBENCH_ATOMIC(prefix##or, old | value)             \
    ULPBENCH_ATOMIC(prefix##xor, old ^ value) ULPBENCH_ATOMIC(prefix##xchg, value)                 \
    ULPBENCH_ATOMIC(prefix##min, value < old ? value : old)                                        \
    ULPBENCH_ATOMIC(prefix##max, value > old ? value : old)                                        \
    ULPBENCH_COMPARE_AND_SWAP(prefix##cmpxchg)                                                     \
    template <class T> T prefix##inc(T* place) { return (*place)++; }                              \
    template <class T> T prefix##dec(T* place) { return (*place)--; }
ULPBENCH_ATOMICS(atomic_)
ULPBENCH_ATOMICS(atom_)

typedef int sampler_t;
typedef const ulpbench_runtime::Image* image2d_t;
constexpr int CLK_NORMALIZED_COORDS_FALSE = 0, CLK_ADDRESS_NONE = 0, CLK_FILTER_NEAREST = 0;
constexpr int CLK_NORMALIZED_COORDS_TRUE = ulpbench_runtime::normalized;
constexpr int CLK_ADDRESS_CLAMP_TO_EDGE = ulpbench_runtime::to_edge;
constexpr int CLK_ADDRESS_CLAMP = ulpbench_runtime::to_border;
constexpr int CLK_ADDRESS_REPEAT = ulpbench_runtime::repeat;
constexpr int CLK_ADDRESS_MIRRORED_REPEAT = ulpbench_runtime::mirror;
inline int get_image_width(image2d_t image) { return image->width; }
inline int get_image_height(image2d_t image) { return image->height; }
// clang-format on

auto get_image_dim(const auto* image) {
    return ulpbench_runtime::Vector<decltype(+image->width), 2>(image->width, image->height);
}

template <class T>
auto read_imagef(image2d_t image, sampler_t sampler, const ulpbench_runtime::Vector<T, 2>& at) {
    const long x = ulpbench_runtime::pixel_at(sampler, at.x, image->width);
    const long y = ulpbench_runtime::pixel_at(sampler, at.y, image->height);
    ulpbench_runtime::Vector<decltype(at.x * 1.0Q), 4> pixel(0, 0, 0, 1);
    for (int channel = 0; channel < image->channels; ++channel) {
        pixel[channel] =
            x < 0 || y < 0 ? 0 : image->values[(y * image->width + x) * image->channels + channel];
    }
    return pixel;
}

auto read_imagef(image2d_t image, const auto& at) {
    return read_imagef(image, CLK_ADDRESS_NONE, at);
}

} // namespace ulpbench_builtins
