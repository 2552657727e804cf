#include "core/languages/glsl/glsl.h"

#include "core/base/error.h"
#include "core/languages/glsl/reflection.h"
#include "core/languages/glsl/shader_text.h"
#include "core/languages/glsl/shaderc.h"
#include "core/source/diagnostics.h"
#include "core/source/written_width.h"

#include <fmt/format.h>

namespace ulpbench {
namespace {

using glsl::CompiledShader;
using glsl::ShaderText;

constexpr std::string_view glsl_self_test = R"(#version 450
layout(local_size_x = 4) in;
layout(push_constant) uniform Scalars { real tiny; };
layout(binding = 0) readonly buffer X { real x[]; };
layout(binding = 1) writeonly buffer Y { real y[]; };
void add() {
    y[gl_GlobalInvocationID.x] = x[gl_GlobalInvocationID.x] + tiny;
})";

constexpr std::string_view functions_without_double =
    "sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh pow exp log exp2 log2 radians "
    "degrees";

/// That of most buffers, else of the push constants, else of anything that it computes.
std::optional<ElementType> written_float(const spirv::Module& module, const std::string& entry) {
    std::vector<ElementType> votes;
    for (const DeclaredParameter& parameter : glsl::reflect(module, entry).parameters()) {
        if (const auto width = width_of(parameter);
            width && (parameter.is_pointer || votes.empty())) {
            votes.push_back(*width);
        }
    }
    for (const spirv::Instruction& one : module.instructions()) {
        if (one.op == spv::OpTypeFloat && votes.empty()) {
            votes.push_back(module.element_of(one.result).value());
        }
    }
    const auto most = std::ranges::max_element(
        votes, {}, [&](ElementType width) { return std::ranges::count(votes, width); });
    return most == votes.end() ? std::nullopt : std::optional(*most);
}

Diagnostic first_error(const std::string& log, const SourceFiles& files) {
    const std::vector<Diagnostic> all = parse_diagnostics(log, files);
    const auto first = std::ranges::find(all, Severity::error, &Diagnostic::severity);
    return first == all.end() ? Diagnostic{.message = log} : *first;
}

/// For a shader that compiles in one precision, and not in `wanted`.
Error refusal_of_width(const Diagnostic& error, ElementType has, ElementType wanted) {
    const std::string word = error.message.substr(1, error.message.find('\'', 1) - 1);
    const std::string reason =
        wanted == ElementType::f64 && in_list(word, functions_without_double)
            ? fmt::format("GLSL has no double form of {}, so the shader cannot run in f64", word)
            : fmt::format("the shader does not compile in {} ({})", name_of(wanted), error.message);
    return {ErrorCode::unsupported,
            fmt::format("{}. Give it precisions = [\"{}\"].", reason, name_of(has)), error.file,
            error.line};
}

std::optional<Finding> find_f32_arithmetic(const spirv::Module& module) {
    for (const spirv::Instruction& one : module.instructions()) {
        const bool rounds = one.op == spv::OpFConvert || one.op == spv::OpExtInst ||
                            (one.op >= spv::OpFAdd && one.op <= spv::OpDot);
        if (rounds && module.element_of(one.type) == ElementType::f32) {
            const std::string file = module.name(one.file);
            return Finding{FindingCode::f32_in_f64,
                           fmt::format("{}:{}: A value is computed as a float, which limits this "
                                       "f64 kernel to about 7 digits. Use the kernel's own type.",
                                       file, one.line),
                           file, one.line};
        }
    }
    return std::nullopt;
}

DeclaredKernel describe_shader(const spirv::Module& module, const std::string& entry) {
    DeclaredKernel kernel{.name = entry, .parameters = glsl::reflect(module, entry).parameters()};
    for (const std::size_t size : module.group()) {
        kernel.group.push_back(std::to_string(size));
    }
    return kernel;
}

/// From the built-ins that the source names.
void read_launch(const Tokens& tokens, DeclaredKernel& kernel) {
    for (std::size_t index = 0; index < tokens.size(); ++index) {
        if (tokens[index].is_in("gl_GlobalInvocationID gl_WorkGroupID gl_LocalInvocationID") &&
            at(tokens, index + 1) == ".") {
            const std::string& axes = at(tokens, index + 2).text;
            kernel.dimensions = std::max(kernel.dimensions, axes.find('z') != axes.npos   ? 3
                                                            : axes.find('y') != axes.npos ? 2
                                                                                          : 1);
        }
        kernel.uses_groups |= tokens[index].is_in("shared gl_WorkGroupID gl_LocalInvocationID");
    }
}

class GlslLanguage : public Language {
public:
    GlslLanguage()
        : Language(
              {.label = "GLSL",
               .endings = {".comp"},
               .kernel_noun = "function 'main'",
               .is_shader = true,
               .computes_in_16_bits = true,
               .lane_words = "subgroup gl_Subgroup gl_NumSubgroups",
               .self_test = glsl_self_test,
               .unasked_options = HarmlessOptions{.whole = "-O -O0", .starts = "--target-env="}}) {}

