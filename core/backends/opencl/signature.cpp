#include "core/backends/binding.h"
#include "core/backends/opencl/context.h"
#include "core/base/text.h"
#include "core/engine/engine.h"

#include <fmt/format.h>

namespace ulpbench::opencl {
namespace {

Parameter from_type_name(std::string type, bool is_pointer, bool is_local) {
    std::erase(type, '*');
    type = trimmed(type);
    if (type.starts_with("image1d_") || type.starts_with("image2d_") ||
        type.starts_with("image3d_")) {
        return {Parameter::Kind::image, type};
    }
    const auto kind = is_local ? Parameter::Kind::local
                               : (is_pointer ? Parameter::Kind::pointer : Parameter::Kind::value);
    return builtin_parameter(kind, type);
}

std::vector<Parameter> from_driver(const cl::Device& device, const cl::Kernel& kernel) {
    std::vector<Parameter> parameters;
    for (cl_uint index = 0; index < kernel.getInfo<CL_KERNEL_NUM_ARGS>(); ++index) {
        const std::string type = kernel.getArgInfo<CL_KERNEL_ARG_TYPE_NAME>(index);
        const auto space = kernel.getArgInfo<CL_KERNEL_ARG_ADDRESS_QUALIFIER>(index);
        parameters.push_back(from_type_name(type.c_str(), space != CL_KERNEL_ARG_ADDRESS_PRIVATE,
                                            space == CL_KERNEL_ARG_ADDRESS_LOCAL));
        if (space == CL_KERNEL_ARG_ADDRESS_CONSTANT) {
            parameters.back().most_bytes = device.getInfo<CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE>();
        }
    }
    return parameters;
}

/// OpenCL 1.1 has no argument info.
std::vector<Parameter> from_text(const cl::Kernel& kernel, const std::string& text,
                                 const std::string& options) {
    const auto reading =
        engine::source_reader()({.dialect = Dialect::opencl,
                                 .text = text,
                                 .entries = {{kernel.getInfo<CL_KERNEL_FUNCTION_NAME>()}},
                                 .options = {options}});
    std::vector<Parameter> parameters;
    for (const DeclaredParameter& parameter : reading->entries.at(0).parameters) {
        parameters.push_back(
            from_type_name(parameter.type, parameter.is_pointer, parameter.is_local));
    }
    return parameters;
}

/// Drivers leave typedefs unresolved, so a second kernel is asked what each type is.
void resolve_types(Context& context, const std::string& text, const std::string& options,
                   const std::vector<Parameter*>& unknown) {
    std::vector<std::string> candidates;
    for (const char* scalar : {"char", "uchar", "short", "ushort", "int", "uint", "long", "ulong",
                               "float", "double", "half"}) {
        const Parameter plain = builtin_parameter(Parameter::Kind::value, scalar);
        const auto precision = from_name<Precision>(name_of(*plain.element));
        if (!precision || (contains(context.info.precisions, *precision) &&
                           !contains(context.info.storage_only, *precision))) {
            for (const char* lanes : {"", "2", "3", "4", "8", "16"}) {
                candidates.push_back(std::string(scalar) + lanes);
            }
        }
    }
    std::string probe = text + "\n#undef float\n#undef double\n#ifdef cl_khr_fp16\n"
                               "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n#endif\n"
                               "__kernel void ulpbench_types(__global uint* ulpbench_facts) {\n";
    for (const Parameter* parameter : unknown) {
        probe +=
            fmt::format("*ulpbench_facts++ = sizeof({});\n*ulpbench_facts++ = ", parameter->type);
        for (std::size_t index = 0; index < candidates.size(); ++index) {
            probe += fmt::format("__builtin_types_compatible_p({}, {}) ? {} : ", parameter->type,
                                 candidates[index], index + 1);
        }
        probe += "0;\n";
    }
    cl::Program program(context.context, probe + "}\n");
    program.build(options.c_str());
    std::vector<cl_uint> facts(2 * unknown.size());
    const std::size_t bytes = facts.size() * sizeof(cl_uint);
    const cl::Buffer buffer(context.context, CL_MEM_WRITE_ONLY, bytes);
    cl::Kernel kernel(program, "ulpbench_types");
    kernel.setArg(0, buffer);
    context.queue.enqueueNDRangeKernel(kernel, cl::NullRange, 1, 1);
    context.queue.enqueueReadBuffer(buffer, CL_TRUE, 0, bytes, facts.data());
    for (std::size_t index = 0; index < unknown.size(); ++index) {
        Parameter& parameter = *unknown[index];
        parameter.bytes = facts[2 * index];
        if (const cl_uint match = facts[2 * index + 1]; match > 0) {
            parameter.element = builtin_parameter(parameter.kind, candidates.at(match - 1)).element;
            parameter.type += " (" + candidates.at(match - 1) + ")";
        }
    }
}

} // namespace

std::vector<Parameter> kernel_parameters(Context& context, const cl::Kernel& kernel,
                                         const std::string& text, const std::string& options) {
    const bool has_info = options.find("-cl-kernel-arg-info") != std::string::npos;
    std::vector<Parameter> parameters =
        has_info ? from_driver(context.device, kernel) : from_text(kernel, text, options);
    std::vector<Parameter*> unknown;
    for (Parameter& parameter : parameters) {
        if (parameter.type == "sampler_t") {
            throw Error(ErrorCode::unsupported,
                        "a sampler cannot be an argument; declare it in the source as a constant");
        }
        if (!parameter.element && parameter.type != "void" &&
            parameter.kind <= Parameter::Kind::pointer) {
            unknown.push_back(&parameter);
        }
    }
    if (!unknown.empty()) {
        try {
            resolve_types(context, text, options, unknown);
        } catch (const cl::BuildError&) {
            // Types that cannot be named, such as anonymous structs, stay unchecked.
        }
    }
    return parameters;
}

} // namespace ulpbench::opencl
