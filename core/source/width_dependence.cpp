#include "core/source/width_dependence.h"

#include "core/base/text.h"
#include "core/source/float_names.h"
#include "core/source/number_types.h"

#include <fmt/format.h>

namespace ulpbench {
namespace {

/// The source's own names for integer types, at any scope.
std::set<std::string> integer_aliases(const Tokens& code) {
    std::set<std::string> aliases;
    for (std::size_t index = 0; index < code.size(); ++index) {
        if (!code[index].is_in("typedef using")) {
            continue;
        }
        const std::size_t end = find_outside_brackets(code, index, ";");
        const bool is_typedef = code[index] == "typedef";
        const std::string& type = at(code, end - (is_typedef ? 2 : 1)).text;
        const auto number = number_type(type);
        if ((number && !is_floating(number->element)) || aliases.contains(type)) {
            aliases.insert(at(code, is_typedef ? end - 1 : index + 1).text);
        }
    }
    return aliases;
}

/// Looks through one declaration, knowing its variables by name.
class WidthSearch {
public:
    WidthSearch(const SourceUnit& unit, const std::set<std::string>& aliases,
                const Declaration& declaration)
        : unit_(unit), code_(unit.code), aliases_(aliases) {
        std::set<std::string> type_parameters;
        for (std::size_t index = declaration.whole.first; index < declaration.whole.last; ++index) {
            if (code_[index].is_in("typename class") &&
                index < declaration.template_parameters.last) {
                type_parameters.insert(at(code_, index + 1).text);
            }
            // One block of shared memory is often carved into arrays of several types.
            const bool shared = mentions(code_, {index - std::min<std::size_t>(index, 2), index},
                                         "__shared__ __local local");
            if (!code_[index].is_word()) {
                continue;
            }
            if (names_integer_type(code_[index].text)) {
                add_variables(index, integers_);
            } else if (!shared && (type_parameters.contains(code_[index].text) ||
                                   is_floating({index, index + 1}))) {
                add_variables(index, floats_);
            }
        }
    }

    std::string reason_at(std::size_t index) const {
        const Token& token = code_[index];
        const std::string_view word = token.text;
        if (token.is_in("asm __asm__ __asm") && !is_empty_assembly(index)) {
            return unit_.dialect == Dialect::cuda
                       ? "inline PTX fixes the width of its operands"
                       : "inline assembly fixes the width of its operands";
        }
        if (token == "wmma" || word.starts_with("__hmma") || word.starts_with("__builtin_amdgcn")) {
            return "tensor-core calls exist only at fixed widths";
        }
        if (word.starts_with("_mm") && word.find("_p") != word.npos && word != "_mm_prefetch") {
            return fmt::format("'{}' works on registers of one fixed type", word);
        }
        if (token == "union" && is_mixed_union(index)) {
            return "this union reads the bits of a float as another type";
        }
        if (reads_bits(index)) {
            return fmt::format("'{}' reads the bits of a float", word);
        }
        if (token.is_in("* &") && is_punning_cast(index)) {
            return "this cast reads the bits of a float as another type";
        }
        return {};
    }

private:
    /// Those of "float a = 1, *b;", or of one parameter.
    void add_variables(std::size_t type, std::set<std::string>& names) const {
        for (std::size_t name = type + 1;; ++name) {
            while (at(code_, name).is_in("* & const restrict __restrict__ __restrict volatile")) {
                ++name;
            }
            if (!at(code_, name).is_word() || !at(code_, name + 1).is_in("= , ; [ ( ) {")) {
                return;
            }
            names.insert(code_[name].text);
            name = find_outside_brackets(code_, name, ", ; )");
            if (at(code_, name) != ",") {
                return;
            }
        }
    }

    bool is_floating(TokenRange range) const {
        for (std::size_t index = range.first; index < range.last; ++index) {
            if (is_real_name(code_[index].text)) {
                return true;
            }
        }
        return !widths_in(unit_, code_, range).empty();
    }

