#include "core/source/vector_masks.h"

#include "core/source/float_names.h"

namespace ulpbench {
namespace {

std::string mask_lane(ElementType type) {
    return type == ElementType::f64 ? "long" : type == ElementType::f32 ? "int" : "short";
}

/// The variables, parameters and pointers of one declaration that are vectors of `width`.
std::set<std::string> vectors_in(const SourceUnit& unit, TokenRange range, ElementType width) {
    std::set<std::string> names;
    const Tokens& code = unit.code;
    for (std::size_t type = range.first; type < range.last; ++type) {
        if (lane_suffix(code[type].text).empty() || at(code, type + 1) == ")" ||
            floating_width(code[type].text, Dialect::opencl) != width) {
            continue;
        }
        // Among parameters a comma brings another type.
        const std::size_t end = find_outside_brackets(code, type, "; )");
        const std::size_t last =
            at(code, end) == ";" ? end : find_outside_brackets(code, type, ", )");
        for (const std::size_t name : declarators(code, {type, last})) {
            names.insert(code[name].text);
        }
    }
    return names;
}

/// Whether the expression compares whole `vectors`, and nothing turns the result into another type.
bool is_mask(const Tokens& code, TokenRange expression, const std::set<std::string>& vectors) {
    bool has_vector = false;
    for (std::size_t index = expression.first; index < expression.last; ++index) {
        const Token& token = code[index];
        if (token.is_in("? select any all dot length distance") ||
            token.text.starts_with("convert_") || token.text.starts_with("as_")) {
            return false;
        }
        const std::size_t end = at(code, index + 1) == "[" ? closing(code, index + 1) : index;
        has_vector = has_vector || (vectors.contains(token.text) && at(code, index - 1) != "." &&
                                    at(code, end + 1) != ".");
    }
    return has_vector && mentions(code, expression,
                                  "< > <= >= == != isless islessequal isgreater isgreaterequal "
                                  "isequal isnotequal isnan isinf isfinite signbit");
}

} // namespace

void resize_vector_masks(SourceUnit& unit, ElementType from, ElementType to) {
    const Tokens& code = unit.code;
    for (const Declaration& function : unit.declarations) {
        const std::set<std::string> vectors = vectors_in(unit, function.whole, from);
        for (std::size_t index = function.body.first; index < function.body.last; ++index) {
            const std::string lanes(lane_suffix(code[index].text));
            Token& written = unit.written.tokens[code[index].site];
            if (!lanes.empty() && written == mask_lane(from) + lanes && !written.kept &&
                at(code, index + 2) == "=" &&
                is_mask(code, {index + 3, find_outside_brackets(code, index, ", ;")}, vectors)) {
                written.text = mask_lane(to) + lanes;
            }
        }
    }
}

} // namespace ulpbench
