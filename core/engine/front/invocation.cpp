#include "core/engine/front/invocation.h"

#include <clang/Frontend/Utils.h>
#include <clang/Lex/PreprocessorOptions.h>

namespace ulpbench::engine {

std::unique_ptr<clang::CompilerInstance> set_up_clang(const std::vector<std::string>& arguments,
                                                      const char* file, const std::string& text,
                                                      clang::DiagnosticConsumer& listener,
                                                      bool is_lenient) {
    std::vector<const char*> words{"clang", "-fsyntax-only"};
    std::ranges::transform(arguments, std::back_inserter(words), &std::string::c_str);
    words.push_back(file);
    const auto options = llvm::makeIntrusiveRefCnt<clang::DiagnosticOptions>();
    clang::CreateInvocationOptions how;
    how.Diags = clang::CompilerInstance::createDiagnostics(options.get(), &listener, false);
    how.Diags->setIgnoreAllWarnings(true);
    how.RecoverOnError = is_lenient;
    std::shared_ptr<clang::CompilerInvocation> invocation = clang::createInvocation(words, how);
    if (!invocation || (how.Diags->hasErrorOccurred() && !is_lenient)) {
        return nullptr;
    }
    invocation->getFrontendOpts().DisableFree = false;
    invocation->getDiagnosticOpts().ShowCarets = false;
    invocation->getPreprocessorOpts().addRemappedFile(
        file, llvm::MemoryBuffer::getMemBufferCopy(text, file).release());
    auto compiler = std::make_unique<clang::CompilerInstance>();
    compiler->setInvocation(std::move(invocation));
    compiler->createDiagnostics(&listener, false);
    return compiler;
}

} // namespace ulpbench::engine
