#include "core/source/code_outline.h"

#include "core/base/hash.h"
#include "core/source/float_names.h"
#include "core/source/unit.h"

#include <fmt/format.h>

namespace ulpbench {
namespace {

/// The same for every width of float: a copy in double has the logic of the original.
std::string widthless(const Token& token, Dialect dialect) {
    if (const auto literal = float_literal(token)) {
        return fmt::format("{}", literal->value);
    }
    if (!token.is_word()) {
        return token.text;
    }
    if (is_real_name(token.text) || floating_width(token.text, dialect)) {
        return "real" + std::string(lane_suffix(token.text));
    }
    const std::string wide = f64_name(token.text, dialect);
    return wide.empty() ? token.text : wide;
}

void add_function(const SourceUnit& unit, const Declaration& function, CodeOutline& outline) {
    std::map<std::string, std::string> parameters;
    for (const std::size_t name : function.parameter_names) {
        parameters.emplace(at(unit.code, name).text, fmt::format("${}", parameters.size()));
    }
    Hasher hash;
    std::size_t tokens = 0;
    for (std::size_t index = function.head.last; index < function.whole.last; ++index) {
        const Token& token = unit.code[index];
        const auto parameter = parameters.find(token.text);
        if (!token.is_in("{ } const")) {
            hash.add(parameter != parameters.end() ? parameter->second
                                                   : widthless(token, unit.dialect));
            ++tokens;
        }
    }
    outline[hash.hex()] = tokens;
}

void add_functions(const SourceUnit& unit, const Declaration& declaration, CodeOutline& outline) {
    if (declaration.kind == Declaration::Kind::function && declaration.has_body) {
        add_function(unit, declaration, outline);
    }
    for (const Declaration& member : declaration.members) {
        add_functions(unit, member, outline);
    }
}

std::vector<std::string> words_of(const std::string& text) {
    std::vector<std::string> words;
    std::ranges::transform(tokenize(text), std::back_inserter(words), &Token::text);
    return words;
}

std::set<std::vector<std::string>> words_of_files(const KernelSource& source) {
    std::set<std::vector<std::string>> files;
    for (const auto& [path, text] : source.files) {
        files.insert(words_of(text));
    }
    return files;
}

} // namespace

CodeOutline outline_of(const SourceUnit& unit) {
    CodeOutline outline;
    for (std::size_t index = 0; index < unit.declarations.size(); ++index) {
        if (unit.used[index]) {
            add_functions(unit, unit.declarations[index], outline);
        }
    }
    return outline;
}

bool is_mostly_shared(const CodeOutline& reference, const CodeOutline& kernel) {
    std::size_t all = 0;
    std::size_t shared = 0;
    for (const auto& [body, tokens] : reference) {
        all += tokens;
        shared += kernel.contains(body) ? tokens : 0;
    }
    return 2 * shared > all;
}

bool is_same_text(const KernelSource& one, const KernelSource& other) {
    return one.entries == other.entries &&
           (one.path == other.path || words_of_files(one) == words_of_files(other));
}

} // namespace ulpbench
