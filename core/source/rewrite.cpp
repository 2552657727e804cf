#include "core/source/rewrite.h"

#include "core/base/error.h"
#include "core/source/diff.h"
#include "core/source/float_names.h"
#include "core/source/preludes.h"

#include <cfloat>
#include <fmt/format.h>

namespace ulpbench {
namespace {

class Rewriter {
public:
    Rewriter(const SourceUnit& unit, ElementType from, ElementType to)
        : unit_(unit), from_(from), to_(to) {}

    void rewrite(Tokens& tokens) const {
        bool open = true; // false in directives, but for the body of a macro
        for (std::size_t index = 0; index < tokens.size(); ++index) {
            Token& token = tokens[index];
            if (token.starts_line) {
                open = !token.in_directive;
            }
            if (open && !token.kept) {
                const std::string text =
                    token.is_word() ? name_for(tokens, index) : literal_for(token);
                token.text = text.empty() ? token.text : text;
                drop_pasted_suffix(tokens, index);
                narrow_power(tokens, index);
            }
            open = open || at(tokens, index - 1) == "define";
        }
    }

private:
    /// Then "sqrtf" would not do for every "sqrt".
    bool has_complex() const { return contains(unit_.written.system_headers, "<complex>"); }

    /// Of "#define LITERAL(x) x##f".
    void drop_pasted_suffix(Tokens& tokens, std::size_t index) const {
        if (to_ == ElementType::f64 && tokens[index].is_in("f F") &&
            at(tokens, index - 1) == "##") {
            tokens[index - 1].text = tokens[index].text = "";
        }
    }

    /// std::pow(x, 2) gives a double whatever `x` is.
    void narrow_power(Tokens& tokens, std::size_t index) const {
        if (to_ == ElementType::f32 && tokens[index] == "pow" && at(tokens, index - 2) == "std" &&
            at(tokens, index + 1) == "(" && !has_complex()) {
            tokens[index - 2].text.clear();
            tokens[index].text = "powf";
        }
    }

    std::string literal_for(const Token& token) const {
        const auto literal = float_literal(token);
        if (!literal) {
            return {};
        }
        if (to_ == ElementType::f64) {
            return literal->is_f32() ? literal->digits : "";
        }
        const bool fits =
            literal->value <= FLT_MAX && (literal->value >= FLT_MIN || literal->value == 0);
        const bool is_source =
            from_ == ElementType::f64 ? literal->suffix.empty() : literal->is_f32();
        if (!fits || !is_source) {
            return {};
        }
        return literal->digits +
               (to_ == ElementType::f16 && unit_.dialect == Dialect::opencl ? "h" : "f");
    }

    std::string name_for(const Tokens& tokens, std::size_t index) const {
        const std::string& word = tokens[index].text;
        const Token& before = at(tokens, index - 1);
        if (before.is_in(". -> long")) {
            return {};
        }
        if (floating_width(word, unit_.dialect) == from_ && !word.ends_with("Complex")) {
            return unit_.declares(word) ? "" : type_name(unit_.dialect, to_, lane_suffix(word));
        }
        std::string name;
        if (to_ == ElementType::f64) {
            name = f64_name(word, unit_.dialect);
        } else if (from_ == ElementType::f64) {
            // Overloads choose the width of std::sqrt; and "round" may be a variable.
            const bool is_call = at(tokens, index + 1) == "(" && before != "::" && !has_complex();
            name = is_math_function(word) && !is_call ? "" : f32_name(word, unit_.dialect);
        }
        if (size_of(to_) == 2) {
            name = short_float_name(name.empty() ? word : name, unit_.dialect, to_);
        }
        return name.empty() || is_own(word) ? "" : name;
    }

    /// A name that the source defines keeps its meaning, unless it only adds overloads for vectors.
    bool is_own(const std::string& word) const {
        return unit_.declares(word) && !is_f32_function(word, unit_.dialect) &&
               !word.starts_with("make_");
    }

