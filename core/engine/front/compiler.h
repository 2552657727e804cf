// Clang, in this process: from a kernel's text to LLVM IR that is not yet optimised.
#pragma once

#include "core/engine/engine.h"
#include "core/engine/support/bodies.h"

#include <llvm/IR/Module.h>

namespace ulpbench::engine {

struct Entry {
    std::string symbol;
    std::vector<Parameter> parameters;
};

struct Unit {
    std::unique_ptr<llvm::Module> module;
    std::string log;
    std::vector<Entry> entries;
    /// OpenCL's built-ins that it calls, by symbol.
    std::map<std::string, Builtin> builtins;
    /// The symbols of CUDA's `__constant__` and `__device__` variables, by their names.
    std::map<std::string, std::string> variables;
};

/// The entry of a C++ kernel is a function that takes the addresses of the arguments, and that of
/// a Wide for the result. Inexact constants are marked as `mark_constants` says. Throws BuildError.
Unit compile_kernel(llvm::LLVMContext& context, const BuildRequest& request, const Target& target);

/// Compiles C++ that includes only headers of resources/engine.
Unit compile_support(llvm::LLVMContext& context, const std::string& text);

} // namespace ulpbench::engine
