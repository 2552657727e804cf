// Code whose meaning depends on how many bits a float has, so that no other width will do.
#include "core/engine/reading/declared_types.h"
#include "core/engine/reading/walk.h"

#include <clang/AST/Attr.h>
#include <clang/AST/ExprCXX.h>
#include <fmt/format.h>

namespace ulpbench::engine {
namespace {

using llvm::dyn_cast;

/// One block of shared memory is often carved into arrays of several types.
bool is_in_shared_memory(const clang::Stmt* node) {
    if (const auto* name = llvm::dyn_cast_or_null<clang::DeclRefExpr>(node)) {
        return name->getDecl()->hasAttr<clang::CUDASharedAttr>();
    }
    return node != nullptr && std::ranges::any_of(node->children(), is_in_shared_memory);
}

class BitWatcher : public Watcher {
public:
    using Watcher::Watcher;

    bool declaration(const clang::Decl& node) override {
        if (const auto* field = dyn_cast<clang::FieldDecl>(&node)) {
            check_union(field->getParent());
        } else if (const auto* variable = dyn_cast<clang::VarDecl>(&node)) {
            const clang::RecordDecl* record =
                context.getBaseElementType(variable->getType())->getAsRecordDecl();
            check_union(record);
            if (record != nullptr && record->getQualifiedNameAsString().starts_with("nvcuda::")) {
                add("tensor-core calls exist only at fixed widths", node.getLocation());
            }
        }
        return true;
    }

    bool statement(const clang::Stmt& node) override {
        if (const auto* assembly = dyn_cast<clang::GCCAsmStmt>(&node)) {
            if (assembly->getAsmString()->getLength() > 0 &&
                assembly->getNumInputs() + assembly->getNumOutputs() > 0) {
                add(fmt::format("inline {} fixes the width of its operands",
                                context.getLangOpts().CUDA ? "PTX" : "assembly"),
                    node.getBeginLoc());
            }
        } else if (const auto* call = dyn_cast<clang::CallExpr>(&node)) {
            check_call(*call);
        } else if (const auto* as_type = dyn_cast<clang::AsTypeExpr>(&node)) {
            if (is_float(as_type->getSrcExpr()->getType()) && is_integer(as_type->getType())) {
                add_reader("as_" + as_type->getType().getAsString(), node);
            }
        } else if (const auto* cast = dyn_cast<clang::ExplicitCastExpr>(&node)) {
            check_cast(*cast);
        }
        return true;
    }

private:
    bool is_float(clang::QualType type) const {
        const auto number = number_of(type, context);
        return number && is_floating(number->element);
    }

    bool is_integer(clang::QualType type) const {
        const auto number = number_of(type, context);
        return number && !is_floating(number->element);
    }

    bool are_mixed(clang::QualType one, clang::QualType other) const {
        return (is_float(one) && is_integer(other)) || (is_integer(one) && is_float(other));
    }

    /// The type of `x` in "&x"; null for anything else.
    static clang::QualType addressed(const clang::Expr& value) {
        const auto* address = dyn_cast<clang::UnaryOperator>(value.IgnoreParenCasts());
        return address != nullptr && address->getOpcode() == clang::UO_AddrOf
                   ? address->getSubExpr()->getType()
                   : clang::QualType();
    }

    void check_union(const clang::RecordDecl* record) {
        if (record == nullptr || !record->isUnion()) {
            return;
        }
        const auto has = [&](auto test) {
            return std::any_of(record->field_begin(), record->field_end(),
                               [&](const auto* field) { return (this->*test)(field->getType()); });
        };
        if (has(&BitWatcher::is_float) && has(&BitWatcher::is_integer)) {
            add("this union reads the bits of a float as another type", record->getBeginLoc());
        }
    }

    void check_call(const clang::CallExpr& call) {
        const std::string name = callee_name(call);
        const bool is_simd = name.starts_with("_mm") || name.starts_with("__builtin_ia32") ||
                             name.starts_with("__builtin_neon") ||
                             (name.starts_with('v') && name.find("q_") != std::string::npos &&
                              (name.ends_with("_f32") || name.ends_with("_f64")));
        const auto takes_floats = [&] {
            return std::any_of(call.arg_begin(), call.arg_end(),
                               [&](const clang::Expr* one) { return is_float(one->getType()); });
        };
        if (is_simd && (is_float(call.getType()) || takes_floats())) {
            add(fmt::format("'{}' works on registers of one fixed type", name), call.getBeginLoc());
        } else if (name.starts_with("__hmma")) {
            add("tensor-core calls exist only at fixed widths", call.getBeginLoc());
        } else if (in_list(name,
                           "__float_as_int __float_as_uint __double_as_longlong "
                           "__double2hiint __double2loint __half_as_short __half_as_ushort")) {
            add_reader(name, call);
        } else if (name == "bit_cast" && call.getNumArgs() == 1) {
            if (are_mixed(call.getType(), call.getArg(0)->getType())) {
                add_reader(name, call);
            }
        } else if (in_list(name, "memcpy __builtin_memcpy") && call.getNumArgs() == 3) {
            const clang::QualType target = addressed(*call.getArg(0));
            const clang::QualType origin = addressed(*call.getArg(1));
            if (!target.isNull() && !origin.isNull() && are_mixed(target, origin)) {
                add_reader(name, call);
            }
        }
    }

    void check_cast(const clang::ExplicitCastExpr& cast) {
        const clang::Expr& operand = *cast.getSubExprAsWritten();
        clang::QualType to = cast.getType();
        clang::QualType from = operand.getType();
        const bool is_reference = cast.getCastKind() == clang::CK_LValueBitCast;
        if (llvm::isa<clang::BuiltinBitCastExpr>(cast) && are_mixed(to, from)) {
            add_reader("__builtin_bit_cast", cast);
        }
        if (to->isPointerType() && (from->isPointerType() || from->isArrayType())) {
            to = to->getPointeeType();
            from =
                from->isPointerType() ? from->getPointeeType() : context.getBaseElementType(from);
        } else if (!is_reference) {
            return;
        }
        // A pointer to bytes serves for offsets, which can follow the width.
        const bool reads = is_float(from) && is_integer(to) && !to->isCharType();
        const auto* address = dyn_cast<clang::UnaryOperator>(operand.IgnoreParens());
        const clang::Expr* place = address != nullptr ? address->getSubExpr() : &operand;
        const bool writes = is_integer(from) && is_float(to) &&
                            (is_reference || address != nullptr) &&
                            llvm::isa<clang::DeclRefExpr>(place->IgnoreParens());
        if ((reads || writes) && !is_in_shared_memory(&operand) &&
            from.getAddressSpace() != clang::LangAS::opencl_local) {
            add("this cast reads the bits of a float as another type", cast.getBeginLoc());
        }
    }

    void add_reader(const std::string& name, const clang::Stmt& node) {
        add(fmt::format("'{}' reads the bits of a float", name), node.getBeginLoc());
    }

    void add(std::string text, clang::SourceLocation place) {
        code.remark({.kind = Remark::Kind::bit_use, .text = std::move(text)}, place);
    }
};

} // namespace

void find_bit_uses(const clang::ASTContext& context, const Nodes& entries, Code& code) {
    BitWatcher(context, code).walk(entries, true);
}

} // namespace ulpbench::engine
