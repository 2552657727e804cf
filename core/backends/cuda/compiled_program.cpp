#include "core/backends/cuda/context.h"
#include "core/backends/support.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace ulpbench::cuda {
namespace {

class CompiledProgram : public Program {
public:
    CompiledProgram(Context& context, Cubin cubin)
        : context_(context), api_(context.api), cubin_(std::move(cubin)),
          module_(load_module(api_, cubin_)) {
        for (const CompiledKernel& kernel : cubin_.kernels) {
            Entry& entry = entries_.emplace_back();
            api_.check(
                api_.cuModuleGetFunction(&entry.function, module_.get(), kernel.symbol.c_str()));
            entry.static_bytes = attribute(entry, CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES);
            entry.max_threads = attribute(entry, CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK);
        }
    }

    std::vector<Parameter> parameters(std::size_t entry) override {
        return cubin_.kernels.at(entry).parameters;
    }

    void set_constant(const std::string& symbol, std::span<const std::byte> bytes) override {
        CUdeviceptr address = 0;
        std::size_t room = 0;
        const CUresult found =
            api_.cuModuleGetGlobal(&address, &room, module_.get(), mangled(symbol).c_str());
        if (found == CUDA_ERROR_NOT_FOUND) {
            throw Error(ErrorCode::experiment,
                        fmt::format("the kernels use no __constant__ symbol '{}'", symbol));
        }
        api_.check(found);
        if (bytes.size() > room) {
            throw Error(ErrorCode::experiment,
                        fmt::format("the symbol '{}' has {} bytes, but its data has {}", symbol,
                                    room, bytes.size()));
        }
        api_.check(api_.cuMemcpyHtoD(address, bytes.data(), bytes.size()));
    }

    Elapsed run(const std::vector<BoundLaunch>& launches, std::size_t repeats) override {
        std::vector<std::vector<void*>> arguments;
        for (const BoundLaunch& launch : launches) {
            prepare(launch);
            std::vector<void*>& addresses = arguments.emplace_back();
            for (const BoundArgument& argument : launch.arguments) {
                addresses.push_back(
                    argument.buffer != nullptr
                        ? static_cast<void*>(&static_cast<Memory*>(argument.buffer)->address())
                        : const_cast<std::byte*>(argument.value.data()));
            }
        }
        const auto enqueue_next = [&](std::size_t index, CUstream stream) {
            const std::size_t at = index % launches.size();
            enqueue(launches[at], arguments[at].data(), stream);
        };
        return context_.timer.time({identity_of(launches), repeats * launches.size(), enqueue_next},
                                   recording_);
    }

    Profile profile(const Repetition& call) override {
        constexpr std::size_t most_timed = 1000;
        Profile profile;
        std::map<std::size_t, std::size_t> places;
        double total_s = 0;
        call.restore();
        for (std::size_t done = 0; const BoundLaunch& launch : call.launches) {
            const auto [place, is_new] = places.try_emplace(launch.entry, profile.entries.size());
            if (is_new) {
                profile.entries.push_back(
                    {.name = call.entries.at(launch.entry),
                     .occupancy =
                         occupancy_of(api_, entries_[launch.entry].function, launch.geometry)});
            }
            EntryProfile& entry = profile.entries[place->second];
            const double seconds = ++done <= most_timed ? run({launch}, 1).device_s.value_or(0) : 0;
            ++entry.launches;
            entry.share += seconds;
            total_s += seconds;
        }
        for (EntryProfile& entry : profile.entries) {
            entry.share = total_s > 0 ? entry.share / total_s : 0;
        }
        return profile;
    }

    BuildReport report(bool with_assembly) override {
        BuildReport report = cubin_.report;
        report.assembly = with_assembly ? report.assembly : "";
        return report;
    }

    InputFiles inputs() const override { return cubin_.inputs; }

private:
    struct Entry {
        CUfunction function = nullptr;
        std::size_t static_bytes = 0;
        std::size_t dynamic_bytes = 0; ///< What the driver has been told to allow.
        std::size_t max_threads = 0;
    };

    static std::string mangled(const std::string& symbol) {
        const std::vector<std::string> names = split(symbol, ':');
        std::string nested = "_ZN";
        for (const std::string& name : names) {
            nested += std::to_string(name.size()) + name;
        }
        return names.size() > 1 ? nested + "E" : symbol;
    }

    std::size_t attribute(const Entry& entry, CUfunction_attribute which) const {
        int value = 0;
        api_.check(api_.cuFuncGetAttribute(&value, which, entry.function));
        return static_cast<std::size_t>(value);
    }

    /// The driver answers every broken limit with "invalid argument", so they are named here.
    void prepare(const BoundLaunch& launch) {
        Entry& entry = entries_.at(launch.entry);
        const Geometry& geometry = launch.geometry;
        const auto& [x, y, z] = geometry.local;
        if (x * y * z > entry.max_threads || z > 64) {
            throw Error(ErrorCode::unsupported,
                        fmt::format("a block of {} x {} x {} is too large: this kernel's registers "
                                    "and bounds allow {} threads, and 64 along z",
                                    x, y, z, entry.max_threads));
        }
        if (geometry.global[0] / x > INT32_MAX || geometry.global[1] / y > UINT16_MAX ||
            geometry.global[2] / z > UINT16_MAX) {
            throw Error(ErrorCode::unsupported,
                        "a grid has at most 2^31 - 1 blocks along x, and 65535 along y and z");
        }
        require_local_memory(context_.info, entry.static_bytes + geometry.shared_bytes);
        if (geometry.shared_bytes > entry.dynamic_bytes) {
            entry.dynamic_bytes = geometry.shared_bytes;
            api_.check(api_.cuFuncSetAttribute(entry.function,
                                               CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
                                               static_cast<int>(entry.dynamic_bytes)));
        }
    }

    void enqueue(const BoundLaunch& launch, void** arguments, CUstream stream) const {
        const Geometry& geometry = launch.geometry;
        const auto& [x, y, z] = geometry.local;
        const auto& global = geometry.global;
        CUfunction function = entries_[launch.entry].function;
        const bool cooperative = cubin_.kernels[launch.entry].is_cooperative;
        api_.check(cooperative ? api_.cuLaunchCooperativeKernel(
                                     function, global[0] / x, global[1] / y, global[2] / z, x, y, z,
                                     geometry.shared_bytes, stream, arguments)
                               : api_.cuLaunchKernel(function, global[0] / x, global[1] / y,
                                                     global[2] / z, x, y, z, geometry.shared_bytes,
                                                     stream, arguments, nullptr));
    }

    Context& context_;
    const DriverApi& api_;
    Cubin cubin_;
    Module module_;
    std::vector<Entry> entries_;
    Recording recording_{api_};
};

} // namespace

Module load_module(const DriverApi& api, const Cubin& cubin) {
    CUmodule module = nullptr;
    api.check(api.cuModuleLoadData(&module, cubin.image.data()));
    return {module, api.cuModuleUnload};
}

std::unique_ptr<Program> load_program(Context& context, Cubin cubin) {
    return std::make_unique<CompiledProgram>(context, std::move(cubin));
}

} // namespace ulpbench::cuda
