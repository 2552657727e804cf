// Read before a C++ kernel: how the engine calls its entries, and learns of a vector's size.
#pragma once
#pragma clang system_header

#include "../primitives.h"

// With these, std::vector tells of each change to its size, as it does for AddressSanitizer.
#define _GLIBCXX_SANITIZE_STD_ALLOCATOR 1
#define _GLIBCXX_SANITIZE_VECTOR 1

extern "C" inline void __sanitizer_annotate_contiguous_container(const void*, const void*,
                                                                 const void* old_end,
                                                                 const void* new_end) {
    if (new_end < old_end) {
        ulpbench_watch_discard(new_end, static_cast<const char*>(old_end) -
                                            static_cast<const char*>(new_end));
    }
}

namespace ulpbench {

#ifdef __x86_64__
using Binary128 = __float128;
#else
using Binary128 = long double;
#endif

template <class T, T... index>
struct ArgumentIndices {};

/// A reference that can be written through stands for a buffer, as a pointer does.
template <class Parameter>
decltype(auto) argument_at(void* address) {
    using Plain = __remove_cvref(Parameter);
    if constexpr (__is_lvalue_reference(Parameter) && !__is_pointer(Plain) &&
                  !__is_const(__remove_reference_t(Parameter))) {
        return **static_cast<Plain**>(address);
    } else {
        return *static_cast<Plain*>(address);
    }
}

template <auto function, class Result, class... Parameters, int... index>
void call_with(Result (*)(Parameters...), ArgumentIndices<int, index...>, void* const* arguments,
               Binary128* result) {
    if constexpr (requires(Result(*make)()) { static_cast<Binary128>(make()); }) {
        const auto value =
            static_cast<Binary128>(function(argument_at<Parameters>(arguments[index])...));
        if (result != nullptr) {
            *result = value;
        }
    } else {
        function(argument_at<Parameters>(arguments[index])...);
    }
}

template <class Result, class... Parameters>
__make_integer_seq<ArgumentIndices, int, sizeof...(Parameters)>
    indices_for(Result (*)(Parameters...));

template <auto function>
void call_entry(void* const* arguments, Binary128* result) {
    call_with<function>(function, decltype(indices_for(function)){}, arguments, result);
}

} // namespace ulpbench
