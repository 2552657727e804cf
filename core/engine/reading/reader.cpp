#include "core/engine/reading/reader.h"

#include "core/engine/front/command_line.h"
#include "core/engine/front/invocation.h"
#include "core/engine/reading/declared_types.h"
#include "core/engine/reading/files_read.h"
#include "core/engine/reading/outline.h"
#include "core/engine/reading/walk.h"
#include "core/languages/languages.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/Basic/DiagnosticSema.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Sema/ExternalSemaSource.h>
#include <clang/Sema/Lookup.h>
#include <fmt/format.h>

#include <ranges>

namespace ulpbench::engine {
namespace {

constexpr const char* read_file_name = "ulpbench-source";
constexpr std::size_t most_macro_calls = 1'000'000;

std::string entry_start(Dialect dialect, const ReadRequest::Entry& entry, std::size_t index) {
    // OpenCL has no addresses of functions. A local variable has the name expanded without error.
    if (dialect == Dialect::opencl) {
        return fmt::format(";void {}{}(void) {{ int (", entry_variable, index);
    }
    return fmt::format(";{}auto* {}{} = {}(&", dialect == Dialect::cuda ? "__device__ " : "",
                       entry_variable, index,
                       entry.parameters.empty() ? "" : "(void (*)" + entry.parameters + ")");
}

/// The options' macros, the prelude, the user's text, and a line that names each entry.
struct WholeText {
    WholeText(const ReadRequest& request, const std::string& definitions)
        : text(definitions + request.prelude + "\n") {
        if (request.dialect == Dialect::cuda) {
            text += "#undef __launch_bounds__\n"
                    "#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))\n";
        }
        start = text.size();
        text += request.text + "\n";
        for (const ReadRequest::Entry& entry : request.entries) {
            text += entry_start(request.dialect, entry, names.size());
            names.emplace_back(text.size() - start, text.size() - start + entry.name.size());
            text += entry.name + (request.dialect == Dialect::opencl ? ");}\n" : ");\n");
        }
    }

    std::string text;
    std::size_t start = 0;                                  ///< Of the user's text.
    std::vector<std::pair<std::size_t, std::size_t>> names; ///< Of the entries, from there.
};

class ErrorListener : public clang::DiagnosticConsumer {
public:
    explicit ErrorListener(Reading& reading) : reading_(reading) {}

    void HandleDiagnostic(clang::DiagnosticsEngine::Level level,
                          const clang::Diagnostic& message) override {
        DiagnosticConsumer::HandleDiagnostic(level, message); // counts it
        if (message.getID() == clang::diag::err_unknown_typename &&
            message.getArgKind(0) == clang::DiagnosticsEngine::ak_identifierinfo) {
            reading_.unknown_types.insert(message.getArgIdentifier(0)->getName().str());
        }
    }

private:
    Reading& reading_;
};

class Directives : public clang::PPCallbacks {
public:
    Directives(const Code& code, Reading& reading, std::size_t& calls)
        : code_(code), reading_(reading), calls_(calls) {}

    /// It may be a header of the host program, which device code does not need.
    bool FileNotFound(llvm::StringRef /*name*/) override { return true; }

    void InclusionDirective(clang::SourceLocation place, const clang::Token& /*directive*/,
                            llvm::StringRef name, bool is_angled, clang::CharSourceRange /*range*/,
                            clang::OptionalFileEntryRef /*file*/, llvm::StringRef /*folder*/,
                            llvm::StringRef /*path*/, const clang::Module* /*module*/,
                            bool /*imported*/,
                            clang::SrcMgr::CharacteristicKind /*kind*/) override {
        if (const auto offset = code_.offset(place)) {
            reading_.includes[*offset] = (is_angled ? "<" + name + ">" : "\"" + name + "\"").str();
        }
    }

    void MacroDefined(const clang::Token& name, const clang::MacroDirective* /*macro*/) override {
        if (code_.offset(name.getLocation())) {
            reading_.macros.insert(name.getIdentifierInfo()->getName().str());
        }
    }

    void MacroExpands(const clang::Token& name, const clang::MacroDefinition& macro,
                      clang::SourceRange /*range*/, const clang::MacroArgs* /*given*/) override {
        // Clang cannot be told to stop, and no exception can pass through it. It soon ends when the
        // macros are gone.
        if (code_.offset(macro.getMacroInfo()->getDefinitionLoc()) && ++calls_ > most_macro_calls) {
            name.getIdentifierInfo()->setHasMacroDefinition(false);
        }
    }

    void SourceRangeSkipped(clang::SourceRange range, clang::SourceLocation /*end*/) override {
        const auto first = code_.offset(range.getBegin());
        const auto last = code_.offset(range.getEnd());
        if (first && last) {
            reading_.skipped.emplace_back(*first, *last);
        }
    }

private:
    const Code& code_;
    Reading& reading_;
    std::size_t& calls_; ///< Of the user's macros.
};

const clang::NamedDecl* file_scope_name(clang::ASTContext& context, const std::string& name) {
    if (context.Idents.find(name) == context.Idents.end()) {
        return nullptr;
    }
    const auto found = context.getTranslationUnitDecl()->lookup(&context.Idents.get(name));
    return found.empty() ? nullptr : found.front();
}

/// Supplies the prelude's open and spare types where a name is otherwise not found.
class StandInTypes : public clang::ExternalSemaSource {
public:
    StandInTypes(const Code& code, Reading& reading) : code_(code), reading_(reading) {}

