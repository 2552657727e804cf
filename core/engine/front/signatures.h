// What the syntax tree knows of functions, and the IR does not.
#pragma once

#include "core/backends/device.h"
#include "core/engine/support/bodies.h"

namespace clang {
class ASTContext;
class FunctionDecl;
class QualType;
} // namespace clang

namespace ulpbench::engine {

/// A vector, an array or a complex number has the type of its parts.
std::optional<ElementType> element_of(clang::QualType type, const clang::ASTContext& context);

std::vector<Parameter> parameters_of(const clang::FunctionDecl& function);

/// An OpenCL built-in in the terms of C++. Nothing if one of its types has no counterpart.
std::optional<Builtin> as_builtin(const clang::FunctionDecl& function);

} // namespace ulpbench::engine
