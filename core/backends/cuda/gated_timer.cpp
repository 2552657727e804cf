#include "core/backends/cuda/context.h"
#include "core/base/clock.h"

#include <atomic>

namespace ulpbench::cuda {
namespace {

/// It gives up after about 50 ms, in case the host does wait for the stream while queueing, as it
/// does under a profiler.
constexpr const char* gate_source = R"(
__global__ void gate(const volatile int* open) {
    const long long start = clock64();
    while (*open == 0 && clock64() - start < 100000000) {
    }
}
)";

/// The driver's queue is finite, and a full one blocks the host.
constexpr std::size_t most_behind_gate = 128;

/// Recording takes the host several times as long as launching does, and memory for each launch.
constexpr std::size_t most_in_graph = 16384;

} // namespace

GatedTimer::GatedTimer(const DriverApi& api, const Nvrtc& nvrtc, int architecture) : api_(api) {
    const Cubin cubin = nvrtc.compile({gate_source, {"gate"}}, architecture);
    module_ = load_module(api, cubin);
    api.check(api.cuModuleGetFunction(&gate_, module_.get(), cubin.kernels[0].symbol.c_str()));
    void* flag = nullptr;
    api.check(api.cuMemHostAlloc(&flag, sizeof(int), CU_MEMHOSTALLOC_DEVICEMAP));
    open_ = {static_cast<int*>(flag), api.cuMemFreeHost};
    for (auto& event : events_) {
        CUevent created = nullptr;
        api.check(api.cuEventCreate(&created, CU_EVENT_DEFAULT));
        event = {created, api.cuEventDestroy};
    }
}

Elapsed GatedTimer::time(const Work& work, Recording& recording) {
    // A first call may load code or allocate, which would wait for the gate for ever.
    const bool is_gated = recording.repeats(work);
    CUgraphExec graph =
        is_gated && work.count <= most_in_graph ? recording.graph_of(work) : nullptr;
    const std::atomic_ref<int> open(*open_);
    const Stopwatch watch;
    if (is_gated) {
        open = 0;
        int* flag = open_.get(); // Addressing is unified, so the GPU uses the host's pointer.
        std::array<void*, 1> arguments{&flag};
        api_.check(
            api_.cuLaunchKernel(gate_, 1, 1, 1, 1, 1, 1, 0, nullptr, arguments.data(), nullptr));
    }
    api_.check(api_.cuEventRecord(events_[0].get(), nullptr));
    if (graph != nullptr) {
        api_.check(api_.cuGraphLaunch(graph, nullptr));
    } else {
        for (std::size_t index = 0; index < work.count; ++index) {
            if (index == most_behind_gate) {
                open = 1;
            }
            work.enqueue(index, nullptr);
        }
    }
    api_.check(api_.cuEventRecord(events_[1].get(), nullptr));
    open = 1;
    api_.check(api_.cuStreamSynchronize(nullptr));
    const double host_s = watch.seconds();
    float milliseconds = 0;
    api_.check(api_.elapsed_ms(&milliseconds, events_[0].get(), events_[1].get()));
    return {host_s, milliseconds * 1e-3, graph != nullptr};
}

} // namespace ulpbench::cuda