    bool is_empty_assembly(std::size_t index) const {
        return at(code_, find_outside_brackets(code_, index, "(") + 1) == "\"\"";
    }

    bool is_mixed_union(std::size_t index) const {
        const std::size_t open = find_outside_brackets(code_, index, "{ ; ) =");
        const TokenRange body{open, closing(code_, open)};
        return at(code_, open) == "{" && is_floating(body) &&
               std::any_of(code_.begin() + body.first, code_.begin() + body.last,
                           [&](const Token& token) { return names_integer_type(token.text); });
    }

    /// The variable in "x", "&x", "(&x[i])" and the like.
    const std::string& operand(std::size_t index) const {
        while (at(code_, index).is_in("( &")) {
            ++index;
        }
        return at(code_, index).text;
    }

    bool names_integer_type(std::string_view name) const {
        const auto number = number_type(name);
        return number ? !ulpbench::is_floating(number->element)
                      : aliases_.contains(std::string(name));
    }

    /// An integer variable, a cast to an integer type, or a call such as "convert_int4".
    bool is_integer_operand(std::size_t index) const {
        const std::string& name = operand(index);
        const std::vector<std::string> parts = split(name, '_');
        return integers_.contains(name) || names_integer_type(name) ||
               (parts.size() > 1 && in_list(parts[0], "as convert") &&
                names_integer_type(parts[1]));
    }

    bool reads_bits(std::size_t index) const {
        const Token& token = code_[index];
        const std::string_view word = token.text;
        if (token.is_in("memcpy __builtin_memcpy") && at(code_, index + 2) == "&") {
            const std::string& target = operand(index + 1);
            const std::string& origin = operand(find_outside_brackets(code_, index + 2, ", )") + 1);
            return (floats_.contains(origin) && integers_.contains(target)) ||
                   (floats_.contains(target) && integers_.contains(origin));
        }
        if (unit_.dialect == Dialect::opencl && word.starts_with("as_")) {
            return names_integer_type(word.substr(3)) && !is_integer_operand(index + 1);
        }
        return token.is_in("__float_as_int __float_as_uint __double_as_longlong __double2hiint "
                           "__double2loint __half_as_short __half_as_ushort bit_cast "
                           "__builtin_bit_cast");
    }

    /// `index` is the "*" of "(int*)&x" or of "reinterpret_cast<int*>(&x)".
    bool is_punning_cast(std::size_t index) const {
        if (!at(code_, index + 1).is_in(") >")) {
            return false;
        }
        const std::string& variable = operand(index + 2);
        // A pointer to bytes serves for offsets, which can follow the width.
        const Token& type =
            at(code_, index - (at(code_, index - 1).is_in("const volatile") ? 2 : 1));
        if (names_integer_type(type.text) && !type.is_in("char uchar uint8_t")) {
            return floats_.contains(variable) && !integers_.contains(variable);
        }
        const std::size_t address = index + (code_[index + 1] == ">" ? 3 : 2);
        return is_floating({index - 1, index}) && integers_.contains(variable) &&
               !floats_.contains(variable) && at(code_, address) == "&" &&
               at(code_, address + 2) != "[";
    }

    const SourceUnit& unit_;
    const Tokens& code_;
    const std::set<std::string>& aliases_;
    std::set<std::string> floats_;
    std::set<std::string> integers_;
};

} // namespace

std::optional<WidthDependence> find_width_dependence(const SourceUnit& unit, bool spare_kept) {
    const std::set<std::string> aliases = integer_aliases(unit.code);
    for (std::size_t number = 0; number < unit.declarations.size(); ++number) {
        if (!unit.used[number]) {
            continue;
        }
        const TokenRange range = unit.declarations[number].whole;
        const WidthSearch search(unit, aliases, unit.declarations[number]);
        for (std::size_t index = range.first; index < range.last; ++index) {
            std::string reason = search.reason_at(index);
            if (!reason.empty() && !(spare_kept && unit.code[index].kept)) {
                return WidthDependence{unit.code[index], std::move(reason)};
            }
        }
    }
    return std::nullopt;
}

} // namespace ulpbench
