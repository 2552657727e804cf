// The C preprocessor's macros and conditions.
#pragma once

#include "core/source/tokens.h"

#include <map>

namespace ulpbench {

class Macros {
public:
    /// `definition` is what follows "#define".
    void define(const Tokens& definition);
    void undefine(const std::string& name) { macros_.erase(name); }
    bool is_defined(const std::string& name) const { return macros_.contains(name); }

    /// Throws `experiment` for macros that multiply or nest beyond reason.
    Tokens expand(const Tokens& tokens);

    /// Evaluates what follows "#if". A malformed condition is false: the compiler reports it.
    bool holds(const Tokens& condition);

private:
    struct Macro {
        bool takes_arguments = false;
        bool variadic = false;
        std::vector<std::string> parameters;
        Tokens body;
        bool expanding = false;
    };

    bool take_arguments(Tokens& pending, const Macro& macro, std::vector<Tokens>& arguments);
    Tokens substitute(const Macro& macro, const std::vector<Tokens>& arguments, const Token& call);
    bool leave_macro(const Token& token);

    std::map<std::string, Macro> macros_;
    std::size_t produced_ = 0;
    int depth_ = 0;
};

} // namespace ulpbench
