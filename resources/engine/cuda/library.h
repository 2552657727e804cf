// The part of the C and C++ libraries that NVRTC has without a header.
#pragma once

typedef unsigned long size_t;
typedef long ptrdiff_t;
typedef long clock_t;
#define NULL 0

namespace ulpbench::device {

// clang-format off
template <class Type> struct Identity { using type = Type; };
template <class Type> struct Unreferenced : Identity<Type> {};
template <class Type> struct Unreferenced<Type&> : Identity<Type> {};
template <class Type> struct Unreferenced<Type&&> : Identity<Type> {};
// clang-format on

/// A parameter of this type takes no part in deduction, so its argument is converted.
template <class Type>
using Same = typename Identity<Type>::type;

} // namespace ulpbench::device

extern "C" {
int printf(const char* format, ...);
void* malloc(size_t bytes);
void free(void* place);
}

inline void* memcpy(void* to, const void* from, size_t bytes) {
    return __builtin_memcpy(to, from, bytes);
}

inline void* memset(void* to, int byte, size_t bytes) {
    return __builtin_memset(to, byte, bytes);
}

// Clang declares these for the host and the device apart, and lets no one function be both.
#pragma clang force_cuda_host_device end
// clang-format off
__device__ inline void* operator new(size_t bytes) { return malloc(bytes); }
__device__ inline void* operator new[](size_t bytes) { return malloc(bytes); }
__device__ inline void operator delete(void* place) noexcept { free(place); }
__device__ inline void operator delete[](void* place) noexcept { free(place); }
__device__ inline void operator delete(void* place, size_t) noexcept { free(place); }
__device__ inline void operator delete[](void* place, size_t) noexcept { free(place); }
#pragma clang force_cuda_host_device begin

inline void* operator new(size_t, void* place) noexcept { return place; }
inline void* operator new[](size_t, void* place) noexcept { return place; }
inline void operator delete(void*, void*) noexcept {}
inline void operator delete[](void*, void*) noexcept {}

inline clock_t clock() { ulpbench_refuse("it reads the clock"); }
inline long long clock64() { ulpbench_refuse("it reads the clock"); }
inline void __trap() { ulpbench_refuse("it reaches __trap"); }
inline void __brkpt() { ulpbench_refuse("it reaches a breakpoint"); }
inline void __prof_trigger(int) {}
// clang-format on

inline void __assertfail(const char*, const char*, unsigned, const char*, size_t) {
    ulpbench_refuse("it fails an assertion");
}

#ifdef NDEBUG
#define assert(...) static_cast<void>(0)
#else
#define assert(...)                                                                                \
    ((__VA_ARGS__) ? static_cast<void>(0) : ulpbench_refuse("it fails an assertion"))
#endif

namespace std {

enum class align_val_t : size_t {};

template <class Value>
constexpr typename ulpbench::device::Unreferenced<Value>::type&& move(Value&& value) noexcept {
    return static_cast<typename ulpbench::device::Unreferenced<Value>::type&&>(value);
}

template <class Value>
constexpr Value&& forward(typename ulpbench::device::Unreferenced<Value>::type& value) noexcept {
    return static_cast<Value&&>(value);
}

template <class Value>
constexpr Value&& forward(typename ulpbench::device::Unreferenced<Value>::type&& value) noexcept {
    return static_cast<Value&&>(value);
}

template <class Element>
class initializer_list {
public:
    using value_type = Element;
    using reference = const Element&;
    using const_reference = const Element&;
    using iterator = const Element*;
    using const_iterator = const Element*;
    using size_type = size_t;

    constexpr initializer_list() noexcept = default;

    constexpr size_t size() const noexcept { return count_; }
    constexpr const Element* begin() const noexcept { return first_; }
    constexpr const Element* end() const noexcept { return first_ + count_; }

private:
    const Element* first_ = nullptr;
    size_t count_ = 0;
};

} // namespace std
