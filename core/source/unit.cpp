#include "core/source/unit.h"

#include "core/base/shared_library.h"
#include "core/source/device_code.h"
#include "core/source/macros.h"

#include <fmt/format.h>

namespace ulpbench {
namespace {

Macros predefined_macros(Dialect dialect, ElementType real) {
    std::vector<std::string> lines;
    if (dialect == Dialect::opencl) {
        lines.insert(lines.end(),
                     {"__OPENCL_VERSION__ 120", "__OPENCL_C_VERSION__ 120", "CL_VERSION_1_0 100",
                      "CL_VERSION_1_1 110", "CL_VERSION_1_2 120", "CL_VERSION_2_0 200",
                      "CL_VERSION_3_0 300", "__ENDIAN_LITTLE__ 1", "__IMAGE_SUPPORT__ 1",
                      "cl_khr_fp64 1", "cl_khr_int64_base_atomics 1"});
    } else {
        lines.insert(lines.end(), {"__cplusplus 202002L", "__GNUC__ 12", "__linux__ 1"});
    }
    if (dialect == Dialect::cpp) {
        lines.emplace_back("_OPENMP 201511");
    }
    if (dialect == Dialect::cuda) {
        // sm_70 has atomics on doubles, but takes the plain branch beside newer inline PTX.
        lines.insert(lines.end(),
                     {"__CUDACC__ 1", "__CUDACC_RTC__ 1", "__CUDACC_VER_MAJOR__ 12",
                      real == ElementType::f128 ? "__CUDA_ARCH__ 700" : "__CUDA_ARCH__ 900"});
    }
    Macros macros;
    for (const std::string& line : lines) {
        macros.define(tokenize(line));
    }
    return macros;
}

class Preprocessor {
public:
    Preprocessor(SourceUnit& unit, ElementType real)
        : unit_(unit), macros_(predefined_macros(unit.dialect, real)), real_(real) {
        flush();
    }

    void run() {
        Tokens& tokens = unit_.written.tokens;
        unit_.skipped.assign(tokens.size(), false);
        for (std::size_t first = 0; first < tokens.size();) {
            const std::size_t last = directive_end(tokens, first);
            Tokens line;
            for (; first < last; ++first) {
                tokens[first].site = first;
                unit_.skipped[first] = !taking();
                if (!tokens[first].text.empty()) {
                    line.push_back(tokens[first]);
                }
            }
            if (line.size() > 1 && line[0].in_directive) {
                read_directive(line[1], Tokens(line.begin() + 2, line.end()));
            } else if (taking() && !at(line, 0).in_directive) {
                pending_.insert(pending_.end(), line.begin(), line.end());
            }
        }
        flush();
        for (const Tokens& entry : unit_.written_entries) {
            unit_.entries.push_back(macros_.expand(entry));
        }
    }

private:
    enum class Branch { taken, ahead, past };

    bool taking() const { return branches_.empty() || branches_.back() == Branch::taken; }

    void flush() {
        // Conditions take the branches of f64 at most, while sizes in code have the true width.
        define_real_bytes(size_of(real_));
        const Tokens code = macros_.expand(pending_);
        unit_.code.insert(unit_.code.end(), code.begin(), code.end());
        pending_.clear();
        define_real_bytes(std::min<std::size_t>(size_of(real_), 8));
    }

    void define_real_bytes(std::size_t bytes) {
        if (!unit_.macros.contains("REAL_BYTES")) {
            macros_.define(tokenize(fmt::format("REAL_BYTES {}", bytes)));
        }
    }

    bool holds(const Token& name, const Tokens& rest) {
        if (name.is_in("ifdef ifndef")) {
            return macros_.is_defined(at(rest, 0).text) == (name == "ifdef");
        }
        return name == "else" || macros_.holds(rest);
    }

    void read_directive(const Token& name, const Tokens& rest) {
        if (name.is_in("if ifdef ifndef")) {
            branches_.push_back(taking() ? Branch::ahead : Branch::past);
        }
        if (name.is_in("if ifdef ifndef elif else") && !branches_.empty()) {
            Branch& branch = branches_.back();
            if (branch != Branch::ahead) {
                branch = Branch::past;
            } else if (holds(name, rest)) {
                branch = Branch::taken;
            }
        } else if (name == "endif" && !branches_.empty()) {
            branches_.pop_back();
        } else if (taking() && !rest.empty()) {
            obey(name, rest);
        }
    }

