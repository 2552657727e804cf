// Checks a launch's arguments against the kernel's real signature, and converts its scalars.
#pragma once

#include "core/backends/device.h"

#include <functional>

namespace ulpbench {

/// What binding needs to know about the call's buffers.
struct BufferAccess {
    /// Device memory for the buffer of that index, as an image if the flag is set.
    std::function<Buffer&(std::size_t, bool)> memory;
    std::function<Array(std::size_t)> initial_bytes;
};

/// Throws `experiment`, naming the argument and the parameter.
BoundLaunch bind_launch(const Problem& problem, const Call& call, const Launch& launch,
                        const std::vector<Parameter>& parameters, const BufferAccess& buffers);

/// Binds every launch with no memory behind it, only to find mistakes.
void check_arguments(const Problem& problem, const Call& call, Program& program);

/// A parameter of a built-in type of OpenCL C or CUDA, such as "uint", "float4" or "__half".
/// For any other name the element is missing and the size is 0.
Parameter builtin_parameter(Parameter::Kind kind, const std::string& type);

template <class Value>
Value value_of(const BoundArgument& argument) {
    Value value{};
    std::ranges::copy(argument.value, reinterpret_cast<std::byte*>(&value));
    return value;
}

} // namespace ulpbench
