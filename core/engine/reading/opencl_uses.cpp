// What must change with a float's type in OpenCL C: masks of vectors, and accesses to buffers.
#include "core/engine/reading/declared_types.h"
#include "core/engine/reading/walk.h"
#include "core/source/float_names.h"

#include <clang/AST/Attr.h>
#include <clang/AST/TypeLoc.h>

namespace ulpbench::engine {
namespace {

using llvm::dyn_cast;

/// The name of the type that a declarator starts with.
clang::SourceLocation type_name_place(clang::TypeLoc written) {
    while (const clang::TypeLoc inner = written.getNextTypeLoc()) {
        written = inner;
    }
    return written.getBeginLoc();
}

class MaskWatcher : public Watcher {
public:
    using Watcher::Watcher;

    bool declaration(const clang::Decl& node) override {
        const auto* variable = dyn_cast<clang::VarDecl>(&node);
        if (variable == nullptr || variable->getInit() == nullptr ||
            variable->getTypeSourceInfo() == nullptr) {
            return true;
        }
        if (const auto number = compared(*variable->getInit())) {
            masks_.emplace(variable, *number);
            code.remark({.kind = Remark::Kind::mask_type, .number = *number},
                        type_name_place(variable->getTypeSourceInfo()->getTypeLoc()));
        }
        return true;
    }

    bool statement(const clang::Stmt& node) override {
        const auto* call = dyn_cast<clang::CallExpr>(&node);
        if (call != nullptr && call->getType()->isRealFloatingType() &&
            callee_name(*call) == "select") {
            code.remark({.kind = Remark::Kind::scalar_select}, call->getBeginLoc());
        }
        return true;
    }

private:
    std::optional<NumberType> floats(const clang::Expr& value) const {
        return value.getType()->hasFloatingRepresentation() ? number_of(value.getType(), context)
                                                            : std::nullopt;
    }

    /// The vectors of floats that a mask comes from.
    std::optional<NumberType> compared(const clang::Expr& whole) const {
        const clang::Expr* value = whole.IgnoreParenImpCasts();
        if (!value->getType()->isVectorType() || floats(*value)) {
            return std::nullopt;
        }
        if (const auto* operation = dyn_cast<clang::BinaryOperator>(value)) {
            const auto left = operation->isComparisonOp() ? floats(*operation->getLHS())
                                                          : compared(*operation->getLHS());
            return left ? left : compared(*operation->getRHS());
        }
        if (const auto* operation = dyn_cast<clang::UnaryOperator>(value)) {
            return compared(*operation->getSubExpr());
        }
        if (const auto* name = dyn_cast<clang::DeclRefExpr>(value)) {
            const auto mask = masks_.find(name->getDecl());
            return mask == masks_.end() ? std::nullopt : std::optional(mask->second);
        }
        const auto* call = dyn_cast<clang::CallExpr>(value);
        const bool is_test =
            call != nullptr && call->getNumArgs() > 0 && call->getCalleeDecl() != nullptr &&
            !code.has(call->getCalleeDecl()->getLocation()) &&
            (callee_name(*call).starts_with("is") || callee_name(*call) == "signbit");
        return is_test ? floats(*call->getArg(0)) : std::nullopt;
    }

    std::map<const clang::Decl*, NumberType> masks_;
};

class BufferWatcher : public Watcher {
public:
    using Watcher::Watcher;

    bool declaration(const clang::Decl& node) override {
        const auto* function = dyn_cast<clang::FunctionDecl>(&node);
        if (const auto* alias = dyn_cast<clang::TypedefNameDecl>(&node)) {
            add_type(alias->getTypeSourceInfo());
        } else if (const auto* declarator = dyn_cast<clang::DeclaratorDecl>(&node)) {
            add_type(declarator->getTypeSourceInfo());
        }
        if (function == nullptr) {
            return true;
        }
        // The walk sees only definitions, which must still agree with their prototypes.
        for (const clang::FunctionDecl* form : function->redecls()) {
            add_type(form->getTypeSourceInfo());
            for (const clang::ParmVarDecl* parameter : form->parameters()) {
                // One that is written as an array is a pointer too.
                if (const auto type = buffer(parameter->getType(), Remark::Kind::buffer_type)) {
                    add_name(*type, parameter->getTypeSourceInfo());
                }
            }
        }
        if (function->hasAttr<clang::OpenCLKernelAttr>()) {
            for (const clang::ParmVarDecl* parameter : function->parameters()) {
                refuse_floats_in(parameter->getType()->getPointeeOrArrayElementType(), *parameter);
            }
        }
        return true;
    }