    void obey(const Token& name, const Tokens& rest) {
        if (name == "define") {
            flush();
            macros_.define(rest);
            unit_.macros.insert(rest[0].text);
        } else if (name == "undef") {
            flush();
            macros_.undefine(rest[0].text);
        } else if (name == "include") {
            unit_.system_headers.push_back(rest[0].text);
        } else if (name == "pragma" && rest[0].is_in("omp pack")) {
            const Tokens words = macros_.expand(rest);
            pending_.push_back(name);
            pending_.back().kind = Token::Kind::pragma;
            pending_.back().text = spelled(words, {0, words.size()});
        }
    }

    SourceUnit& unit_;
    Macros macros_;
    ElementType real_;
    std::vector<Branch> branches_;
    Tokens pending_;
};

Tokens entry_tokens(const std::string& entry) {
    if (!entry.starts_with("_Z")) {
        return tokenize(entry);
    }
    std::string name = demangled(entry);
    constexpr std::string_view unnamed = "(anonymous namespace)::";
    for (auto start = name.find(unnamed); start != name.npos; start = name.find(unnamed)) {
        name.erase(start, unnamed.size());
    }
    return tokenize(name.starts_with("void ") ? name.substr(5) : name);
}

} // namespace

SourceUnit read_unit(const KernelSource& source, ElementType real) {
    SourceUnit unit{.dialect = source.dialect, .written = flatten(source)};
    for (const std::string& entry : source.entries) {
        unit.written_entries.push_back(entry_tokens(entry));
    }
    reread_unit(unit, real);
    return unit;
}

void reread_unit(SourceUnit& unit, ElementType real) {
    unit.code.clear();
    unit.system_headers.clear();
    unit.macros.clear();
    unit.entries.clear();
    Preprocessor(unit, real).run();
    unit.declarations = outline(unit.code);
    std::set<std::string> words;
    for (const Tokens& entry : unit.entries) {
        for (const Token& token : entry) {
            words.insert(token.text);
        }
    }
    unit.used = reachable(unit.code, unit.declarations, words, host_only(unit));
}

bool SourceUnit::declares(const std::string& name) const {
    return macros.contains(name) || std::ranges::any_of(declarations, [&](const auto& declaration) {
               return contains(declaration.names, name);
           });
}

const Declaration* SourceUnit::definition(const Tokens& entry) const {
    for (std::size_t index = 0; index < declarations.size(); ++index) {
        const Declaration& candidate = declarations[index];
        const std::size_t name = find_outside_brackets(entry, 0, "< (") - 1;
        if (candidate.kind == Declaration::Kind::function && candidate.has_body && used[index] &&
            candidate.name() == entry_name(entry) &&
            candidate.scope.ends_with(spelled(entry, {0, name}))) {
            return &candidate;
        }
    }
    return nullptr;
}

std::string SourceUnit::place(const Token& token) const {
    return fmt::format("{}:{}", written.paths.at(token.file), token.line);
}

Finding SourceUnit::finding(FindingCode kind, const Token& token,
                            const std::string& message) const {
    return {kind, place(token) + ": " + message, written.paths.at(token.file), token.line};
}

const std::string& entry_name(const Tokens& entry) {
    return at(entry, find_outside_brackets(entry, 0, "< (") - 1).text;
}

std::string entry_expression(const SourceUnit& unit, const Tokens& entry) {
    const std::size_t open =
        at(entry, entry.size() - 1) == ")" ? opening(entry, entry.size() - 1) : entry.size();
    std::string name = spelled(entry, {0, open});
    int overloads = 0;
    for (std::size_t index = 0; index < unit.declarations.size(); ++index) {
        const Declaration& declaration = unit.declarations[index];
        overloads += static_cast<int>(unit.used[index] && declaration.has_body &&
                                      declaration.name() == entry_name(entry));
    }
    if (overloads < 2 || open == entry.size()) {
        return name;
    }
    return fmt::format("*static_cast<void (*){}>({})", spelled(entry, {open, entry.size()}), name);
}

} // namespace ulpbench
