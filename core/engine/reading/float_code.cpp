#include "core/engine/reading/walk.h"

#include <clang/AST/ExprCXX.h>
#include <clang/AST/StmtCXX.h>

namespace ulpbench::engine {
namespace {

using llvm::dyn_cast;
using llvm::isa;

std::optional<ElementType> scalar_width(clang::QualType type) {
    const auto* builtin = type.isNull() ? nullptr : type->getAs<clang::BuiltinType>();
    switch (builtin != nullptr ? builtin->getKind() : clang::BuiltinType::Void) {
    case clang::BuiltinType::Float:
        return ElementType::f32;
    case clang::BuiltinType::Double:
        return ElementType::f64;
    case clang::BuiltinType::Half:
    case clang::BuiltinType::Float16:
        return ElementType::f16;
    default:
        return std::nullopt;
    }
}

/// The walk finds the functions, and this reads their bodies.
class FloatCodeReader : public Watcher {
public:
    FloatCodeReader(const clang::ASTContext& tree, Code& user_code, const Nodes& entries)
        : Watcher(tree, user_code), entries_(entries) {}

    bool declaration(const clang::Decl& node) override {
        const auto* function = dyn_cast<clang::FunctionDecl>(&node);
        // Of a template, only the first instance.
        if (function != nullptr && function->hasBody() &&
            bodies_.insert(function->getLocation()).second) {
            function_ = function;
            read_statement(function->getBody(), nullptr);
        }
        return true;
    }

    FloatCode found;

private:
    using Kind = Expression::Kind;

    static bool is_declared_once(const clang::FunctionDecl& function) {
        return function.getPreviousDecl() == nullptr && !function.isTemplateInstantiation() &&
               !isa<clang::CXXMethodDecl>(function);
    }

    /// -1 for what is not the user's, or has no scalar floating type.
    int symbol_for(const clang::ValueDecl* node) {
        const auto* function = llvm::dyn_cast_or_null<clang::FunctionDecl>(node);
        if (function != nullptr) {
            node = function = function->getDefinition();
        }
        const auto* declared = llvm::dyn_cast_or_null<clang::DeclaratorDecl>(node);
        if (declared == nullptr || isa<clang::FieldDecl>(node)) {
            return -1;
        }
        const auto [known, is_new] = symbols_.try_emplace(node, -1);
        const clang::QualType type =
            function != nullptr ? function->getReturnType() : node->getType();
        const auto width = scalar_width(context.getBaseElementType(type));
        const auto name = code.index(node->getLocation());
        const auto type_token = code.index(declared->getTypeSpecStartLoc());
        if (!is_new || !width || !name || !type_token) {
            return known->second;
        }
        Symbol symbol{type->isArrayType() ? Symbol::Kind::array : Symbol::Kind::variable, *width,
                      *name, *type_token};
        symbol.loop_depth = loop_depth_;
        if (function != nullptr) {
            symbol.kind = Symbol::Kind::function;
            symbol.is_fixed = !is_declared_once(*function);
            for (const clang::ParmVarDecl* parameter : function->parameters()) {
                symbol.parameters.push_back(symbol_for(parameter));
            }
        } else if (isa<clang::ParmVarDecl>(node)) {
            const auto* owner = dyn_cast<clang::FunctionDecl>(node->getDeclContext());
            symbol.kind = Symbol::Kind::parameter;
            symbol.is_fixed = owner == nullptr || contains(entries_, owner) ||
                              !is_declared_once(*owner) || !scalar_width(owner->getReturnType());
        } else {
            const auto* variable = dyn_cast<clang::VarDecl>(node);
            symbol.is_fixed = variable == nullptr || !variable->isLocalVarDecl() ||
                              variable->hasExternalStorage();
        }
        found.symbols.push_back(std::move(symbol));
        return known->second = static_cast<int>(found.symbols.size() - 1);
    }

    void add_root(int expression) {
        if (expression >= 0) {
            found.roots.push_back(expression);
        }
    }

