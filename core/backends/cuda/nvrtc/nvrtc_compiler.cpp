#include "core/backends/cuda/nvrtc/nvrtc_compiler.h"

#include "core/backends/binding.h"
#include "core/backends/cuda/nvrtc/nvcc_compiler.h"
#include "core/backends/support.h"
#include "core/base/cuda_toolkit.h"
#include "core/base/paths.h"
#include "core/base/process.h"
#include "core/base/shared_library.h"
#include "core/base/text.h"

#include <fmt/format.h>
#include <nvrtc.h>

namespace ulpbench::cuda {
namespace {

/// The mangled name of `signature<...>` spells out each parameter of a kernel: whether it is a
/// pointer, the size of the value or of what it points at, and that type.
constexpr const char* signature_templates = R"(#line 1 "signature"
namespace ulpbench {
template <int pointer, int bytes, class T> struct P {};
template <class... T> struct List {};
template <class T> struct Plain { typedef T type; };
template <class T> struct Plain<const T> : Plain<T> {};
template <class T> struct Plain<volatile T> : Plain<T> {};
template <class T> struct Plain<const volatile T> : Plain<T> {};
template <class T, bool = __is_enum(T)> struct Number { typedef T type; };
template <class T> struct Number<T, true> { typedef __underlying_type(T) type; };
template <class T> struct Size { enum { value = sizeof(T) }; };
template <> struct Size<void> { enum { value = 0 }; };
template <int pointer, class T>
using Of = P<pointer, Size<typename Plain<T>::type>::value,
             typename Number<typename Plain<T>::type>::type>;
template <class T> struct Describe { typedef Of<0, T> type; };
template <class T> struct Describe<T*> { typedef Of<1, T> type; };
template <class T> struct Describe<T* __restrict__> { typedef Of<1, T> type; };
template <class F> struct Parameters;
template <class... T> struct Parameters<void (*)(T...)> {
    typedef List<typename Describe<T>::type...> type;
};
template <class L> __global__ void signature() {}
}
)";

/// Built into nvcc, and missing from NVRTC.
std::string what_nvcc_has(const std::string& text) {
    std::string added = "#define __extension__\n";
    for (const auto& [name, action] :
         Named<std::string>{{"cudaGridDependencySynchronize", "wait"},
                            {"cudaTriggerProgrammaticLaunchCompletion", "launch_dependents"}}) {
        if (text.find(name) != std::string::npos &&
            text.find("cuda_device_runtime_api.h") == std::string::npos) {
            added +=
                fmt::format("inline __device__ void {}() {{\n#if __CUDA_ARCH__ >= 900\n"
                            "asm volatile(\"griddepcontrol.{};\" ::: \"memory\");\n#endif\n}}\n",
                            name, action);
        }
    }
    return added;
}

std::vector<Parameter> parse_signature(const std::string& symbol) {
    const std::string name = demangled(symbol);
    const std::string lead = "ulpbench::P<";
    std::vector<Parameter> parameters;
    for (std::size_t at = name.find(lead); at != std::string::npos; at = name.find(lead, at)) {
        at += lead.size();
        const std::size_t size_at = name.find(',', at) + 1;
        const std::size_t type_at = name.find(',', size_at) + 1;
        std::size_t end = type_at;
        for (int depth = 0; depth > 0 || name.at(end) != '>'; ++end) {
            depth += (name[end] == '<' ? 1 : 0) - (name[end] == '>' ? 1 : 0);
        }
        Parameter parameter =
            builtin_parameter(name[at] == '1' ? Parameter::Kind::pointer : Parameter::Kind::value,
                              std::string(trimmed(name.substr(type_at, end - type_at))));
        parameter.bytes = std::stoul(name.substr(size_at));
        parameters.push_back(std::move(parameter));
    }
    return parameters;
}

/// Synchronising the whole grid reads its work space from the %envreg registers. A function that
/// was not inlined counts for every kernel.
bool synchronises_grid(std::string_view ptx, const std::string& symbol) {
    bool is_other_kernel = false;
    for (const std::string& line : split(ptx, '\n')) {
        if (line.find(".entry ") != std::string::npos) {
            is_other_kernel = line.find(" " + symbol + "(") == std::string::npos;
        } else if (line.find(".func ") != std::string::npos && line.starts_with('.')) {
            is_other_kernel = false;
        } else if (!is_other_kernel && line.find("%envreg") != std::string::npos) {
            return true;
        }
    }
    return false;
}

Path toolkit_of(const Path& library) {
    return std::filesystem::weakly_canonical(library).parent_path().parent_path();
}

/// The headers of the Toolkit that the library belongs to, for cuda_fp16.h, mma.h and the like.
std::vector<std::string> include_flags(const Path& library) {
    // The Toolkit's own <cub/cub.cuh> needs the host's headers.
    std::vector<std::string> flags{
        "-I" + (shared_folder("engine") / "cuda/shared_with_nvrtc").string(),
        "-I" + (shared_folder("engine") / "hip").string()};
    for (const Path& folder : toolkit_include_folders(toolkit_of(library))) {
        flags.push_back("-I" + folder.string());
    }
    return flags;
}

std::vector<std::string> compile_flags(const BuildRequest& request, int architecture, int major) {
    std::vector<std::string> flags = request.options;
    const auto chosen = [&](std::string_view piece) {
        return std::ranges::any_of(
            flags, [&](const std::string& flag) { return flag.find(piece) != std::string::npos; });
    };
    // nvcc's command lines often have it; NVRTC always optimises, and refuses the flag.
    std::erase_if(flags, [](const std::string& flag) { return flag == "-O2" || flag == "-O3"; });
    if (!chosen("-arch")) {
        // The "a" target adds Hopper's own instructions, and the cubin is for this GPU alone.
        // CUDA 11.8 knows Hopper, but not that target.
        const bool is_specific = architecture == 90 && major >= 12;
        flags.push_back(fmt::format("-arch=sm_{}{}", architecture, is_specific ? "a" : ""));
    }
    if (!chosen("-std")) {
        flags.emplace_back("-std=c++17");
    }
    // CUDA 13 deprecates double4, which older ones have no substitute for.
    flags.emplace_back("--diag-suppress=1215,1444");
    const MathSwitches& switches = request.switches;
    apply_switch(flags, switches.fast_math, "--use_fast_math", "", {"-use_fast_math"});
    apply_switch(flags, switches.fused_multiply_add, "--fmad=true", "--fmad=false",
                 {"-fmad=true", "-fmad=false"});
    apply_switch(flags, switches.flush_to_zero, "--ftz=true", "--ftz=false",
                 {"-ftz=true", "-ftz=false"});
    return flags;
}

/// NVRTC does not tell which headers it read.
InputFiles named_folders(const std::vector<std::string>& options) {
    InputFiles inputs;
    for (const std::string& option : options) {
        if (option.starts_with("--include-path=")) {
            inputs.add_folder(option.substr(option.find('=') + 1));
        }
    }
    return inputs;
}

/// Whether the first error is in a header from outside the experiment.
bool fails_in_header(const BuildError& failure, const SourceFiles& files) {
    const std::vector<Diagnostic>& all = failure.report().diagnostics;
    const auto first = std::ranges::find(all, Severity::error, &Diagnostic::severity);
    return first != all.end() && first->file.find('/') != std::string::npos &&
           !files.contains(first->file);
}

} // namespace

