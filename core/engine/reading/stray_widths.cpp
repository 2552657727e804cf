// Arithmetic that is done in f32 or f64 whatever the kernel's own type is.
#include "core/engine/reading/declared_types.h"
#include "core/engine/reading/walk.h"
#include "core/source/float_names.h"

#include <clang/AST/ExprCXX.h>
#include <fmt/format.h>

namespace ulpbench::engine {
namespace {

using llvm::dyn_cast;

/// Images hold f32, and are addressed with it.
bool reads_image(const clang::Stmt* node) {
    const auto* name = llvm::dyn_cast_or_null<clang::DeclRefExpr>(node);
    if (name != nullptr) {
        return name->getType()->isImageType();
    }
    return node != nullptr && std::ranges::any_of(node->children(), reads_image);
}

bool is_double(clang::QualType type) {
    return type->isSpecificBuiltinType(clang::BuiltinType::Double);
}

class WidthWatcher : public Watcher {
public:
    using Watcher::Watcher;

protected:
    std::optional<double> constant(const clang::Expr& value) const {
        llvm::APFloat result(0.0);
        if (value.isValueDependent() || !value.EvaluateAsFloat(result, context)) {
            return std::nullopt;
        }
        bool is_inexact = false;
        result.convert(llvm::APFloat::IEEEdouble(), llvm::APFloat::rmNearestTiesToEven,
                       &is_inexact);
        return result.convertToDouble();
    }

    /// As the user wrote it, if f32 cannot hold it. Limits such as FLT_MAX are what they are.
    std::optional<std::string> inexact_spelling(const clang::FloatingLiteral& literal) const {
        const Token& token = at(code.tokens, code.index(literal.getLocation()).value_or(SIZE_MAX));
        const auto written = float_literal(token);
        if (written ? !written->is_exact_in_f32() : token.text.starts_with("M_")) {
            return token.text;
        }
        return std::nullopt;
    }
};

class F32Watcher : public WidthWatcher {
public:
    using WidthWatcher::WidthWatcher;

    bool declaration(const clang::Decl& node) override {
        if (!llvm::isa<clang::VarDecl, clang::FieldDecl>(node)) {
            return true;
        }
        const auto* variable = dyn_cast<clang::VarDecl>(&node);
        const clang::Expr* value = variable != nullptr ? variable->getInit() : nullptr;
        const clang::QualType type = llvm::cast<clang::ValueDecl>(node).getType();
        const bool is_exact =
            value != nullptr && type.isConstant(context) && constant(*value) && !narrows(*value);
        // Pointers are to data that is meant to be f32.
        if (!node.isImplicit() && is_f32(type) && !is_exact && !reads_image(value)) {
            add_holder(type, node.getLocation());
        }
        return true;
    }

    bool statement(const clang::Stmt& node) override {
        const auto* value = dyn_cast<clang::Expr>(&node);
        const auto* call = dyn_cast<clang::CallExpr>(&node);
        if (call != nullptr && callee_name(*call).find("_image") != std::string::npos) {
            return false;
        }
        if (value == nullptr || !is_f32(value->getType())) {
            return true;
        }
        if (const auto* literal = dyn_cast<clang::FloatingLiteral>(value)) {
            if (const auto text = inexact_spelling(*literal)) {
                add(*text + " is rounded to f32", literal->getLocation());
            }
        } else if (call != nullptr && computes(*call)) {
            add(callee_name(*call) + " computes in f32", call->getBeginLoc());
        } else if (llvm::isa<clang::ExplicitCastExpr>(value) && !is_whole(*value) &&
                   !reads_image(value)) {
            add_holder(value->getType(), value->getBeginLoc());
        } else if (const auto* operation = dyn_cast<clang::BinaryOperator>(value);
                   operation != nullptr && rounds(*operation) && !reads_image(value)) {
            add(fmt::format("this '{}' computes in f32", operation->getOpcodeStr().str()),
                operation->getOperatorLoc());
        }
        return true;
    }

private:
    bool is_f32(clang::QualType type) const {
        const auto number = number_of(type, context);
        return number && number->element == ElementType::f32;
    }

    bool is_whole(const clang::Expr& value) const {
        const auto known = constant(value);
        return known && std::abs(*known) < 0x1p24 && *known == std::trunc(*known);
    }

    bool narrows(const clang::Expr& value) const {
        const auto* cast = dyn_cast<clang::ImplicitCastExpr>(&value);
        return cast != nullptr && cast->getCastKind() == clang::CK_FloatingCast &&
               constant(*cast->getSubExpr()) != constant(value);
    }

