// The built-ins that a kernel calls are written out as C++, for just the types that it uses, and
// compiled for the host beside it. These functions give each one's statements, which call the
// templates of resources/engine.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ulpbench::engine {

/// A function with no definition. Its body sees the parameters as `a0`, `a1`... and the result's
/// type as `R`. Types are C++: `_Float16`, `signed char`, `unsigned long`, `const float*`,
/// `ulpbench::Vector<float, 4>`. Pointers have no address space, `volatile` or `_Atomic`.
struct Builtin {
    std::string name;
    std::string result;
    std::vector<std::string> parameters;
};

/// `name` is as the source has it: "convert_int4_sat". An enum is an `int`, `sampler_t` is
/// `ulpbench::opencl::Sampler*`, `event_t` is `ulpbench::opencl::Event*`, and `image2d_array_t` is
/// `ulpbench::opencl::image2d_array*` whatever its access. The body needs "opencl/builtins.h".
std::optional<std::string> opencl_body(const Builtin& builtin);

/// `name` is LLVM's: "llvm.x86.avx.hadd.ps.256". Integers are signed. The body needs "cpp/x86.h".
std::optional<std::string> x86_body(const Builtin& builtin);

/// Inline PTX as LLVM holds it, with `$0`, `$1`... for its operands. The body sees those as the
/// variables `r0`, `r1`..., whose types are `operands`: `unsigned short`, `unsigned`,
/// `unsigned long`, `float`, `double` or `char*`. An immediate operand is `constexpr`. The body
/// needs "cuda/ptx.h", and does not `return`. Throws `unsupported`, naming what it does not know.
std::string ptx_body(std::string_view assembly, const std::vector<std::string>& operands);

} // namespace ulpbench::engine
