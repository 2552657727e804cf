// OpenCL at the 1.2 API: one device's context and queue, and its memory.
#pragma once

#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_MINIMUM_OPENCL_VERSION 110
#define CL_HPP_TARGET_OPENCL_VERSION 120
#include <CL/opencl.hpp>

#include "core/backends/device.h"

namespace ulpbench::opencl {

/// `unsupported` for the codes that mean a limit, and `driver` for the rest.
Error call_error(int code, const std::string& call);

/// Runs `action`, and turns OpenCL's exceptions into ours.
template <class Action>
decltype(auto) checked(Action&& action) {
    try {
        return action();
    } catch (const cl::Error& failure) {
        throw call_error(failure.err(), failure.what());
    }
}

struct Context {
    DeviceInfo info;
    cl::Device device;
    cl::Context context;
    cl::CommandQueue queue;
};

class Memory : public Buffer {
public:
    /// What a kernel is given.
    virtual cl_mem handle() const = 0;
};

std::unique_ptr<Buffer> allocate_buffer(Context& context, std::size_t bytes,
                                        std::size_t guard_bytes);
std::unique_ptr<Buffer> allocate_image(Context& context, const Shape& shape);

std::unique_ptr<Program> compile_program(Context& context, const BuildRequest& request);
std::unique_ptr<Program> clblast_gemm(Context& context, Precision precision);

/// The parameters of each entry, with typedefs resolved by the device's own compiler.
std::vector<Parameter> kernel_parameters(Context& context, const cl::Kernel& kernel,
                                         const std::string& text, const std::string& options);

} // namespace ulpbench::opencl
