#include "core/reference/widening/dialects.h"

#include "core/base/text.h"
#include "core/source/float_names.h"

#include <fmt/format.h>

namespace ulpbench {
namespace {

constexpr std::string_view dropped_qualifiers =
    "__kernel kernel __global global __private private __read_only read_only";

/// Ordinary names in OpenCL C.
constexpr std::string_view cpp_keywords =
    "new delete class this template typename namespace operator try catch throw public protected "
    "friend virtual using and or not xor compl explicit export mutable concept requires";

bool is_builtin_vector(std::string_view word) {
    const std::string_view lanes = lane_suffix(word);
    return !lanes.empty() &&
           in_list(word.substr(0, word.size() - lanes.size()),
                   "char uchar short ushort int uint long ulong half float double real");
}

/// "3, 2" for "wz" or "s32". Empty for other words, and for one lane, which is a plain member.
std::string swizzled_lanes(const std::string& word) {
    const bool is_numbered = word.starts_with('s') || word.starts_with('S');
    const std::string letters = is_numbered ? lower_case(word.substr(1)) : word;
    const std::string_view alphabet = is_numbered ? "0123456789abcdef" : "xyzw";
    if (letters.size() < 2 || letters.find_first_not_of(alphabet) != std::string::npos) {
        return {};
    }
    std::vector<std::size_t> lanes;
    for (const char letter : letters) {
        lanes.push_back(alphabet.find(letter));
    }
    return fmt::format("{}", fmt::join(lanes, ", "));
}

class OpenClTranslator {
public:
    OpenClTranslator(const SourceUnit& unit, Tokens& code) : written_(unit.code), code_(code) {
        for (const Declaration& declaration : unit.declarations) {
            if (declaration.kind == Declaration::Kind::function) {
                functions_.push_back(declaration.whole);
            }
        }
        for (std::size_t index = 0; index < written_.size(); ++index) {
            learn_names(index);
        }
    }

    void translate() {
        for (std::size_t index = 0; index < code_.size(); ++index) {
            if (code_[index].is_word() && !code_[index].text.empty()) {
                translate_word(index);
            }
        }
        for (std::size_t index = 0; index < code_.size(); ++index) {
            if (code_[index] == "?") {
                translate_conditional(index);
            }
        }
    }

private:
    bool is_vector(const std::string& word) const {
        return is_builtin_vector(word) || vector_aliases_.contains(word);
    }

    void learn_names(std::size_t index) {
        if (written_[index] == "typedef" && is_vector(at(written_, index + 1).text)) {
            vector_aliases_.insert(at(written_, index + 2).text);
        }
        if (is_vector(written_[index].text) && at(written_, index + 1) != ")") {
            const std::size_t end = find_outside_brackets(written_, index, "; )");
            for (const std::size_t name : declarators(written_, {index, end})) {
                vector_variables_.insert(written_[name].text);
            }
        }
        const std::size_t open = at(written_, index + 1) == "{" ? index + 1 : index + 2;
        if (written_[index].is_in("struct union") && at(written_, open) == "{") {
            for (std::size_t member = closing(written_, open); member > open; --member) {
                members_.insert(at(written_, member).text);
            }
        }
    }

    void translate_word(std::size_t index) {
        const Token& word = written_[index];
        std::string& text = code_[index].text;
        if (word.is_in(cpp_keywords)) {
            text += "_";
        } else if (at(written_, index - 1).is_in(". ->")) {
            translate_member(word.text, text);
        } else if (word.is_in(dropped_qualifiers)) {
            text.clear();
        } else if (word.is_in("__local local")) {
            text = declares_storage(index) ? "static thread_local" : "";
        } else if (word.is_in("__constant constant")) {
            const TokenRange before{index - std::min<std::size_t>(index, 1), index};
            const bool has_const = mentions(written_, before, "const") ||
                                   mentions(written_, {index, declarator_end(index)}, "const");
            text = has_const || is_in_function(index) ? "" : "const";
        } else if (is_vector(word.text)) {
            translate_literal(index);
        } else if (at(written_, index + 1) == "(") {
            translate_conversion(word.text, text);
        }
    }

