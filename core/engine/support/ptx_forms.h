// The table of PTX instructions that are one C++ expression over cuda/ptx.h.
#pragma once

#include <span>
#include <string_view>

namespace ulpbench::engine::ptx {

/// Lists are of words between spaces.
struct Form {
    /// Each is an opcode, with the modifiers that it must have, in any order.
    std::string_view names;
    /// A list for each type that the instruction names, with `/` between them. A word may stand
    /// for a family of types: see `in_family`.
    std::string_view types;
    /// The other modifiers that it may have, which are in ptx_registers.h.
    std::string_view modes;
    /// A letter for the destination, or `_`, then `=` and a letter for each source:
    ///   T S  the first type, the second      W  twice as wide as the first
    ///   f    the first type, to which .ftz, .sat and .relu apply
    ///   h u l i  u16, u32, u64, s32          p  a predicate    x  whatever the operand is
    ///   V    a vector of the first type      R  a vector of b32
    ///   a    an address in the instruction's space; s g  in shared memory, in global memory
    ///   F    `d|p`, from a `Flagged`
    /// With a type like f16x2, the expression is used for each half.
    std::string_view operands;
    /// `$1`... are the sources, `$T` the first type, `$M` the modes and `$N` the vector's length.
    std::string_view expression;
};

/// The first that fits an instruction is the one.
std::span<const Form> forms();

/// Whether `type` is in a list of types and families.
bool in_family(std::string_view list, std::string_view type);

/// Hints for caches, and orderings that hold anyway where one work-item runs at a time.
bool changes_nothing(std::string_view modifier);

} // namespace ulpbench::engine::ptx
