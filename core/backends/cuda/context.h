// One GPU's context: its memory, its modules and its timer. All work goes to the default stream.
#pragma once

#include "core/backends/cuda/driver_api.h"
#include "core/backends/cuda/nvrtc/nvrtc_compiler.h"

#include <functional>

namespace ulpbench::cuda {

class Memory : public Buffer {
public:
    Memory(const DriverApi& api, std::size_t bytes, std::size_t guard_bytes);
    Memory(const Memory&) = delete;
    Memory& operator=(const Memory&) = delete;
    ~Memory() override;

    /// A launch takes the address of this value.
    CUdeviceptr& address() { return data_; }
    std::size_t size() const { return bytes_; }
    void clear();

    void write(std::ptrdiff_t offset, std::span<const std::byte> bytes) override;
    void read(std::ptrdiff_t offset, std::span<std::byte> bytes) override;
    void copy_from(Buffer& other) override;

private:
    const DriverApi& api_;
    std::size_t bytes_;
    CUdeviceptr whole_ = 0;
    CUdeviceptr data_ = 0;
};

using Module = std::shared_ptr<CUmod_st>;
Module load_module(const DriverApi& api, const Cubin& cubin);

/// Times launches with events that wait behind a spinning kernel until the host has queued the
/// launches too, which keeps the delay of launching out of the time.
class GatedTimer {
public:
    GatedTimer(const DriverApi& api, const Nvrtc& nvrtc, int architecture);

    /// Calls `enqueue` with 0 to `count` - 1, and waits for what it queued.
    Elapsed time(std::size_t count, const std::function<void(std::size_t)>& enqueue);

    /// A first call may load code or allocate, which would wait for the gate for ever.
    void expect_first_call() { gated_ = false; }

private:
    const DriverApi& api_;
    Module module_;
    CUfunction gate_ = nullptr;
    std::shared_ptr<int> open_; ///< Host memory that the gate reads.
    std::array<std::shared_ptr<CUevent_st>, 2> events_;
    bool gated_ = false;
};

struct Context {
    const DriverApi& api;
    const Nvrtc& nvrtc;
    DeviceInfo info;
    GatedTimer timer;
};

std::unique_ptr<Program> compile_program(Context& context, const BuildRequest& request);
std::unique_ptr<Program> offload_program(const DeviceInfo& device, const BuildRequest& request);
std::unique_ptr<Program> cublas_gemm(Context& context, Precision precision);

} // namespace ulpbench::cuda