    /// The user's own functions are looked into, and loads only move data.
    bool computes(const clang::CallExpr& call) const {
        const std::string name = callee_name(call);
        return !name.empty() && !code.has(call.getDirectCallee()->getLocation()) &&
               !reads_image(&call) &&
               std::any_of(call.arg_begin(), call.arg_end(), [](const clang::Expr* argument) {
                   return argument->getType()->hasFloatingRepresentation();
               });
    }

    bool rounds(const clang::BinaryOperator& operation) const {
        if (!operation.isAdditiveOp() && !operation.isMultiplicativeOp()) {
            return false;
        }
        const auto left = constant(*operation.getLHS());
        const auto right = constant(*operation.getRHS());
        if (!left || !right) {
            return true;
        }
        const auto code_of = operation.getOpcode();
        return constant(operation) != (code_of == clang::BO_Add   ? *left + *right
                                       : code_of == clang::BO_Sub ? *left - *right
                                       : code_of == clang::BO_Mul ? *left * *right
                                                                  : *left / *right);
    }

    void add_holder(clang::QualType type, clang::SourceLocation place) {
        const clang::QualType plain(context.getBaseElementType(type).getTypePtr(), 0);
        add(fmt::format("a {} holds only f32", plain.getAsString(context.getPrintingPolicy())),
            place);
    }

    void add(std::string text, clang::SourceLocation place) {
        code.remark({.kind = Remark::Kind::f32_use, .text = std::move(text)}, place);
    }
};

/// Finds a double constant that meets a narrower variable before anything narrows it.
class F64Watcher : public WidthWatcher {
public:
    using WidthWatcher::WidthWatcher;

    /// What sets a double is in f64 on purpose.
    bool declaration(const clang::Decl& node) override {
        const auto* variable = dyn_cast<clang::VarDecl>(&node);
        if (variable != nullptr && variable->getInit() != nullptr &&
            is_double(variable->getType())) {
            Operands ignored;
            gather(*variable->getInit(), ignored);
        }
        return true;
    }

    bool statement(const clang::Stmt& node) override {
        const auto* operation = dyn_cast<clang::BinaryOperator>(&node);
        if (operation == nullptr || gathered_.contains(operation) || !is_in_f64(*operation)) {
            return true;
        }
        Operands operands;
        gather(*operation, operands);
        if (operands.literal != nullptr && operands.has_narrow && !operands.has_double) {
            code.remark({.kind = Remark::Kind::f64_use,
                         .text = *inexact_spelling(*operands.literal) +
                                 " is a double, so its expression is computed in f64"},
                        operands.literal->getLocation());
        }
        return true;
    }

private:
    struct Operands {
        const clang::FloatingLiteral* literal = nullptr;
        bool has_narrow = false;
        bool has_double = false; ///< A variable or a cast asks for it.
    };

    static bool is_in_f64(const clang::BinaryOperator& operation) {
        return !operation.isCommaOp() && is_double(operation.getRHS()->getType());
    }

    void gather(const clang::Expr& whole, Operands& operands) {
        const clang::Expr* value = whole.IgnoreParenImpCasts();
        const auto* operation = dyn_cast<clang::BinaryOperator>(value);
        const auto* sign = dyn_cast<clang::UnaryOperator>(value);
        const auto* literal = dyn_cast<clang::FloatingLiteral>(value);
        if (operation != nullptr && is_in_f64(*operation)) {
            gathered_.insert(operation);
            gather(*operation->getLHS(), operands);
            gather(*operation->getRHS(), operands);
        } else if (sign != nullptr && sign->isArithmeticOp()) {
            gather(*sign->getSubExpr(), operands);
        } else if (!is_double(value->getType())) {
            operands.has_narrow |= !value->isValueDependent() && !value->isEvaluatable(context);
        } else if (literal == nullptr) {
            operands.has_double |= !llvm::isa<clang::CallExpr>(value);
        } else if (operands.literal == nullptr && inexact_spelling(*literal)) {
            operands.literal = literal;
        }
    }

    std::set<const clang::BinaryOperator*> gathered_;
};

} // namespace

void find_stray_widths(const clang::ASTContext& context, const Nodes& entries, Code& code) {
    F32Watcher(context, code).walk(entries, true);
    F64Watcher(context, code).walk(entries, true);
}

} // namespace ulpbench::engine
