// The tokens of inline PTX, as LLVM holds it.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ulpbench::engine::ptx {

/// Without comments. A dotted name is one token, and the statement's operand `$3` becomes `#3`.
std::vector<std::string> tokens_of(std::string_view assembly);

/// The C++ for a token that is such a literal.
std::optional<std::string> integer_literal(const std::string& token);
std::optional<std::string> float_literal(const std::string& token);

} // namespace ulpbench::engine::ptx