    const SourceUnit& unit_;
    ElementType from_;
    ElementType to_;
};

/// Overloads and specialisations that exist for both types stay, or they would collide.
void keep_twins(SourceUnit& unit, const Declarations& declarations) {
    const std::vector<bool> has_twin = have_twins(unit, declarations);
    for (std::size_t number = 0; number < declarations.size(); ++number) {
        const Declaration& declaration = declarations[number];
        if (!has_twin[number]) {
            keep_twins(unit, declaration.members);
            continue;
        }
        const std::size_t last = unit.code[declaration.whole.last - 1].site;
        for (std::size_t index = unit.code[declaration.whole.first].site; index <= last; ++index) {
            unit.written.tokens[index].kept = true;
        }
        for (std::size_t index = declaration.whole.first; index < declaration.whole.last; ++index) {
            unit.code[index].kept = true;
        }
    }
}

/// In "float exp = expf(x)" the variable would hide the function that "expf" becomes.
void rename_hiding_variables(SourceUnit& unit) {
    std::set<std::string> called;
    for (const Token& token : unit.code) {
        if (token.is_word() && is_f32_function(token.text, unit.dialect)) {
            called.insert(f64_name(token.text, unit.dialect));
        }
    }
    std::set<std::string> hiding;
    for (std::size_t index = 0; index < unit.code.size(); ++index) {
        if (called.contains(unit.code[index].text) && at(unit.code, index + 1) != "(" &&
            at(unit.code, index - 1) != "::") {
            hiding.insert(unit.code[index].text);
        }
    }
    Tokens& written = unit.written.tokens;
    for (std::size_t index = 0; index < written.size(); ++index) {
        if (hiding.contains(written[index].text) && at(written, index + 1) != "(") {
            written[index].text += "_value";
        }
    }
}

std::string mask_lane(ElementType type) {
    return type == ElementType::f64 ? "long" : type == ElementType::f32 ? "int" : "short";
}

/// OpenCL compares vectors into integers of their own width, so in "int4 big = x > 1.0f" the type
/// of `big` follows that of `x`.
void resize_vector_masks(SourceUnit& unit, ElementType from, ElementType to) {
    for (const Remark& mask : unit.remarks(Remark::Kind::mask_type)) {
        const std::string lanes = std::to_string(mask.number.lanes);
        Token& written = unit.written.tokens[unit.code[mask.range.first].site];
        if (mask.number.element == from && written == mask_lane(from) + lanes && !written.kept) {
            written.text = mask_lane(to) + lanes;
        }
    }
    for (const Remark& call : unit.remarks(Remark::Kind::scalar_select)) {
        Token& written = unit.written.tokens[unit.code[call.range.first].site];
        if (written == "select" && !written.kept && !unit.declares("select")) {
            written.text = "ulpbench_select";
        }
    }
}

/// Whether the source has this entry for any floating type, so that naming another is enough.
bool is_generic(const SourceUnit& unit, std::size_t index, ElementType from) {
    const Tokens& entry = unit.written_entries[index];
    const Declaration* definition = unit.definition(index);
    return definition != nullptr && definition->is_template &&
           mentions(entry, {0, entry.size()},
                    from == ElementType::f32 ? "float float2 float4" : "double double2 double4") &&
           !contains(widths_in(unit, unit.code, definition->parameters), from);
}

} // namespace

std::string rewrite_precision(SourceUnit& unit, ElementType from, ElementType to) {
    const auto refuse = [&](const std::string& place, const std::string& reason) {
        return Error(ErrorCode::unsupported,
                     fmt::format("{}: the kernel cannot be rewritten from {} to {}: {}. Give it "
                                 "precisions = [\"{}\"], or put such code between \"// ulpbench: "
                                 "keep\" and \"// ulpbench: end\"",
                                 place, name_of(from), name_of(to), reason, name_of(from)));
    };
    if (size_of(from) == 2) {
        throw refuse(unit.written.paths.at(1), "only float and double can be replaced. With "
                                               "precision_by = \"source\" it runs as it is");
    }
    const Rewriter rewriter(unit, from, to);
    bool all_generic = true;
    for (std::size_t entry = 0; entry < unit.entries.size(); ++entry) {
        all_generic = all_generic && is_generic(unit, entry, from);
    }
    if (!all_generic) {
        keep_twins(unit, unit.declarations);
        for (const Remark& use : unit.remarks(Remark::Kind::bit_use)) {
            if (const Token& token = unit.code[use.range.first]; !token.kept) {
                throw refuse(unit.place(token), use.text);
            }
        }
        if (to == ElementType::f64) {
            rename_hiding_variables(unit);
        }
        resize_vector_masks(unit, from, to);
        rewriter.rewrite(unit.written.tokens);
        rewriter.rewrite(unit.code);
    }
    std::string diff = changes_as_diff(unit.written);
    for (Tokens& entry : unit.written_entries) {
        const std::string before = spelled(entry, {0, entry.size()});
        rewriter.rewrite(entry);
        const std::string after = spelled(entry, {0, entry.size()});
        if (after != before) {
            diff += fmt::format("--- entry\n+++ entry\n@@ -1,1 +1,1 @@\n-{}\n+{}\n", before, after);
        }
    }
    for (Tokens& entry : unit.entries) {
        rewriter.rewrite(entry);
    }
    return diff;
}

} // namespace ulpbench