    void read_value(int symbol, const clang::Expr* value) {
        const int operand = read(value);
        if (operand < 0 || symbol < 0 || found.symbols[symbol].kind == Symbol::Kind::array) {
            return add_root(operand);
        }
        const TokenRange range = found.expressions[operand].range;
        add_root(add({Kind::assignment,
                      range,
                      range.first,
                      found.symbols[symbol].width,
                      symbol,
                      loop_depth_,
                      {operand}}));
    }

    void read_declarations(const clang::DeclStmt& statement, const clang::Stmt* parent) {
        std::vector<int> declared;
        for (const clang::Decl* one : statement.decls()) {
            if (const auto* variable = dyn_cast<clang::VarDecl>(one)) {
                declared.push_back(symbol_for(variable));
                read_value(declared.back(), variable->getInit());
            }
        }
        for (const int symbol : declared) {
            if (symbol >= 0) {
                // In "float x, *p" the type of `p` would change too.
                found.symbols[symbol].is_fixed |= contains(declared, -1);
                if (llvm::isa_and_nonnull<clang::CompoundStmt>(parent)) {
                    found.symbols[symbol].semicolon = code.index(statement.getEndLoc());
                }
            }
        }
    }

    void read_statement(const clang::Stmt* node, const clang::Stmt* parent) {
        if (node == nullptr) {
            return;
        }
        if (const auto* expression = dyn_cast<clang::Expr>(node)) {
            add_root(read(expression));
        } else if (const auto* declared = dyn_cast<clang::DeclStmt>(node)) {
            read_declarations(*declared, parent);
        } else if (const auto* result = dyn_cast<clang::ReturnStmt>(node)) {
            read_value(symbol_for(function_), result->getRetValue());
        } else {
            const int loops =
                isa<clang::ForStmt, clang::WhileStmt, clang::DoStmt, clang::CXXForRangeStmt>(node);
            loop_depth_ += loops;
            for (const clang::Stmt* child : node->children()) {
                read_statement(child, node);
            }
            loop_depth_ -= loops;
        }
    }

    int add(Expression expression) {
        found.expressions.push_back(std::move(expression));
        return static_cast<int>(found.expressions.size() - 1);
    }

    /// The symbol of "x" or "x[i][j]". The subscripts become operands.
    int named_symbol(const clang::Expr* node, std::vector<int>& operands) {
        node = node->IgnoreParenImpCasts();
        if (const auto* element = dyn_cast<clang::ArraySubscriptExpr>(node)) {
            const int symbol = named_symbol(element->getBase(), operands);
            if (symbol >= 0) {
                operands.push_back(read(element->getIdx()));
            }
            return symbol;
        }
        const auto* name = dyn_cast<clang::DeclRefExpr>(node);
        return name != nullptr && isa<clang::VarDecl>(name->getDecl()) ? symbol_for(name->getDecl())
                                                                       : -1;
    }

    void describe_operator(const clang::BinaryOperator& node, Expression& expression) {
        expression.mark = code.index(node.getOperatorLoc()).value_or(expression.range.first);
        if (node.isAssignmentOp() && expression.width) {
            std::vector<int> subscripts;
            expression.kind = Kind::assignment;
            expression.symbol = named_symbol(node.getLHS(), subscripts);
            expression.operands = {read(node.getRHS())};
            return;
        }
        expression.operands = {read(node.getLHS()), read(node.getRHS())};
        if (expression.width && (node.isAdditiveOp() || node.isMultiplicativeOp())) {
            expression.kind = Kind::binary;
        } else if (node.isComparisonOp() && scalar_width(node.getLHS()->getType())) {
            expression.kind = Kind::comparison;
        }
    }

    void describe_call(const clang::CallExpr& call, Expression& expression) {
        expression.kind = Kind::call;
        const auto* name = dyn_cast<clang::DeclRefExpr>(call.getCallee()->IgnoreImpCasts());
        expression.mark = code.index(name->getLocation()).value_or(expression.range.first);
        expression.symbol = symbol_for(call.getDirectCallee());
        for (const clang::Expr* argument : call.arguments()) {
            if (!isa<clang::CXXDefaultArgExpr>(argument)) {
                expression.operands.push_back(read(argument));
                const clang::FunctionDecl* callee = call.getDirectCallee();
                const std::size_t at = expression.operands.size() - 1;
                if (at < callee->getNumParams() && argument->isLValue() &&
                    !argument->getType().isConstQualified()) {
                    fix(argument);
                }
            }
        }
    }