    bool LookupUnqualified(clang::LookupResult& result, clang::Scope* /*scope*/) override {
        const clang::IdentifierInfo* word = result.getLookupName().getAsIdentifierInfo();
        if (word == nullptr || result.isForRedeclaration() ||
            result.getLookupKind() != clang::Sema::LookupOrdinaryName ||
            !code_.offset(result.getNameLoc()) || calls_complex_real(result)) {
            return false;
        }
        for (const std::string_view prefix : {open_type_prefix, spare_type_prefix}) {
            const std::string name = word->getName().str();
            const auto* type =
                file_scope_name(result.getSema().Context, std::string(prefix) + name);
            if (type != nullptr) {
                if (prefix == open_type_prefix) {
                    reading_.open_types.insert(name);
                }
                result.addDecl(const_cast<clang::NamedDecl*>(type));
                result.resolveKind();
                return true;
            }
        }
        return false;
    }

private:
    /// real(z) finds std::real only later, by its argument.
    bool calls_complex_real(const clang::LookupResult& result) const {
        if (std::ranges::count(std::views::values(reading_.includes), "<complex>") == 0) {
            return false;
        }
        const clang::SourceManager& sources = result.getSema().getSourceManager();
        const auto next = clang::Lexer::findNextToken(sources.getSpellingLoc(result.getNameLoc()),
                                                      sources, result.getSema().getLangOpts());
        return next && next->is(clang::tok::l_paren);
    }

    const Code& code_;
    Reading& reading_;
};

/// The bodies of libraries take most of the time, and tell nothing of the user's code.
class UserBodies : public clang::ASTConsumer {
public:
    explicit UserBodies(const Code& code) : code_(code) {}

    bool shouldSkipFunctionBody(clang::Decl* function) override {
        return !code_.offset(function->getLocation());
    }

private:
    const Code& code_;
};

const clang::FunctionDecl* named_function(const clang::Stmt* node) {
    if (const auto* name = llvm::dyn_cast_or_null<clang::DeclRefExpr>(node)) {
        return llvm::dyn_cast<clang::FunctionDecl>(name->getDecl());
    }
    return node == nullptr || node->children().empty() ? nullptr
                                                       : named_function(*node->child_begin());
}

class ReadAction : public clang::ASTFrontendAction {
public:
    ReadAction(const ReadRequest& request, const WholeText& whole, Reading& reading)
        : request_(request), whole_(whole), reading_(reading) {}

    bool was_cut_short() const { return macro_calls_ > most_macro_calls; }

private:
    std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler,
                                                          llvm::StringRef /*file*/) override {
        clang::Preprocessor& preprocessor = compiler.getPreprocessor();
        code_ = std::make_unique<Code>(preprocessor, whole_.start, request_.text.size());
        preprocessor.addPPCallbacks(std::make_unique<Directives>(*code_, reading_, macro_calls_));
        preprocessor.setTokenWatcher([this](const clang::Token& token) {
            was_cut_short() ? break_off(const_cast<clang::Token&>(token))
                            : parsed_.push_back(token);
        });
        compiler.setExternalSemaSource(llvm::makeIntrusiveRefCnt<StandInTypes>(*code_, reading_));
        return std::make_unique<UserBodies>(*code_);
    }

    /// Ends the file after an operator. Clang would check a finished expression by recursion, and
    /// one of a million terms overflows its stack.
    void break_off(clang::Token& token) {
        const clang::SourceLocation place = token.getLocation();
        token.startToken();
        token.setLocation(place);
        token.setKind(std::exchange(is_broken_off_, true) ? clang::tok::eof : clang::tok::star);
    }

    void EndSourceFileAction() override {
        if (was_cut_short()) {
            return;
        }
        const clang::ASTContext& context = getCompilerInstance().getASTContext();
        for (const clang::Token& token : parsed_) {
            code_->add(token);
        }
        Outline outline = outline_of(context, *code_);
        Nodes entries;
        for (std::size_t index = 0; index < request_.entries.size(); ++index) {
            entries.push_back(describe_entry(index, outline.nodes));
        }
        find_stray_widths(context, entries, *code_);
        find_bit_uses(context, entries, *code_);
        if (request_.with_arithmetic) {
            reading_.arithmetic = read_float_code(context, entries, *code_);
        }
        if (request_.dialect == Dialect::opencl) {
            find_masks_and_buffers(context, outline.nodes, *code_);
        }
        std::ranges::stable_sort(code_->remarks, {},
                                 [](const Remark& remark) { return remark.range.first; });
        reading_.declarations = std::move(outline.declarations);
        reading_.remarks = std::move(code_->remarks);
        reading_.code = std::move(code_->tokens);
    }

