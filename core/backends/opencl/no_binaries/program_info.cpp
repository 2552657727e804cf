// Stands between CLBlast and the OpenCL loader, and answers for the binaries of programs.
//
// CLBlast asks for each program's binary, in case it must build the same for a second context.
// A worker has only one. To answer, PoCL would compile all eleven kernels of the program for any
// group size, which takes four times as long as compiling the one that is launched.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include <algorithm>
#include <dlfcn.h>

// NOLINTNEXTLINE(readability-identifier-naming,readability-inconsistent-declaration-parameter-name)
[[gnu::visibility("default")]] cl_int clGetProgramInfo(cl_program program, cl_program_info name,
                                                       size_t bytes, void* value, size_t* needed) {
    if (name == CL_PROGRAM_BINARY_SIZES && value != nullptr && needed == nullptr) {
        // CLBlast takes the first binary that is not empty, and relies on there being one.
        std::fill_n(static_cast<size_t*>(value), bytes / sizeof(size_t), 1);
        return CL_SUCCESS;
    }
    if (name == CL_PROGRAM_BINARIES && needed == nullptr) {
        return CL_SUCCESS;
    }
    static const auto from_loader = reinterpret_cast<decltype(&clGetProgramInfo)>(
        dlsym(dlopen("libOpenCL.so.1", RTLD_NOW), "clGetProgramInfo"));
    return from_loader(program, name, bytes, value, needed);
}
