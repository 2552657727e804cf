#include "core/backends/cpu/compiled_program.h"
#include "core/backends/cpu/programs.h"
#include "core/backends/driver.h"
#include "core/backends/host/host_code.h"
#include "core/base/instructions.h"
#include "core/base/machine.h"
#include "core/base/text.h"

namespace ulpbench::cpu {
namespace {

class CpuDevice : public Device {
public:
    explicit CpuDevice(DeviceInfo info) : info_(std::move(info)) {}

    const DeviceInfo& info() const override { return info_; }

    std::unique_ptr<Program> build(const BuildRequest& request) override {
        return request.uses_mpi ? compile_for_ranks(request, *this)
                                : std::make_unique<CompiledProgram>(request);
    }

    std::unique_ptr<Program> library(Routine routine, Precision precision) override {
        return routine == Routine::fft ? fftw(precision) : openblas(routine, precision);
    }

    std::unique_ptr<Buffer> allocate(std::size_t bytes, std::size_t guard_bytes) override {
        return std::make_unique<HostBuffer>(bytes, guard_bytes);
    }

    void flush_cache() override {
        constexpr std::size_t line = 64;
        filler_.resize(std::max(2 * last_cache_bytes(), std::size_t{64} << 20));
        parallel_for(filler_.size(), std::size_t{1} << 20,
                     [&](std::size_t first, std::size_t last) {
                         for (std::size_t at = first; at < last; at += line) {
                             ++filler_[at];
                         }
                     });
    }

private:
    DeviceInfo info_;
    std::vector<unsigned char> filler_;
};

class CpuDriver : public LoadedDriver {
public:
    std::vector<DeviceInfo> devices() override {
        DeviceInfo info;
        info.name = processor_name();
        info.platform = "Host";
        info.precisions = {all_precisions.begin(), all_precisions.end()};
        info.storage_only = {Precision::bf16};
        info.memory_bytes = info.max_buffer_bytes = total_memory_bytes();
        info.units = core_count();
        info.details = {{"Vector instructions", vector_instructions()},
                        {"Last cache", format_bytes(static_cast<double>(last_cache_bytes()))}};
        try {
            info.compiler = compiler_version(kernel_compiler);
        } catch (const Error& failure) {
            info.unusable = failure.what();
        }
        return {info};
    }

    std::unique_ptr<Device> open(const DeviceInfo& device) override {
        return std::make_unique<CpuDevice>(device);
    }
};

} // namespace
} // namespace ulpbench::cpu

ulpbench::LoadedDriver* ulpbench_load_driver() {
    return new ulpbench::cpu::CpuDriver;
}
