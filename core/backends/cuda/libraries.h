// The routines of NVIDIA's libraries, timed as a kernel is.
#pragma once

#include "core/backends/cuda/context.h"
#include "core/backends/library.h"

namespace ulpbench::cuda {

class GpuLibrary : public LibraryProgram {
public:
    /// `label` names the library for people, and `no_memory` is its status for that.
    GpuLibrary(Context& context, Routine routine, Precision precision,
               const std::vector<std::string>& names, std::string label, int no_memory);

    Elapsed run(const std::vector<BoundLaunch>& launches, std::size_t repeats) final;

protected:
    /// Comes before the launch is timed. Returns what else than its arguments the work depends on.
    virtual std::string prepare(const BoundLaunch& /*launch*/) { return {}; }
    virtual void enqueue(const BoundLaunch& launch, CUstream stream) = 0;

    /// Calls a function that returns a status, and takes exactly these types.
    template <class... Arguments>
    void call(const std::string& symbol, Arguments... arguments) const {
        require(library().get<int(Arguments...)>(symbol)(arguments...));
    }

    /// What `create` makes, which is destroyed with the result.
    template <class... Arguments>
    std::shared_ptr<void> make(const char* create, const char* destroy,
                               Arguments... arguments) const {
        void* handle = nullptr;
        call(create, &handle, arguments...);
        return {handle, library().get<int(void*)>(destroy)};
    }

    static CUdeviceptr address(Buffer* buffer) { return static_cast<Memory*>(buffer)->address(); }

    /// The library's work space. It stays where it is until more is asked for.
    CUdeviceptr room_for(std::size_t bytes);

    /// Zero or one, as a real.
    const void* constant(int value) const;

private:
    void require(int status) const;

    Context& context_;
    std::string label_;
    int no_memory_;
    std::optional<Memory> room_;
    Recording recording_;
};

std::unique_ptr<Program> gpu_library(Context& context, Routine routine, Precision precision);

/// CUB is only headers, so nvcc makes a library of its sum. Throws `unsupported` without nvcc.
Path build_cub_sum(int architecture);

} // namespace ulpbench::cuda
