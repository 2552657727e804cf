// The scalar floating-point code that a kernel's entries lead to, as its syntax tree has it.
#pragma once

#include "core/arrays/types.h"
#include "core/source/tokens.h"

namespace ulpbench {

/// A variable, a parameter, or a function for its result, that has a scalar floating type.
struct Symbol {
    enum class Kind { variable, array, parameter, function };

    Kind kind = Kind::variable;
    ElementType width = ElementType::f32;
    std::size_t name = 0; ///< Tokens, as all positions here.
    std::size_t type = 0; ///< The names of one declaration share it.
    std::optional<std::size_t>
        semicolon; ///< Of its declaration, if that is a statement of its own.
    /// Other code counts on its type: it is an entry's parameter, or its address is taken.
    bool is_fixed = false;
    int loop_depth = 0;
    std::vector<int> parameters; ///< Of a function: the symbol of each, or -1.
};

struct Expression {
    enum class Kind {
        other, ///< Its operands are the floating expressions within it.
        literal,
        variable, ///< Also an element of an array that is a symbol.
        brackets,
        negation,
        binary, ///< + - * /
        comparison,
        choice, ///< The two branches of ?:, and then what its condition holds.
        cast,   ///< One that is written out.
        call,   ///< With an operand for each argument.
        /// `symbol` takes the value of the first operand: by "=" or "+=" and the like at `mark`,
        /// or, with the same range as that operand, as its initialiser or its returned value.
        assignment,
    };

    Kind kind = Kind::other;
    TokenRange range;
    std::size_t mark = 0;             ///< Its operator, or the name that is called.
    std::optional<ElementType> width; ///< Missing: its value is no scalar float.
    int symbol = -1;
    int loop_depth = 0;
    std::vector<int> operands;
};

struct FloatCode {
    std::vector<Symbol> symbols;
    std::vector<Expression> expressions;
    std::vector<int> roots; ///< The expressions that are part of no other.
};

} // namespace ulpbench
