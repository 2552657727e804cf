// The declarations of the user's text, from Clang's syntax tree.
#pragma once

#include "core/engine/reading/code.h"

#include <clang/AST/Decl.h>

namespace ulpbench::engine {

struct Outline {
    Declarations declarations;
    std::vector<const clang::Decl*> nodes; ///< Those at file scope, without their template heads.
};

Outline outline_of(const clang::ASTContext& context, const Code& code);

} // namespace ulpbench::engine