    Dialect dialect() const override { return Dialect::spirv; }

    KernelSource source(std::string path, SourceFiles files,
                        std::vector<std::string> include_folders) const override {
        return {dialect(), std::move(path), std::move(files), std::move(include_folders)};
    }

    std::vector<DeclaredKernel> kernels(const KernelSource& source,
                                        const SourceReader& /*reader*/) const override {
        const ShaderText shader(source);
        const Tokens& tokens = shader.flat().tokens;
        std::vector<glsl::ShaderFunction> entries = shader.functions();
        const auto is_main = [&](const auto& one) { return tokens[one.name] == "main"; };
        const bool has_main = std::ranges::any_of(entries, is_main);
        std::erase_if(
            entries, [&](const auto& one) { return has_main ? !is_main(one) : !one.can_be_entry; });
        std::vector<DeclaredKernel> kernels;
        for (const glsl::ShaderFunction& function : entries) {
            const Token& name = tokens[function.name];
            const CompiledShader compiled =
                glsl::compile_shader(shader.text(ElementType::f32), name.text, source.options);
            if (!compiled.module) {
                const Diagnostic error = first_error(compiled.log, source.files);
                throw Error(ErrorCode::usage,
                            fmt::format("the shader does not compile, so what it takes is unknown: "
                                        "{}. It may need a define",
                                        error.message),
                            error.file, error.line);
            }
            DeclaredKernel& kernel =
                kernels.emplace_back(describe_shader(*compiled.module, name.text));
            kernel.file = shader.flat().paths.at(name.file);
            kernel.line = name.line;
            kernel.written_width = written_float(*compiled.module, name.text);
            read_launch(tokens, kernel);
        }
        return kernels;
    }

    PreparedSource prepare(const KernelSource& source, Precision precision, bool /*storage_only*/,
                           const SourceReader& /*reader*/) const override {
        const ElementType real = element_type(precision);
        if (precision == Precision::bf16) {
            throw Error(ErrorCode::unsupported, "GLSL has no bf16");
        }
        ShaderText shader(source);
        PreparedSource prepared{.entries = source.entries, .outline = shader.outline()};
        for (std::size_t entry = 0; entry < source.groups.size(); ++entry) {
            prepared.entries[entry] += " " + source.groups[entry];
        }
        const auto compile = [&](ElementType type) {
            return glsl::compile_shader(shader.text(type), prepared.entries.at(0), source.options);
        };
        prepared.precision_by = source.precision_by.value_or(
            shader.needs_real() ? PrecisionBy::real : PrecisionBy::rewrite);
        const CompiledShader written = compile(ElementType::f32);
        std::optional<ElementType> width = ElementType::f32;
        if (prepared.precision_by == PrecisionBy::rewrite && written.module) {
            width = written_float(*written.module, source.entries.at(0));
            if (width && width != real) {
                prepared.rewrite = shader.rewrite(*width, real);
                note_rewrite(source.path, *width, real, prepared);
            }
        }
        prepared.text = shader.text(real);
        for (const std::string& entry : prepared.entries) {
            const CompiledShader compiled =
                glsl::compile_shader(prepared.text, entry, source.options);
            if (!compiled.module && written.module && entry == prepared.entries[0]) {
                throw refusal_of_width(first_error(compiled.log, source.files),
                                       width.value_or(real), real);
            }
            if (const auto stray = compiled.module && precision == Precision::f64
                                       ? find_f32_arithmetic(*compiled.module)
                                       : std::nullopt) {
                prepared.findings.push_back(*stray);
                break;
            }
        }
        return prepared;
    }

    std::vector<DeclaredKernel> entries_of(const PreparedSource& prepared,
                                           const std::vector<std::string>& options,
                                           const SourceReader& /*reader*/) const override {
        std::vector<DeclaredKernel> kernels;
        for (const std::string& entry : prepared.entries) {
            const CompiledShader compiled = glsl::compile_shader(prepared.text, entry, options);
            kernels.push_back(compiled.module ? describe_shader(*compiled.module, entry)
                                              : DeclaredKernel());
        }
        return kernels;
    }

    /// As std430 has it. A struct that a shader takes gets the shader's own layout.
    TypeLayout vector_layout(std::size_t width, std::size_t lanes) const override {
        return {lanes * width, (lanes == 3 ? 4 : lanes) * width};
    }
};

} // namespace

const Language& glsl_language() {
    static const GlslLanguage language;
    return language;
}

} // namespace ulpbench
