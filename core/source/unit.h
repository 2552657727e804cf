// A kernel's source, read as its compiler will read it.
#pragma once

#include "core/source/declarations.h"
#include "core/source/flatten.h"

namespace ulpbench {

struct SourceUnit {
    Dialect dialect = Dialect::cpp;
    FlatSource written;
    std::vector<Tokens> written_entries; ///< Demangled.
    std::vector<bool> skipped; ///< For each written token: it is in a branch that is not taken.

    /// The branches that are taken, with macros expanded. System headers are not read, and macros
    /// that describe the device have typical values, so a device's compiler gets `written`.
    Tokens code;
    Declarations declarations;
    std::vector<std::string> system_headers; ///< With their brackets or quotes.
    std::set<std::string> macros;            ///< Those that the source and its defines define.
    std::vector<Tokens> entries;             ///< With macros expanded.
    std::vector<bool> used;                  ///< For each declaration: an entry leads to it.

    /// Whether the source itself defines this as a macro or at file scope.
    bool declares(const std::string& name) const;
    /// The definition of an entry; null if it was not found.
    const Declaration* definition(const Tokens& entry) const;
    /// "file:line".
    std::string place(const Token& token) const;
    Finding finding(FindingCode kind, const Token& token, const std::string& message) const;
};

/// `real` is the type that the source is read for; f128 takes the branches of f64.
SourceUnit read_unit(const KernelSource& source, ElementType real);

/// Brings all the rest up to date after `written` or `written_entries` were changed.
void reread_unit(SourceUnit& unit, ElementType real);

/// "reduce" for "blas::reduce<real, 256>".
const std::string& entry_name(const Tokens& entry);

/// An entry as a C++ expression. Parameter types, as a mangled name has them, choose an overload.
std::string entry_expression(const SourceUnit& unit, const Tokens& entry);

} // namespace ulpbench
