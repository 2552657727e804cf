#include "core/engine/front/signatures.h"

#include "core/source/number_types.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclTemplate.h>
#include <fmt/format.h>

namespace ulpbench::engine {
namespace {

using clang::QualType;

std::optional<ElementType> element_of_record(const clang::RecordDecl& record,
                                             const clang::ASTContext& context) {
    const std::string name = record.getNameAsString();
    const auto* instance = llvm::dyn_cast<clang::ClassTemplateSpecializationDecl>(&record);
    if (instance != nullptr && record.isInStdNamespace() &&
        (name == "complex" || name == "array")) {
        return element_of(instance->getTemplateArgs()[0].getAsType(), context);
    }
    if (name == "ulpbench_bf16") {
        return ElementType::bf16;
    }
    const auto number = number_type(name);
    return number ? std::optional(number->element) : std::nullopt;
}

} // namespace

std::optional<ElementType> element_of(QualType type, const clang::ASTContext& context) {
    const clang::Type& plain = *type.getAtomicUnqualifiedType().getCanonicalType();
    if (const auto* vector = plain.getAs<clang::VectorType>()) {
        return element_of(vector->getElementType(), context);
    }
    if (const auto* complex = plain.getAs<clang::ComplexType>()) {
        return element_of(complex->getElementType(), context);
    }
    if (const auto* array = plain.getAsArrayTypeUnsafe()) {
        return element_of(array->getElementType(), context);
    }
    if (const auto* record = plain.getAsRecordDecl()) {
        return element_of_record(*record, context);
    }
    using enum ElementType;
    if (plain.isIntegralOrEnumerationType() && context.getTypeSize(&plain) <= 64) {
        const auto first = plain.isSignedIntegerOrEnumerationType() ? i8 : u8;
        return static_cast<ElementType>(static_cast<int>(first) +
                                        std::countr_zero(context.getTypeSize(&plain) / 8));
    }
    if (!plain.isRealFloatingType() ||
        plain.isSpecificBuiltinType(clang::BuiltinType::LongDouble)) {
        return std::nullopt;
    }
    const std::size_t bits = context.getTypeSize(&plain);
    return plain.isBFloat16Type() ? bf16
           : bits == 16           ? f16
           : bits == 32           ? f32
           : bits == 64           ? f64
                                  : f128;
}

namespace {

Parameter parameter_of(QualType type, const clang::ASTContext& context) {
    Parameter parameter;
    const QualType target = type.getNonReferenceType();
    if (type->isImageType()) {
        const std::string name = type.getUnqualifiedType().getAsString();
        return {Parameter::Kind::image, name.substr(name.rfind(' ') + 1)};
    }
    if (target->isPointerType()) {
        type = target->getPointeeType();
        parameter.kind = type.getAddressSpace() == clang::LangAS::opencl_local
                             ? Parameter::Kind::local
                             : Parameter::Kind::pointer;
    } else if (type->isReferenceType()) {
        // A reference that can be written through stands for a buffer, as a pointer does.
        parameter.kind = target.isConstQualified() ? parameter.kind : Parameter::Kind::pointer;
        type = target;
    }
    const QualType plain = type.getCanonicalType().getUnqualifiedType();
    parameter.type = (plain->isVectorType() ? type.getUnqualifiedType() : plain)
                         .getAsString(context.getPrintingPolicy());
    if (!plain->isIncompleteType() && !plain->isPointerType()) {
        parameter.element = element_of(plain, context);
        parameter.bytes = context.getTypeSizeInChars(plain).getQuantity();
    }
    return parameter;
}

std::optional<std::string> cpp_spelling(QualType type) {
    const clang::Type& plain = *type.getAtomicUnqualifiedType().getCanonicalType();
    if (plain.isPointerType()) {
        const QualType target = plain.getPointeeType();
        const auto name = cpp_spelling(target);
        return name ? (target.isConstQualified() ? "const " : "") + *name + "*" : name;
    }
    if (const auto* vector = plain.getAs<clang::VectorType>()) {
        return fmt::format("ulpbench::Vector<{}, {}>",
                           cpp_spelling(vector->getElementType()).value_or(""),
                           vector->getNumElements());
    }
    const std::string name = QualType(&plain, 0).getAsString();
    if (plain.isImageType()) {
        const std::string kind = name.substr(name.rfind(' ') + 1);
        return "ulpbench::opencl::" + kind.substr(0, kind.size() - 2) + "*";
    }
    if (plain.isSamplerT() || plain.isEventT()) {
        return plain.isSamplerT() ? "ulpbench::opencl::Sampler*" : "ulpbench::opencl::Event*";
    }
    if (!plain.isArithmeticType() && !plain.isVoidType()) {
        return std::nullopt;
    }
    return plain.isEnumeralType()  ? "int"
           : plain.isHalfType()    ? "_Float16"
           : plain.isBooleanType() ? "bool"
           : name == "char"        ? "signed char"
                                   : name;
}

} // namespace

std::vector<Parameter> parameters_of(const clang::FunctionDecl& function) {
    std::vector<Parameter> parameters;
    for (const clang::ParmVarDecl* parameter : function.parameters()) {
        parameters.push_back(parameter_of(parameter->getType(), function.getASTContext()));
    }
    return parameters;
}

std::optional<Builtin> as_builtin(const clang::FunctionDecl& function) {
    const auto result = cpp_spelling(function.getReturnType());
    if (!result || function.isVariadic()) {
        return std::nullopt;
    }
    Builtin builtin{function.getNameAsString(), *result};
    for (const clang::ParmVarDecl* parameter : function.parameters()) {
        const auto type = cpp_spelling(parameter->getType());
        if (!type) {
            return std::nullopt;
        }
        builtin.parameters.push_back(*type);
    }
    return builtin;
}

} // namespace ulpbench::engine