    void fix(const clang::Expr* node) {
        std::vector<int> subscripts;
        if (const int symbol = named_symbol(node, subscripts); symbol >= 0) {
            found.symbols[symbol].is_fixed = true;
        }
    }

    void describe(const clang::Expr& node, Expression& expression) {
        const auto* unary = dyn_cast<clang::UnaryOperator>(&node);
        const auto* call = dyn_cast<clang::CallExpr>(&node);
        const auto* choice = dyn_cast<clang::ConditionalOperator>(&node);
        if (const auto* binary = dyn_cast<clang::BinaryOperator>(&node)) {
            describe_operator(*binary, expression);
        } else if (call != nullptr && call->getStmtClass() == clang::Stmt::CallExprClass &&
                   !callee_name(*call).empty() &&
                   isa<clang::DeclRefExpr>(call->getCallee()->IgnoreImpCasts())) {
            describe_call(*call, expression);
        } else if (isa<clang::FloatingLiteral, clang::IntegerLiteral>(node)) {
            expression.kind = Kind::literal;
        } else if (choice != nullptr && expression.width) {
            expression.kind = Kind::choice;
            expression.operands = {read(choice->getTrueExpr()), read(choice->getFalseExpr()),
                                   read(choice->getCond())};
        } else if (const int symbol = !isa<clang::ParenExpr>(node) && expression.width
                                          ? named_symbol(&node, expression.operands)
                                          : -1;
                   symbol >= 0) {
            expression.symbol = symbol;
            expression.kind = Kind::variable;
        } else if (!isa<clang::LambdaExpr, clang::UnaryExprOrTypeTraitExpr>(node)) {
            if (!expression.width && !isa<clang::ParenExpr>(node)) {
                // What is left of a name here is its address, or an array as a pointer.
                fix(unary != nullptr && unary->getOpcode() == clang::UO_AddrOf ? unary->getSubExpr()
                                                                               : &node);
            }
            expression.kind = !expression.width                    ? Kind::other
                              : isa<clang::ParenExpr>(node)        ? Kind::brackets
                              : isa<clang::ExplicitCastExpr>(node) ? Kind::cast
                              : unary != nullptr && unary->getOpcode() == clang::UO_Minus
                                  ? Kind::negation
                                  : Kind::other;
            for (const clang::Stmt* child : node.children()) {
                expression.operands.push_back(read(llvm::dyn_cast_or_null<clang::Expr>(child)));
            }
        }
    }

    /// -1 for what is not in the user's text.
    int read(const clang::Expr* node) {
        node = node != nullptr ? node->IgnoreImplicit() : nullptr;
        const auto first = node != nullptr ? code.index(node->getBeginLoc()) : std::nullopt;
        const auto last = node != nullptr ? code.index(node->getEndLoc()) : std::nullopt;
        if (!first || !last || node->getType().isNull()) {
            return -1;
        }
        Expression expression{.range = {*first, *last + 1},
                              .mark = *first,
                              .width = scalar_width(node->getType()),
                              .loop_depth = loop_depth_};
        // A system's macro, such as M_PI, is one token whatever it stands for.
        if (*first != *last || isa<clang::DeclRefExpr>(node) ||
            code.tokens[*first].kind == Token::Kind::number) {
            describe(*node, expression);
        }
        if (std::erase(expression.operands, -1) > 0 && expression.kind != Kind::variable) {
            expression.kind = Kind::other;
        }
        return add(std::move(expression));
    }

    const Nodes& entries_;
    std::map<const clang::Decl*, int> symbols_;
    std::set<clang::SourceLocation> bodies_;
    const clang::FunctionDecl* function_ = nullptr;
    int loop_depth_ = 0;
};

} // namespace

FloatCode read_float_code(const clang::ASTContext& context, const Nodes& entries, Code& code) {
    FloatCodeReader reader(context, code, entries);
    reader.walk(entries, false);
    return std::move(reader.found);
}

} // namespace ulpbench::engine
