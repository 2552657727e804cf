// One GPU's context: its memory, its modules and its timer. All work runs in the default stream.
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

/// The launches that are timed together.
struct Work {
    std::string identity; ///< Equal only where `enqueue` would queue the same.
    std::size_t count = 0;
    std::function<void(std::size_t, CUstream)> enqueue; ///< Called with 0 to `count` - 1.
};

/// The entries, sizes, addresses and values of the launches.
std::string identity_of(const std::vector<BoundLaunch>& launches);

/// A program's latest work as a CUDA graph. The cost of a launch in a stream differs by some 0.3 µs
/// from one process to the next, and that of a launch inside a graph does not.
class Recording {
public:
    explicit Recording(const DriverApi& api) : api_(api) {}

    /// Takes note of the work, and says whether its launches are those of the work before it.
    bool repeats(const Work& work);

    /// For work that `repeats` has just seen. It is recorded anew only if it has changed.
    CUgraphExec graph_of(const Work& work);

private:
    std::shared_ptr<CUgraph_st> capture(const Work& work);

    const DriverApi& api_;
    std::string identity_;
    std::size_t count_ = 0;
    std::shared_ptr<CUstream_st> stream_;
    std::shared_ptr<CUgraphExec_st> graph_;
};

/// Times launches with events that wait behind a spinning kernel until the host has queued the
/// launches too, which keeps the delay of launching out of the time.
class GatedTimer {
public:
    GatedTimer(const DriverApi& api, const Nvrtc& nvrtc, int architecture);

    /// Waits for the work. Repeated work is replayed from `recording`, if it fits in a graph.
    Elapsed time(const Work& work, Recording& recording);

private:
    const DriverApi& api_;
    Module module_;
    CUfunction gate_ = nullptr;
    std::shared_ptr<int> open_; ///< Host memory that the gate reads.
    std::array<std::shared_ptr<CUevent_st>, 2> events_;
};

struct Context {
    const DriverApi& api;
    const Nvrtc& nvrtc;
    DeviceInfo info;
    GatedTimer timer;
};

/// From the compiler's figures and the card's limits, with no counters.
Occupancy occupancy_of(const DriverApi& api, CUfunction function, const Geometry& geometry);

/// NVML's, for the current context's card. Empty if there is none.
std::function<double()> open_energy_counter(const DriverApi& api);

std::unique_ptr<Program> load_program(Context& context, Cubin cubin);
std::unique_ptr<Program> offload_program(const DeviceInfo& device, const BuildRequest& request);

} // namespace ulpbench::cuda
