#include "core/engine/front/command_line.h"

#include "core/backends/host/host_code.h"
#include "core/backends/support.h"
#include "core/base/instructions.h"
#include "core/base/paths.h"
#include "core/base/process.h"
#include "core/base/text.h"
#include "core/engine/spirv/translate.h"

#include <fmt/format.h>

namespace ulpbench::engine {
namespace {

using Arguments = std::vector<std::string>;

std::string engine_file(std::string_view name) {
    return (shared_folder("engine") / name).string();
}

void append(Arguments& arguments, const Arguments& more) {
    arguments.insert(arguments.end(), more.begin(), more.end());
}

/// No pass is run. The level only keeps Clang from forbidding later ones.
Arguments common_arguments() {
    return {"-O2",
            "-w",
            "--no-default-config",
            "-ferror-limit=5",
            "-fno-strict-aliasing",
            "-fno-math-errno",
            "-fno-stack-protector",
            "-fno-color-diagnostics",
            "-fno-spell-checking",
            "-fdebug-compilation-dir=/",
            "-resource-dir=" + shared_folder("clang").string(),
            "-U_FORTIFY_SOURCE",
            "-DULPBENCH_ENGINE",
            "-Xclang",
            "-disable-lifetime-markers"};
}

/// As one word, so that no value can be taken for an option, nor an option for a value. Empty for
/// an option that names no macro, header or folder.
std::string with_its_value(const Arguments& words, std::size_t& at) {
    for (const auto& [name, clangs] : Named<std::string>{{"--define-macro", "-D"},
                                                         {"--undefine-macro", "-U"},
                                                         {"--include-path", "-I"},
                                                         {"--pre-include", "--include="},
                                                         {"-include", "--include="},
                                                         {"-imacros", "--imacros="},
                                                         {"-isystem", "-isystem"},
                                                         {"-iquote", "-iquote"},
                                                         {"-idirafter", "-idirafter"},
                                                         {"-D", "-D"},
                                                         {"-U", "-U"},
                                                         {"-I", "-I"}}) {
        if (words[at].starts_with(name)) {
            std::string value = words[at].substr(name.size());
            if (value.empty() && at + 1 < words.size()) {
                value = words[++at];
            } else if (name.starts_with("--") && value.starts_with('=')) {
                value.erase(0, 1);
            }
            // A dash would make a longer option of it, such as -isystem-after.
            return value.empty() || value[0] == '-' ? "" : clangs + value;
        }
    }
    return {};
}

/// Those of the kernel's options that change what its text means. Others, such as fast maths, only
/// change how it rounds. Sources are read as soon as they are opened, so none of these may write a
/// file, load a plug-in or take the next word.
Arguments meaningful_options(const BuildRequest& request) {
    constexpr HarmlessOptions as_they_are{
        .whole =
            "-fwrapv -cl-single-precision-constant -funsigned-char -fsigned-char -fshort-enums",
        .starts =
            "-std= -cl-std= -march= -mcpu= -mavx -mno-avx -msse -mno-sse -mfma -mno-fma -mf16c"};
    Arguments words;
    for (const std::string& option : request.options) {
        const bool holds_several = request.language->dialect() == Dialect::opencl;
        append(words, holds_several ? split(option, ' ') : Arguments{option});
    }
    Arguments kept;
    for (std::size_t at = 0; at < words.size(); ++at) {
        const std::string word = words[at].starts_with("--std=") ? words[at].substr(1) : words[at];
        if (std::string joined = with_its_value(words, at); !joined.empty()) {
            kept.push_back(std::move(joined));
        } else if (word == "-fno-openmp" || sort_options({word}, as_they_are).withheld.empty()) {
            kept.push_back(word == "-std=c++23" ? "-std=c++2b" : word);
        } else if (word == "-fsingle-precision-constant") {
            append(kept, {"-Xclang", "-cl-single-precision-constant"});
        } else if (word == "-cl-fast-relaxed-math") {
            kept.emplace_back("-D__FAST_RELAXED_MATH__");
        } else if (contains(Arguments{"-ffp-contract=off", "--fmad=false", "-fmad=false"}, word)) {
            kept.emplace_back("-ffp-contract=off");
        }
    }
    if (const auto fused = request.switches.fused_multiply_add) {
        kept.emplace_back(*fused ? "-ffp-contract=on" : "-ffp-contract=off");
    }
    return kept;
}

/// The standard library of the compiler that builds the timed code. Clang would take the newest
/// GCC that it finds, which may have no C++ headers.
std::string gcc_installation() {
    compiler_version(kernel_compiler);
    static const std::string library(
        trimmed(run_process({{kernel_compiler, "-print-libgcc-file-name"}}, Seconds(30)).output));
    return Path(library).parent_path().string();
}

Arguments cpp_arguments() {
    return {"-xc++", "-std=gnu++20", native_processor_flag, "-fopenmp=libomp", "-ffp-contract=on",
            "-Wno-everything", "-fpermissive", "--gcc-install-dir=" + gcc_installation(),
            // Complex arithmetic must be in sight, not in the C library.
            "-D_GLIBCXX_USE_C99_COMPLEX=0", "-fcomplex-arithmetic=improved",
            "-isystem" + engine_file("cpp/include"), "-include" + engine_file("cpp/prelude.h")};
}

/// For the host's own target, where images and address spaces are plain pointers.
Arguments opencl_arguments() {
    return {"-xcl",
            "-cl-std=CL1.2",
            "-nostdlibinc",
            "-fsigned-char",
            "-cl-no-stdinc",
            "-Xclang",
            "-fdeclare-opencl-builtins",
            "-Wno-everything",
            "-Xclang",
            ("-cl-ext=+all,-cl_khr_mipmap_image,-cl_khr_mipmap_image_writes,-cl_amd_media_ops,"
             "-cl_amd_media_ops2,-__opencl_c_pipes,-__opencl_c_device_enqueue"),
            "-include" + engine_file("opencl/prelude.h")};
}

/// For Clang's CUDA mode, in which the engine also has the kernels that it makes of shaders.
Arguments device_arguments(std::string_view prelude) {
    // The macros tell the source its architecture. This one only decides what Clang accepts.
    Arguments arguments{"--cuda-path=" + engine_file("cuda"), "--cuda-gpu-arch=sm_90a",
                        "--cuda-feature=+ptx83", "-include" + engine_file(prelude),
                        "-Wno-everything"};
    for (const std::string& line : split(read_text(engine_file("cuda/flags.txt")), '\n')) {
        if (!line.starts_with('#')) {
            append(arguments, split(line, ' '));
        }
    }
    arguments.emplace_back("-ffp-contract=on");
    return arguments;
}

Arguments cuda_arguments(const Target& target) {
    Arguments arguments = device_arguments("cuda/prelude.h");
    for (const char* folder : {"cuda/include", "cuda/shared_with_nvrtc", "hip"}) {
        arguments.push_back("-isystem" + engine_file(folder));
    }
    if (target.cuda_arch != 90) {
        arguments.push_back(fmt::format("-D__CUDA_ARCH__={}0", target.cuda_arch));
    }
    if (target.warp_size == 64) {
        arguments.emplace_back("-DULPBENCH_WAVE_64");
    }
    for (const Path& folder : toolkit_include_folders()) {
        arguments.push_back("-isystem" + folder.string());
    }
    return arguments;
}

Arguments shader_arguments() {
    Arguments arguments = device_arguments("glsl/prelude.h");
    arguments.emplace_back("-std=c++20");
    std::erase(arguments, "-undef"); // Our headers use Clang's macros, and the shader sees none.
    return arguments;
}

/// Takes -D and -U out of the options, as directives: they must not reach the engine's own headers.
std::string take_definitions(Arguments& options) {
    std::string text;
    Arguments others;
    for (const std::string& option : options) {
        const bool defines = option.starts_with("-D");
        if (!defines && !option.starts_with("-U")) {
            others.push_back(option);
            continue;
        }
        const std::string value = option.substr(2);
        const std::size_t equals = value.find('=');
        text += fmt::format("#undef {}\n", value.substr(0, value.find_first_of("=(")));
        if (defines) {
            text += fmt::format("#define {} {}\n", value.substr(0, equals),
                                equals == std::string::npos ? "1" : value.substr(equals + 1));
        }
    }
    options = others;
    return text;
}

/// What lets through a source that the device's compiler takes, and Clang at first does not.
std::string second_try(const BuildRequest& request, const Arguments& options) {
    if (contains(request.options, "-fpermissive")) {
        return "-include" + engine_file("cpp/c_allocation.h");
    }
    // Unless told, some drivers take OpenCL C 1.2 and others 3.0, which reserves more names.
    const bool is_told = std::ranges::any_of(
        options, [](const std::string& option) { return option.starts_with("-cl-std="); });
    return request.language->dialect() == Dialect::opencl && !is_told ? "-cl-std=CL3.0" : "";
}

/// Gives the source the device's macros under other names, since system headers need Clang's own.
std::string with_device_macros(std::string text, const Target& target) {
    const std::string prefix = "ULPBENCH_DEVICE_";
    std::string definitions;
    for (const auto& [name, value] : target.macros) {
        for (std::size_t at = 0; (at = text.find(name, at)) != std::string::npos;
             at += name.size()) {
            const std::size_t line = text.rfind('\n', at) + 1;
            if ((at == 0 || !is_word_letter(text[at - 1])) &&
                !is_word_letter(text[at + name.size()]) &&
                !trimmed(std::string_view(text).substr(line, at - line)).ends_with("EXTENSION")) {
                text.insert(at, prefix);
                at += prefix.size();
            }
        }
        definitions += value ? fmt::format("#define {}{} {}\n", prefix, name, *value) : "";
    }
    return definitions + text;
}

std::string entry_table(const BuildRequest& request) {
    std::string text = "\n#line 1 \"entry\"\n";
    for (std::size_t index = 0; index < request.entries.size(); ++index) {
        const std::string& entry = request.entries[index];
        if (request.language->dialect() == Dialect::cuda) {
            text += fmt::format("__device__ auto* {}{} = &{}; ", entry_variable, index, entry);
        } else if (request.language->dialect() == Dialect::spirv) {
            text += fmt::format("__device__ auto* {0}{2} = &{1}{2}; ", entry_variable,
                                shader_kernel, index);
        } else if (request.language->dialect() == Dialect::cpp) {
            text += fmt::format(
                "auto* {0}{2} = &{3}; extern \"C\" void {1}{2}(void* const* "
                "ulpbench_arguments, ::ulpbench::Binary128* ulpbench_result) {{ ::ulpbench::"
                "call_entry<&{3}>(ulpbench_arguments, ulpbench_result); }} ",
                entry_variable, entry_caller, index, entry);
        }
    }
    return text + "\n";
}

} // namespace

Compilation kernel_compilation(const BuildRequest& request, const Target& target) {
    Arguments arguments = common_arguments();
    append(arguments, {"-gline-tables-only", "-fno-discard-value-names"});
    const Dialect dialect = request.language->dialect();
    append(arguments, dialect == Dialect::cpp      ? cpp_arguments()
                      : dialect == Dialect::opencl ? opencl_arguments()
                      : dialect == Dialect::cuda   ? cuda_arguments(target)
                                                   : shader_arguments());
    Arguments options = meaningful_options(request);
    const std::string definitions = take_definitions(options);
    append(arguments, options);
    const std::string text = dialect == Dialect::spirv ? translate_shader(request)
                                                       : with_device_macros(request.text, target);
    return {arguments, definitions + text + entry_table(request), second_try(request, options)};
}

Compilation support_compilation(const std::string& text) {
    Arguments arguments = common_arguments();
    append(arguments, {"-xc++", "-std=gnu++20", "-nostdinc", "-fno-exceptions", "-ffp-contract=off",
                       "-I" + shared_folder("engine").string()});
    return {arguments, text};
}

} // namespace ulpbench::engine
