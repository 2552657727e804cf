#include "core/backends/cuda/nvrtc/nvcc_compiler.h"

#include "core/backends/support.h"
#include "core/base/paths.h"
#include "core/base/process.h"

#include <fmt/format.h>

namespace ulpbench::cuda {
namespace {

constexpr Seconds nvcc_limit(300);

/// The preludes leave the standard library's names to the real one, and mark their functions.
constexpr const char* nvcc_prelude = R"(#define ULPBENCH_HAS_HOST_LIBRARY
#define ULPBENCH_ON_DEVICE __device__
#include <algorithm>
#include <array>
#include <cfloat>
#include <climits>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <limits>
#include <tuple>
)";

/// A kernel's symbol shows in the PTX as the value of a variable that holds its address.
std::string symbol_variables(const std::vector<std::string>& expressions) {
    std::string text = "\n#line 1 \"entry\"\nextern \"C\" {";
    for (std::size_t index = 0; index < expressions.size(); ++index) {
        text += fmt::format(" __device__ void* ulpbench_symbol_{} = (void*)&{};", index,
                            expressions[index]);
    }
    return text + " }\n";
}

std::string symbol_in(const std::string& ptx, std::size_t index, const SourceFiles& files) {
    const std::string lead = fmt::format(" ulpbench_symbol_{} = ", index);
    const std::size_t start = ptx.find(lead);
    if (start == std::string::npos) {
        throw BuildError("error: nvcc does not name the kernel in its PTX", files);
    }
    return ptx.substr(start + lead.size(), ptx.find(';', start) - start - lead.size());
}

} // namespace

CompilerOutput compile_with_nvcc(const Path& nvcc, const std::string& text,
                                 const std::vector<std::string>& expressions,
                                 const std::vector<std::string>& flags, const SourceFiles& files) {
    const TemporaryFolder folder;
    CompilerOutput output;
    const auto run_stage = [&](const char* stage, const char* from, const char* to) {
        // In the worker's own folder, from which NVRTC takes the options' relative paths too.
        Command command{{nvcc, stage, folder.path() / from, "-o", folder.path() / to,
                         "--expt-relaxed-constexpr", "--ptxas-options=-v",
                         "-I" + (shared_folder("engine") / "hip").string()},
                        {{"TMPDIR", folder.path().string()}, {"LC_ALL", "C"}}};
        std::ranges::remove_copy(flags, std::back_inserter(command.arguments), "-default-device");
        const ProcessResult result = run_process(command, nvcc_limit);
        output.log += result.output + result.errors;
        if (!result.succeeded()) {
            require_room_on_disk(output.log);
            throw BuildError(output.log + "\nnvcc ended with " + result.exit.describe(), files);
        }
        return read_file(folder.path() / to);
    };
    write_scratch_file(folder.path() / "kernel.cu",
                       {nvcc_prelude, text, symbol_variables(expressions)});
    output.ptx = run_stage("-ptx", "kernel.cu", "kernel.ptx");
    if (std::ranges::none_of(flags, [](const std::string& flag) {
            return flag.find("=compute_") != std::string::npos;
        })) {
        output.image = run_stage("-cubin", "kernel.ptx", "kernel.cubin");
    }
    for (std::size_t index = 0; index < expressions.size(); ++index) {
        output.symbols.push_back(symbol_in(output.ptx, index, files));
    }
    return output;
}

} // namespace ulpbench::cuda