    /// OpenCL has no addresses of functions, and a function with an error has none either.
    const clang::FunctionDecl* find_function(std::size_t index, const Nodes& nodes) const {
        const auto* variable = llvm::dyn_cast_or_null<clang::VarDecl>(file_scope_name(
            getCompilerInstance().getASTContext(), fmt::format("{}{}", entry_variable, index)));
        if (const auto* named =
                named_function(variable != nullptr ? variable->getInit() : nullptr)) {
            return named->getDefinition() != nullptr ? named->getDefinition() : named;
        }
        const Tokens& entry = reading_.entries[index].name;
        const std::string& name = at(entry, find_outside_brackets(entry, 0, "<") - 1).text;
        for (const clang::Decl* node : nodes) {
            const auto* function = llvm::dyn_cast<clang::FunctionDecl>(node);
            if (function != nullptr && function->isThisDeclarationADefinition() &&
                function->getNameAsString() == name) {
                return function;
            }
        }
        return nullptr;
    }

    const clang::FunctionDecl* describe_entry(std::size_t index, const Nodes& nodes) {
        Reading::Entry& entry = reading_.entries[index];
        const auto [first, last] = whole_.names[index];
        for (const Token& token : code_->after) {
            if (token.offset >= first && token.offset < last) {
                entry.name.push_back(token);
            }
        }
        const clang::FunctionDecl* function = find_function(index, nodes);
        if (function != nullptr) {
            const clang::FunctionTemplateDecl* pattern = function->getPrimaryTemplate();
            const clang::FunctionDecl* written =
                pattern != nullptr ? pattern->getTemplatedDecl()->getDefinition() : nullptr;
            entry.definition =
                code_->index((written != nullptr ? written : function)->getLocation());
            entry.parameters = declared_parameters(*function, *code_);
        }
        return function;
    }

    const ReadRequest& request_;
    const WholeText& whole_;
    Reading& reading_;
    std::unique_ptr<Code> code_;
    std::size_t macro_calls_ = 0;
    bool is_broken_off_ = false;
    /// Placing a token is slow in deep macros, so it waits until they are known to end.
    std::vector<clang::Token> parsed_;
};

/// Its text is only the macros that the options define.
Compilation reading_compilation(const ReadRequest& request, const Target& target) {
    const Language* language =
        *std::ranges::find(all_languages(), request.dialect, &Language::dialect);
    Compilation compilation =
        kernel_compilation({.options = request.options, .language = language}, target);
    std::vector<std::string>& arguments = compilation.arguments;
    arguments.emplace_back("-ferror-limit=0");
    // Regions stay plain statements, whose directives are passed over.
    if (request.dialect == Dialect::cpp && !contains(arguments, "-fno-openmp")) {
        arguments.insert(arguments.end(), {"-fno-openmp", "-D_OPENMP=201511"});
    }
    return compilation;
}

struct Attempt {
    Reading reading;
    unsigned errors = 0;
};

Attempt run_clang(const ReadRequest& request, const WholeText& whole,
                  const std::vector<std::string>& options) {
    Reading reading{.entries = std::vector<Reading::Entry>(request.entries.size())};
    ErrorListener listener(reading);
    ReadAction action(request, whole, reading);
    const auto compiler = set_up_clang(options, read_file_name, whole.text, listener, true);
    if (!compiler) {
        throw Error(ErrorCode::experiment, "Clang cannot read the source with these 'options'");
    }
    compiler->getFrontendOpts().SkipFunctionBodies = true;
    watch_files(*compiler, reading.inputs);
    compiler->getDiagnostics().setFatalsAsError(true);
    compiler->ExecuteAction(action);
    if (action.was_cut_short()) {
        throw Error(ErrorCode::experiment, "its macros expand more than a million times");
    }
    return {std::move(reading), listener.getNumErrors()};
}

/// Tries the engine's other way to compile it too, such as a newer OpenCL C, if there are errors.
Reading best_reading(const ReadRequest& request, const WholeText& whole, Compilation compilation) {
    Attempt first = run_clang(request, whole, compilation.arguments);
    if (first.errors == 0 || compilation.second_try.empty()) {
        return std::move(first.reading);
    }
    compilation.arguments.push_back(compilation.second_try);
    Attempt second = run_clang(request, whole, compilation.arguments);
    first.reading.inputs.add(second.reading.inputs);
    second.reading.inputs = first.reading.inputs;
    return std::move(second.errors < first.errors ? second.reading : first.reading);
}

} // namespace

std::shared_ptr<const Reading> read_source(const ReadRequest& request, const Target& target) {
    Compilation compilation = reading_compilation(request, target);
    const WholeText whole(request, compilation.text);
    compilation.text = whole.text;
    return kept_reading(
        fmt::format("{} {} {}", whole.start, request.text.size(), request.with_arithmetic),
        compilation, [&] { return best_reading(request, whole, compilation); });
}

} // namespace ulpbench::engine