    void translate_member(const std::string& name, std::string& text) const {
        if (members_.contains(name)) {
            return;
        }
        if (in_list(name, "lo hi even odd")) {
            text = name + "()";
        } else if (const std::string lanes = swizzled_lanes(name); !lanes.empty()) {
            text = fmt::format("swizzle<{}>()", lanes);
        } else if (name.size() == 2 && in_list(name.substr(0, 1), "s S")) {
            text = lower_case(name);
        }
    }

    /// "(float4)(a, b)" is a constructor's call.
    void translate_literal(std::size_t type) {
        const std::size_t open = type - (at(written_, type - 1) == "const" ? 2 : 1);
        if (at(written_, open) == "(" && at(written_, type + 1) == ")" &&
            at(written_, type + 2) == "(") {
            code_[open].text = code_[type - 1].text = code_[type + 1].text = "";
        }
    }

    /// "convert_int4_sat_rte" and "as_float".
    static void translate_conversion(const std::string& name, std::string& text) {
        const std::vector<std::string> parts = split(name, '_');
        if (parts.size() < 2 || !in_list(parts[0], "convert as")) {
            return;
        }
        const std::string_view lanes = lane_suffix(parts[1]);
        const std::string type = parts[1].substr(0, parts[1].size() - lanes.size());
        const bool is_real = in_list(type, "half float double real");
        if (!is_real && !is_builtin_vector(type + "2")) {
            return;
        }
        const std::string lane = is_real ? "ulpbench_wide" : type;
        const char rounding = parts.back().starts_with("rt") ? parts.back().back() : 'z';
        text = parts[0] == "as" ? fmt::format("::ulpbench::wide::reinterpret<{}, {}>", lane,
                                              lanes.empty() ? "1" : lanes)
                                : fmt::format("::ulpbench::wide::convert<{}, {}, '{}'>", lane,
                                              contains(parts, "sat"), rounding);
    }

    /// C++ cannot overload "?:", which OpenCL applies lane by lane if the condition is a vector.
    void translate_conditional(std::size_t question) {
        std::size_t first = question;
        bool has_vector = false;
        while (first > 0 && !written_[first - 1].is_in("( [ { } , ; ? : = += -= *= /= return")) {
            first = written_[first - 1].is_in(") ]") ? opening(written_, first - 1) : first - 1;
        }
        for (std::size_t index = first; index < question; ++index) {
            has_vector = has_vector || vector_variables_.contains(written_[index].text);
        }
        const std::size_t colon = conditional_operand_end(written_, question + 1);
        const std::size_t last = conditional_operand_end(written_, colon + 1);
        if (has_vector && last < code_.size()) {
            code_[first].text.insert(0, " ::ulpbench::wide::conditional(");
            code_[question].text = ", [&] { return ";
            code_[colon].text = "; }, [&] { return ";
            code_[last].text.insert(0, "; })");
        }
    }

    std::size_t declarator_end(std::size_t index) const {
        return find_outside_brackets(written_, index, "* = [ , ; )");
    }

    /// As against saying where a pointer points.
    bool declares_storage(std::size_t index) const {
        return at(written_, declarator_end(index)).is_in("[ , ;") &&
               at(written_, find_outside_brackets(written_, index, "; )")) == ";" &&
               at(written_, index - 1) != "typedef";
    }

    bool is_in_function(std::size_t index) const {
        return std::ranges::any_of(functions_, [&](const TokenRange& function) {
            return function.first <= index && index < function.last;
        });
    }

    const Tokens& written_;
    Tokens& code_;
    std::vector<TokenRange> functions_;
    std::set<std::string> vector_aliases_;
    std::set<std::string> vector_variables_;
    std::set<std::string> members_; ///< The words inside the source's own structs.
};

} // namespace

void translate_opencl(const SourceUnit& unit, Tokens& code) {
    OpenClTranslator(unit, code).translate();
}

} // namespace ulpbench
