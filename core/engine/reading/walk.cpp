#include "core/engine/reading/walk.h"

#include <clang/AST/ExprCXX.h>

namespace ulpbench::engine {

using llvm::dyn_cast;

void Watcher::walk(const Nodes& roots, bool live_only) {
    live_only_ = live_only;
    pending_ = roots;
    while (!pending_.empty()) {
        const clang::Decl* node = pending_.back();
        pending_.pop_back();
        visit(node);
    }
}

void Watcher::visit(const clang::Decl* node) {
    const auto* function = llvm::dyn_cast_or_null<clang::FunctionDecl>(node);
    if (function != nullptr && function->getDefinition() != nullptr) {
        node = function = function->getDefinition();
    }
    if (node == nullptr || !code.has(node->getLocation()) || !seen_.insert(node).second ||
        !declaration(*node)) {
        return;
    }
    if (const auto* variable = dyn_cast<clang::VarDecl>(node)) {
        visit(variable->getAnyInitializer());
    } else if (const auto* field = dyn_cast<clang::FieldDecl>(node)) {
        visit(field->getInClassInitializer());
    } else if (function != nullptr) {
        for (const clang::ParmVarDecl* parameter : function->parameters()) {
            visit(parameter);
        }
        if (const auto* constructor = dyn_cast<clang::CXXConstructorDecl>(function)) {
            for (const clang::CXXCtorInitializer* initialiser : constructor->inits()) {
                visit(initialiser->getInit());
            }
        }
        visit(function->getBody());
    }
}

void Watcher::follow(const clang::Stmt& node) {
    if (const auto* name = dyn_cast<clang::DeclRefExpr>(&node)) {
        pending_.push_back(name->getDecl());
    } else if (const auto* member = dyn_cast<clang::MemberExpr>(&node)) {
        pending_.push_back(member->getMemberDecl());
    } else if (const auto* made = dyn_cast<clang::CXXConstructExpr>(&node)) {
        pending_.push_back(made->getConstructor());
        // A library may call it, and the bodies of libraries are not read.
        for (const clang::CXXMethodDecl* method : made->getConstructor()->getParent()->methods()) {
            if (method->getOverloadedOperator() == clang::OO_Call) {
                pending_.push_back(method);
            }
        }
    }
}

bool Watcher::visit_live_branch(const clang::Stmt& node) {
    const auto* branch = dyn_cast<clang::IfStmt>(&node);
    const auto* choice = dyn_cast<clang::ConditionalOperator>(&node);
    const clang::Expr* condition = branch != nullptr   ? branch->getCond()
                                   : choice != nullptr ? choice->getCond()
                                                       : nullptr;
    bool holds = false;
    if (condition == nullptr || condition->isValueDependent() ||
        !condition->getType()->isScalarType() ||
        !condition->EvaluateAsBooleanCondition(holds, context)) {
        return false;
    }
    if (branch != nullptr) {
        visit(holds ? branch->getThen() : branch->getElse());
    } else {
        visit(holds ? choice->getTrueExpr() : choice->getFalseExpr());
    }
    return true;
}

void Watcher::visit(const clang::Stmt* node) {
    const auto* expression = llvm::dyn_cast_or_null<clang::Expr>(node);
    if (node == nullptr || (expression != nullptr && expression->getType().isNull())) {
        return;
    }
    if (live_only_ &&
        (llvm::isa<clang::UnaryExprOrTypeTraitExpr>(node) || visit_live_branch(*node))) {
        return;
    }
    if (const auto* declared = dyn_cast<clang::DeclStmt>(node)) {
        for (const clang::Decl* one : declared->decls()) {
            visit(one);
        }
    } else if (statement(*node)) {
        follow(*node);
        for (const clang::Stmt* child : node->children()) {
            visit(child);
        }
    }
}

std::string callee_name(const clang::CallExpr& call) {
    const clang::FunctionDecl* callee = call.getDirectCallee();
    return callee != nullptr && callee->getIdentifier() != nullptr ? callee->getName().str() : "";
}

} // namespace ulpbench::engine