struct Nvrtc::Functions {
    SharedLibrary library{toolkit_library_names("libnvrtc")};

// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is a name to declare.
#define ULPBENCH_NVRTC(name) decltype(&::name) name = library.get<decltype(::name)>(#name)
    ULPBENCH_NVRTC(nvrtcVersion);
    ULPBENCH_NVRTC(nvrtcGetErrorString);
    ULPBENCH_NVRTC(nvrtcGetNumSupportedArchs);
    ULPBENCH_NVRTC(nvrtcGetSupportedArchs);
    ULPBENCH_NVRTC(nvrtcCreateProgram);
    ULPBENCH_NVRTC(nvrtcDestroyProgram);
    ULPBENCH_NVRTC(nvrtcAddNameExpression);
    ULPBENCH_NVRTC(nvrtcGetLoweredName);
    ULPBENCH_NVRTC(nvrtcCompileProgram);
    ULPBENCH_NVRTC(nvrtcGetProgramLogSize);
    ULPBENCH_NVRTC(nvrtcGetProgramLog);
    ULPBENCH_NVRTC(nvrtcGetPTXSize);
    ULPBENCH_NVRTC(nvrtcGetPTX);
    ULPBENCH_NVRTC(nvrtcGetCUBINSize);
    ULPBENCH_NVRTC(nvrtcGetCUBIN);
#undef ULPBENCH_NVRTC

