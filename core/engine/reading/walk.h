// A walk through the user's functions and all of the user's that they lead to.
#pragma once

#include "core/engine/reading/code.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Expr.h>

namespace ulpbench::engine {

using Nodes = std::vector<const clang::Decl*>;

class Watcher {
public:
    Watcher(const clang::ASTContext& tree, Code& user_code) : context(tree), code(user_code) {}
    virtual ~Watcher() = default;

    /// These two return whether to go on into what the node holds.
    virtual bool declaration(const clang::Decl& /*node*/) { return true; }
    virtual bool statement(const clang::Stmt& /*node*/) { return true; }

    /// Templates are seen as they were instantiated. With `live_only`, what a constant condition or
    /// `sizeof` keeps from running is left out.
    void walk(const Nodes& roots, bool live_only);

protected:
    const clang::ASTContext& context;
    Code& code;

private:
    void visit(const clang::Decl* node);
    void visit(const clang::Stmt* node);
    void follow(const clang::Stmt& node);
    bool visit_live_branch(const clang::Stmt& node);

    std::set<const clang::Decl*> seen_;
    Nodes pending_;
    bool live_only_ = false;
};

/// Empty for a call through a pointer or of an operator.
std::string callee_name(const clang::CallExpr& call);

/// Each adds its remarks to `code`.
void find_stray_widths(const clang::ASTContext& context, const Nodes& entries, Code& code);
void find_bit_uses(const clang::ASTContext& context, const Nodes& entries, Code& code);
void find_masks_and_buffers(const clang::ASTContext& context, const Nodes& all, Code& code);

FloatCode read_float_code(const clang::ASTContext& context, const Nodes& entries, Code& code);

} // namespace ulpbench::engine
