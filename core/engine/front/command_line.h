// How Clang is made to read a kernel as the device's compiler does.
#pragma once

#include "core/engine/engine.h"

namespace ulpbench::engine {

/// The variable that holds the address of entry N is this and then N.
constexpr std::string_view entry_variable = "ulpbench_entry_";
/// Likewise the function that calls a C++ entry.
constexpr std::string_view entry_caller = "ulpbench_call_";

struct Compilation {
    std::vector<std::string> arguments; ///< For Clang's driver, without the file.
    std::string text;
    std::string second_try; ///< A further argument, for a source that fails without it.
};

Compilation kernel_compilation(const BuildRequest& request, const Target& target);
Compilation support_compilation(const std::string& text);

} // namespace ulpbench::engine