    void check(nvrtcResult result) const {
        if (result != NVRTC_SUCCESS) {
            throw Error(ErrorCode::build,
                        std::string("NVRTC failed: ") + nvrtcGetErrorString(result));
        }
    }

    std::string fetch(nvrtcProgram program, decltype(&::nvrtcGetPTXSize) get_size,
                      decltype(&::nvrtcGetPTX) get) const {
        std::size_t size = 0;
        check(get_size(program, &size));
        std::string bytes(size, '\0');
        if (size > 0) {
            check(get(program, bytes.data()));
        }
        return bytes;
    }

    std::string lowered(nvrtcProgram program, const std::string& expression) const {
        const char* symbol = nullptr;
        check(nvrtcGetLoweredName(program, expression.c_str(), &symbol));
        return symbol;
    }

    std::pair<int, int> release() const {
        std::pair<int, int> numbers;
        check(nvrtcVersion(&numbers.first, &numbers.second));
        return numbers;
    }

    CompilerOutput compile(const BuildRequest& request, const std::vector<std::string>& expressions,
                           const std::vector<std::string>& options) const;
    void require_bf16(const BuildRequest& request, int architecture) const;
};

CompilerOutput Nvrtc::Functions::compile(const BuildRequest& request,
                                         const std::vector<std::string>& expressions,
                                         const std::vector<std::string>& options) const {
    nvrtcProgram program = nullptr;
    check(nvrtcCreateProgram(
        &program, (signature_templates + what_nvcc_has(request.text) + request.text).c_str(),
        "entry", 0, nullptr, nullptr));
    const std::unique_ptr<nvrtcProgram, decltype(nvrtcDestroyProgram)> owner(&program,
                                                                             nvrtcDestroyProgram);
    for (const std::string& expression : expressions) {
        check(nvrtcAddNameExpression(program, expression.c_str()));
    }
    std::vector<std::string> flags = include_flags(library.path());
    flags.insert(flags.end(), options.begin(), options.end());
    flags.insert(flags.end(), {"--ptxas-options=-v", "-default-device"});
    if (release() >= std::pair(12, 9)) {
        // A hit in NVRTC's own cache has no log, and so no count of registers.
        flags.emplace_back("--no-cache");
    }
    std::vector<const char*> pointers;
    std::ranges::transform(flags, std::back_inserter(pointers), &std::string::c_str);

    const nvrtcResult result =
        nvrtcCompileProgram(program, static_cast<int>(pointers.size()), pointers.data());
    const std::string log = fetch(program, nvrtcGetProgramLogSize, nvrtcGetProgramLog).c_str();
    if (result != NVRTC_SUCCESS) {
        throw BuildError(log.empty() ? nvrtcGetErrorString(result) : log, request.files);
    }
    CompilerOutput output{fetch(program, nvrtcGetCUBINSize, nvrtcGetCUBIN),
                          fetch(program, nvrtcGetPTXSize, nvrtcGetPTX).c_str(), log};
    for (const std::string& expression : expressions) {
        output.symbols.push_back(lowered(program, expression));
    }
    return output;
}