    bool statement(const clang::Stmt& node) override {
        const auto* operation = dyn_cast<clang::BinaryOperator>(&node);
        const auto* unary = dyn_cast<clang::UnaryOperator>(&node);
        if (const auto* cast = dyn_cast<clang::ExplicitCastExpr>(&node)) {
            add_type(cast->getTypeInfoAsWritten());
        } else if (const auto* call = dyn_cast<clang::CallExpr>(&node)) {
            add_transfer(*call);
        } else if (operation != nullptr && operation->isAssignmentOp()) {
            add_store(*operation);
        } else if (unary != nullptr && unary->getOpcode() == clang::UO_AddrOf) {
            not_loaded_.insert(unary->getSubExpr()->IgnoreParens());
        } else if (auto load = element(node, Remark::Kind::buffer_load);
                   load && !not_loaded_.contains(&node)) {
            code.remark(*load, node.getSourceRange());
        }
        return true;
    }

private:
    std::optional<Remark> floats(clang::QualType type, Remark::Kind kind) const {
        const auto number = type->isArrayType() ? std::nullopt : number_of(type, context);
        if (!number || number->element != ElementType::f32) {
            return std::nullopt;
        }
        return Remark{.kind = kind, .number = *number, .is_real = is_real_name(open_name(type))};
    }

    std::optional<Remark> buffer(clang::QualType pointer, Remark::Kind kind) const {
        if (!pointer->isPointerType()) {
            return std::nullopt;
        }
        const clang::LangAS space = pointer->getPointeeType().getAddressSpace();
        return space == clang::LangAS::opencl_global || space == clang::LangAS::opencl_constant
                   ? floats(pointer->getPointeeType(), kind)
                   : std::nullopt;
    }

    /// For "p[i]" and "*p". An array of constants is no buffer.
    std::optional<Remark> element(const clang::Stmt& node, Remark::Kind kind) const {
        const auto* subscript = dyn_cast<clang::ArraySubscriptExpr>(&node);
        const auto* unary = dyn_cast<clang::UnaryOperator>(&node);
        if (subscript != nullptr) {
            return buffer(subscript->getBase()->IgnoreImpCasts()->getType(), kind);
        }
        return unary != nullptr && unary->getOpcode() == clang::UO_Deref
                   ? buffer(unary->getSubExpr()->IgnoreImpCasts()->getType(), kind)
                   : std::nullopt;
    }

    void add_type(const clang::TypeSourceInfo* written) {
        clang::TypeLoc part = written != nullptr ? written->getTypeLoc() : clang::TypeLoc();
        for (; part; part = part.getNextTypeLoc()) {
            const auto type = part.getAs<clang::PointerTypeLoc>()
                                  ? buffer(part.getType(), Remark::Kind::buffer_type)
                                  : std::nullopt;
            if (type) {
                code.remark(*type, type_name_place(part));
            }
        }
    }

    /// A typedef of the whole pointer is changed where it is declared.
    void add_name(const Remark& type, const clang::TypeSourceInfo* written) {
        if (written != nullptr && written->getType()->isArrayType()) {
            code.remark(type, type_name_place(written->getTypeLoc()));
        }
        add_type(written);
    }

    void add_store(const clang::BinaryOperator& assignment) {
        const clang::Expr* target = assignment.getLHS()->IgnoreParens();
        if (const auto* lanes = dyn_cast<clang::ExtVectorElementExpr>(target)) {
            if (auto part =
                    element(*lanes->getBase()->IgnoreParens(), Remark::Kind::buffer_refusal)) {
                part->text = "a write to part of a vector";
                code.remark(*part, target->getSourceRange());
            }
        } else if (auto store = element(*target, Remark::Kind::buffer_store)) {
            not_loaded_.insert(target);
            store->end = code.index(assignment.getEndLoc()).value_or(0) + 1;
            code.remark(*store, assignment.getLHS()->getSourceRange());
        }
    }

    void add_transfer(const clang::CallExpr& call) {
        const std::string name = callee_name(call);
        const std::string lanes(lane_suffix(name));
        if (lanes.empty() || call.getNumArgs() == 0 ||
            (name != "vload" + lanes && name != "vstore" + lanes)) {
            return;
        }
        const clang::Expr* pointer = call.getArg(call.getNumArgs() - 1)->IgnoreImpCasts();
        if (auto transfer = buffer(pointer->getType(), Remark::Kind::buffer_call)) {
            transfer->number.lanes = std::stoul(lanes);
            code.remark(*transfer, call.getBeginLoc());
        }
    }

    void refuse_floats_in(const clang::Type* type, const clang::ParmVarDecl& parameter) {
        const clang::RecordDecl* record = type->getAsRecordDecl();
        if (record == nullptr) {
            return;
        }
        for (const clang::FieldDecl* field : record->fields()) {
            const clang::QualType part = context.getBaseElementType(field->getType());
            if (auto refusal = floats(part, Remark::Kind::buffer_refusal)) {
                refusal->text = "a struct of floats";
                code.remark(*refusal, parameter.getLocation());
            }
            refuse_floats_in(part.getTypePtr(), parameter);
        }
    }

    std::set<const clang::Stmt*> not_loaded_;
};

} // namespace

void find_masks_and_buffers(const clang::ASTContext& context, const Nodes& all, Code& code) {
    MaskWatcher(context, code).walk(all, false);
    BufferWatcher(context, code).walk(all, false);
}

} // namespace ulpbench::engine
