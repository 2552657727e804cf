// The C++ that reads and writes an operand of a PTX instruction as a given type. These throw
// `Misfit` for an operand that cannot be used so.
#pragma once

#include "core/engine/support/ptx_syntax.h"

#include <exception>

namespace ulpbench::engine::ptx {

struct Misfit : std::exception {};

void require(bool fits);

/// `name` must name one.
const Type& type_named(std::string_view name);

/// Of a type that is a pair, it reads one `half`.
std::string read(const Operand& operand, const Type& type, int half = 0);

/// A statement. `value` is an expression of `bits` bits.
std::string write(const Operand& operand, int bits, const std::string& value);

/// A vector's parts, or the operand itself.
std::vector<Operand> lanes_of(const Operand& operand);

/// The length of the `Registers` that hold a vector, where a pair counts as two.
std::size_t element_count(const Operand& vector, const Type& type);

std::string read_vector(const Operand& vector, const Type& type);
std::string write_vector(const Operand& vector, const Type& type, const std::string& value);

std::string read_address(const Operand& operand, bool is_shared);

/// `mode::rn | mode::ftz`, of the instruction's modifiers that are in the list `allowed`.
std::string modes_of(const Instruction& instruction, std::string_view allowed);

bool has_modifier(const Instruction& instruction, std::string_view modifier);

} // namespace ulpbench::engine::ptx