/// For a source that failed. Before CUDA 12.2, the header has bf16's operators only for the GPUs
/// that have its arithmetic. The source is not at fault if it builds for those.
void Nvrtc::Functions::require_bf16(const BuildRequest& request, int architecture) const {
    constexpr int first_with_bf16 = 80;
    const auto [major, minor] = release();
    if (architecture >= first_with_bf16 || release() >= std::pair(12, 2) ||
        request.text.find("cuda_bf16.h") == std::string::npos) {
        return;
    }
    compile(request, {}, compile_flags(request, first_with_bf16, major));
    throw Error(ErrorCode::unsupported,
                fmt::format("NVRTC {}.{} has no bf16 arithmetic for sm_{}; it takes sm_80, or "
                            "version 12.2 of the CUDA Toolkit",
                            major, minor, architecture));
}

Nvrtc::Nvrtc() : api_(std::make_unique<Functions>()) {}

Nvrtc::~Nvrtc() = default;

std::string Nvrtc::version() const {
    const auto [major, minor] = api_->release();
    return fmt::format("NVRTC {}.{}", major, minor);
}

int Nvrtc::major_version() const {
    return api_->release().first;
}

std::vector<int> Nvrtc::architectures() const {
    int count = 0;
    api_->check(api_->nvrtcGetNumSupportedArchs(&count));
    std::vector<int> list(count);
    api_->check(api_->nvrtcGetSupportedArchs(list.data()));
    return list;
}

Cubin Nvrtc::compile(const BuildRequest& request, int architecture) const {
    std::vector<std::string> expressions;
    for (const std::string& entry : request.entries) {
        expressions.push_back(entry);
        expressions.push_back("ulpbench::signature<ulpbench::Parameters<decltype(&" + entry +
                              ")>::type>");
    }
    const std::vector<std::string> flags = compile_flags(request, architecture, major_version());
    Cubin cubin{.inputs = named_folders(request.options)};
    std::string shown = fmt::format("{}", fmt::join(flags, " "));
    CompilerOutput output;
    try {
        output = api_->compile(request, expressions, flags);
    } catch (const BuildError& failure) {
        if (!fails_in_header(failure, request.files)) {
            api_->require_bf16(request, architecture);
            throw;
        }
        const std::optional<Path> nvcc =
            find_toolkit_program("nvcc", toolkit_of(api_->library.path()));
        if (!nvcc) {
            throw BuildError(failure.report().log, request.files,
                             " (a header with host code needs nvcc, which is not installed)");
        }
        output = compile_with_nvcc(*nvcc, signature_templates + request.text, expressions, flags,
                                   request.files);
        shown.insert(0, "nvcc ");
    }
    cubin.image = output.image.empty() ? output.ptx : output.image;
    const bool reads_work_space = output.ptx.find("%envreg") != std::string::npos;
    for (std::size_t at = 0; at < output.symbols.size(); at += 2) {
        const std::string& symbol = output.symbols[at];
        cubin.kernels.push_back({symbol, parse_signature(output.symbols[at + 1]),
                                 reads_work_space && synchronises_grid(output.ptx, symbol)});
    }
    cubin.report = build_report(output.log, request.files);
    // From 12.8 on it says this of every build for an older card, whatever the source.
    std::erase_if(cubin.report.diagnostics, [](const Diagnostic& one) {
        return one.message.starts_with("Architectures prior to");
    });
    cubin.report.options = shown;
    cubin.report.resources = ptxas_resources(output.log);
    cubin.report.assembly = output.ptx;
    return cubin;
}

} // namespace ulpbench::cuda
