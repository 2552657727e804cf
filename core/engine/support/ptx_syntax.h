// Parses one statement of inline PTX into instructions, with its blocks flattened and every name
// resolved. A name that another statement declares is unknown here.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ulpbench::engine::ptx {

struct Type {
    std::string_view name;
    std::string_view element; ///< In C++, after cuda/ptx.h.
    int bits;
    bool is_pair = false; ///< Of two elements, as f16x2 is.
};

/// Null for a word that names no type.
const Type* find_type(std::string_view name);

struct Operand {
    enum class Kind {
        variable, ///< A register, or an operand of the statement.
        value,    ///< Read only: a special register, a negated predicate or a float.
        integer,  ///< A constant expression.
        sink,     ///< `_`
        vector,   ///< `{a, b}`
        pair,     ///< `d|p`
        address,  ///< `[base + offset]`, with both as parts.
        label,
    };

    Kind kind = Kind::sink;
    std::string code{}; ///< In C++.
    int bits = 0;       ///< Of a variable.
    std::vector<Operand> parts{};
};

using Kind = Operand::Kind;

struct Instruction {
    std::string label; ///< In C++. A label stands alone, with no opcode.
    std::string guard; ///< In C++. Empty if the instruction always runs.
    std::string spelling;
    std::string opcode;
    std::vector<const Type*> types;
    std::vector<std::string> modifiers; ///< The other words after the opcode.
    std::vector<Operand> operands;
};

struct Program {
    std::string declarations; ///< Of its registers, in C++.
    std::vector<Instruction> instructions;
};

Program parse(std::string_view assembly, const std::vector<std::string>& operand_types);

/// Throws `unsupported`. `what` ends the sentence "it uses".
[[noreturn]] void refuse(const std::string& what);

/// Whether `list`, of words between spaces, has `word`.
bool lists(std::string_view list, std::string_view word);

} // namespace ulpbench::engine::ptx
