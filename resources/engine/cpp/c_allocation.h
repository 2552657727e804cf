// For C that is compiled as C++. GCC's -fpermissive lets `double* p = malloc(bytes)` pass, and
// Clang has no such switch.
#pragma once

#include <alloca.h>
#include <stdlib.h>

namespace ulpbench {

struct Allocated {
    void* address;

    template <class T>
    operator T*() const {
        return static_cast<T*>(address);
    }
};

} // namespace ulpbench

#undef alloca
#define alloca(bytes) (ulpbench::Allocated{__builtin_alloca(bytes)})
#define malloc(...) (ulpbench::Allocated{malloc(__VA_ARGS__)})
#define calloc(...) (ulpbench::Allocated{calloc(__VA_ARGS__)})
#define realloc(...) (ulpbench::Allocated{realloc(__VA_ARGS__)})
#define aligned_alloc(...) (ulpbench::Allocated{aligned_alloc(__VA_ARGS__)})
