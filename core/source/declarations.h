// The outline of a source: where each function, type and variable begins and ends.
#pragma once

#include "core/source/tokens.h"

#include <set>

namespace ulpbench {

struct Declaration {
    enum class Kind { function, record, alias, variable, other };

    Kind kind = Kind::other;
    std::string scope;              ///< "blas::", with "{}::" for an unnamed namespace.
    std::vector<std::string> names; ///< All that it declares. An operator's name is "operator".
    TokenRange whole;
    TokenRange head;                ///< All before the body.
    TokenRange template_parameters; ///< These three are without their brackets.
    TokenRange parameters;
    TokenRange body;
    bool has_body = false;
    bool is_template = false; ///< Specialisations and explicit instances too.
    std::vector<Declaration> members;

    const std::string& name() const;
};

using Declarations = std::vector<Declaration>;

/// Reads preprocessed code, and stops early where its brackets do not balance.
Declarations outline(const Tokens& code);

/// The positions of the names that a declaration of variables, parameters or typedefs introduces.
std::vector<std::size_t> declarators(const Tokens& code, TokenRange range);

/// For each declaration, whether `words` lead to it, directly or through others. Those that are
/// `excluded` lead nowhere.
std::vector<bool> reachable(const Tokens& code, const Declarations& declarations,
                            std::set<std::string> words, const std::vector<bool>& excluded = {});

} // namespace ulpbench
