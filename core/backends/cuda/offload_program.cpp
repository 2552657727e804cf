#include "core/backends/cuda/context.h"
#include "core/backends/host/host_calls.h"
#include "core/backends/host/offload_code.h"
#include "core/base/clock.h"

#include <csignal>
#include <cstdio>

namespace ulpbench::cuda {
namespace {

/// Host code may use a buffer this small, to store a total for one.
constexpr std::size_t most_mirrored_bytes = 4096;

/// Tells libgomp that a buffer is on the GPU already, so that map and copy clauses move nothing.
/// A small buffer has a copy on the host. A larger one goes by its device address, which faults
/// on the host, so no work on it can be done there unnoticed.
class Association {
public:
    Association(const SharedLibrary& gomp, Memory& memory, int gpu)
        : memory_(memory), gpu_(gpu),
          disassociate_(gomp.get<int(const void*, int)>("omp_target_disassociate_ptr")) {
        if (memory.size() <= most_mirrored_bytes) {
            mirror_.resize(memory.size());
            memory.read(0, mirror_);
            given_ = mirror_;
        }
        const auto associate =
            gomp.get<int(const void*, const void*, std::size_t, std::size_t, int)>(
                "omp_target_associate_ptr");
        if (associate(on_host(), on_gpu(), memory.size(), 0, gpu) != 0) {
            throw Error(ErrorCode::driver, "libgomp refuses a buffer that is on the GPU already");
        }
    }
    Association(const Association&) = delete;
    Association& operator=(const Association&) = delete;
    ~Association() { disassociate_(on_host(), gpu_); }

    void* on_host() { return mirror_.empty() ? on_gpu() : mirror_.data(); }

    /// Takes what host code wrote to the GPU, where the checks look.
    void keep_host_changes() {
        if (mirror_ != given_) {
            memory_.write(0, mirror_);
        }
    }

private:
    void* on_gpu() const { return reinterpret_cast<void*>(memory_.address()); }

    Memory& memory_;
    int gpu_;
    int (*disassociate_)(const void*, int);
    std::vector<std::byte> mirror_;
    std::vector<std::byte> given_;
};

/// Ends the worker; the client shows its last words.
void explain_fault(int /*signal*/) {
    // NOLINTNEXTLINE(bugprone-signal-handler): the fault is in the kernel, not in stdio.
    std::fputs("Host code touched memory that it cannot reach. Buffers over 4 KiB exist only on "
               "the GPU: use them inside target or acc regions.\n",
               stderr);
    std::_Exit(EXIT_FAILURE);
}

class OffloadProgram : public Program {
public:
    OffloadProgram(const DeviceInfo& device, const BuildRequest& request)
        : gpu_(static_cast<int>(device.index)),
          code_(offload_build(request, device.cuda_arch), request.entries) {}

    std::vector<Parameter> parameters(std::size_t entry) override {
        return code_.entry(entry).parameters;
    }

    /// libgomp launches the regions and waits for them, so only the host's clock can time them.
    Elapsed run(const std::vector<BoundLaunch>& launches, std::size_t repeats) override {
        if (!is_sent_to_gpu_) {
            send_regions_to_gpu(code_, gpu_);
            is_sent_to_gpu_ = true;
        }
        std::map<const Buffer*, Association> associations;
        const HostCalls calls(code_, launches, [&](Buffer& buffer) {
            return associations
                .try_emplace(&buffer, code_.library(), static_cast<Memory&>(buffer), gpu_)
                .first->second.on_host();
        });
        const auto finish_regions = code_.library().get<bool()>("ulpbench_finish_regions");
        const auto usual_handler = std::signal(SIGSEGV, explain_fault);
        const Stopwatch watch;
        calls.run(repeats);
        const bool ran_on_gpu = finish_regions();
        const Elapsed elapsed{watch.seconds()};
        std::signal(SIGSEGV, usual_handler);
        if (!ran_on_gpu) {
            throw Error(ErrorCode::unsupported,
                        "the call started no region, or one that was bound for the host (by an "
                        "if or device clause), so it has no GPU time");
        }
        for (auto& [buffer, association] : associations) {
            association.keep_host_changes();
        }
        return elapsed;
    }

    BuildReport report(bool /*with_assembly*/) override { return code_.report(); }

    InputFiles inputs() const override { return code_.inputs(); }

private:
    int gpu_;
    HostCode code_;
    bool is_sent_to_gpu_ = false;
};

} // namespace

std::unique_ptr<Program> offload_program(const DeviceInfo& device, const BuildRequest& request) {
    return std::make_unique<OffloadProgram>(device, request);
}

} // namespace ulpbench::cuda
