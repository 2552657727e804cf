#include "core/engine/front/compiler.h"

#include "core/engine/front/command_line.h"
#include "core/engine/front/invocation.h"
#include "core/engine/front/kept_units.h"
#include "core/engine/front/literals.h"
#include "core/engine/front/signatures.h"

#include <clang/AST/Attr.h>
#include <clang/AST/GlobalDecl.h>
#include <clang/CodeGen/ModuleBuilder.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Frontend/TextDiagnosticPrinter.h>
#include <fmt/format.h>

namespace ulpbench::engine {
namespace {

using llvm::dyn_cast_or_null;

/// The text stands in for this file. It has to exist, since OpenMP names target regions after it.
constexpr const char* main_file = "/dev/null";

/// Generates IR, and takes from the syntax tree what is needed of it before it goes.
class EmitUnit : public clang::ASTFrontendAction {
public:
    EmitUnit(llvm::LLVMContext& context, Unit& unit, std::vector<std::string> entries)
        : context_(context), unit_(unit), entries_(std::move(entries)) {}

private:
    std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler,
                                                          llvm::StringRef file) override {
        generator_ = clang::CreateLLVMCodeGen(
            compiler.getDiagnostics(), file, &compiler.getVirtualFileSystem(),
            compiler.getHeaderSearchOpts(), compiler.getPreprocessorOpts(),
            compiler.getCodeGenOpts(), context_);
        return std::unique_ptr<clang::ASTConsumer>(generator_);
    }

    void EndSourceFileAction() override {
        llvm::Module* const module = generator_->GetModule();
        if (module == nullptr || getCompilerInstance().getDiagnostics().hasErrorOccurred()) {
            return;
        }
        std::vector<const clang::Decl*> defined;
        for (const llvm::GlobalObject& global : module->global_objects()) {
            const clang::Decl* const declaration =
                generator_->GetDeclForMangledName(global.getName());
            if (declaration != nullptr) {
                describe(global, *declaration);
                defined.push_back(declaration);
            }
        }
        for (std::size_t index = 0; index < entries_.size(); ++index) {
            add_entry(index);
        }
        mark_constants(*module, written_constants(defined));
        unit_.module.reset(generator_->ReleaseModule());
    }

    void describe(const llvm::GlobalObject& global, const clang::Decl& declaration) {
        const auto* function = llvm::dyn_cast<clang::FunctionDecl>(&declaration);
        if (function != nullptr && global.isDeclaration() && language().OpenCL) {
            if (auto builtin = as_builtin(*function)) {
                unit_.builtins[global.getName().str()] = std::move(*builtin);
            }
        }
        const auto* variable = llvm::dyn_cast<clang::VarDecl>(&declaration);
        if (variable != nullptr && language().CUDA && !global.isDeclaration() &&
            !variable->hasAttr<clang::CUDASharedAttr>() &&
            !variable->getNameAsString().starts_with(entry_variable)) {
            unit_.variables[variable->getQualifiedNameAsString()] = global.getName().str();
        }
    }

    const clang::NamedDecl* find_name(const std::string& name) {
        clang::ASTContext& tree = getCompilerInstance().getASTContext();
        const auto found = tree.getTranslationUnitDecl()->lookup(&tree.Idents.get(name));
        return found.empty() ? nullptr : found.front();
    }

    const clang::FunctionDecl* find_entry(std::size_t index) {
        if (language().OpenCL) {
            const auto* function =
                dyn_cast_or_null<clang::FunctionDecl>(find_name(entries_[index]));
            return function != nullptr && function->hasAttr<clang::OpenCLKernelAttr>() ? function
                                                                                       : nullptr;
        }
        const auto* variable =
            dyn_cast_or_null<clang::VarDecl>(find_name(fmt::format("{}{}", entry_variable, index)));
        const clang::APValue* address = variable != nullptr ? variable->evaluateValue() : nullptr;
        return address == nullptr || !address->isLValue()
                   ? nullptr
                   : dyn_cast_or_null<clang::FunctionDecl>(
                         address->getLValueBase().dyn_cast<const clang::ValueDecl*>());
    }

    void add_entry(std::size_t index) {
        const clang::FunctionDecl* const function = find_entry(index);
        if (function == nullptr || !function->isDefined() ||
            (language().CUDA && !function->hasAttr<clang::NVPTXKernelAttr>())) {
            unit_.log += fmt::format("error: the source defines no kernel '{}'\n", entries_[index]);
            return;
        }
        unit_.entries.push_back({language().OpenCL || language().CUDA
                                     ? generator_->GetMangledName(clang::GlobalDecl(function)).str()
                                     : fmt::format("{}{}", entry_caller, index),
                                 parameters_of(*function)});
    }

    const clang::LangOptions& language() const { return getCompilerInstance().getLangOpts(); }

    llvm::LLVMContext& context_;
    Unit& unit_;
    std::vector<std::string> entries_;
    clang::CodeGenerator* generator_ = nullptr;
};

Unit compile(llvm::LLVMContext& context, const Compilation& compilation,
             const std::vector<std::string>& entries, const SourceFiles& files) {
    Unit unit;
    llvm::raw_string_ostream log(unit.log);
    const auto options = llvm::makeIntrusiveRefCnt<clang::DiagnosticOptions>();
    options->ShowPresumedLoc = true;
    clang::TextDiagnosticPrinter printer(log, options.get());

    if (const auto compiler =
            set_up_clang(compilation.arguments, main_file, compilation.text, printer)) {
        EmitUnit action(context, unit, entries);
        compiler->ExecuteAction(action);
    }
    if (!unit.module || unit.entries.size() != entries.size()) {
        throw BuildError(unit.log, files);
    }
    return unit;
}

} // namespace

Unit compile_kernel(llvm::LLVMContext& context, const BuildRequest& request, const Target& target) {
    Compilation compilation = kernel_compilation(request, target);
    try {
        return compile(context, compilation, request.entries, request.files);
    } catch (const BuildError&) {
        if (compilation.second_try.empty()) {
            throw;
        }
    }
    compilation.arguments.push_back(compilation.second_try);
    return compile(context, compilation, request.entries, request.files);
}

Unit compile_support(llvm::LLVMContext& context, const std::string& text) {
    return kept_unit(context, text, [&](llvm::LLVMContext& own) {
        return compile(own, support_compilation(text), {}, {});
    });
}

} // namespace ulpbench::engine
