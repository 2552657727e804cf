// Sets Clang up for one text, for whatever action is then run on it.
#pragma once

#include <clang/Frontend/CompilerInstance.h>

namespace ulpbench::engine {

/// `text` stands in for `file`. Returns null if the arguments are refused; with `is_lenient`, only
/// if nothing can be made of them. `listener` must outlive the result.
std::unique_ptr<clang::CompilerInstance> set_up_clang(const std::vector<std::string>& arguments,
                                                      const char* file, const std::string& text,
                                                      clang::DiagnosticConsumer& listener,
                                                      bool is_lenient = false);

} // namespace ulpbench::engine
