#include "core/mend/retype.h"

#include "core/mend/pairs.h"
#include "core/source/float_names.h"
#include "core/source/preludes.h"

#include <fmt/format.h>

namespace ulpbench {
namespace {

using Kind = Expression::Kind;
/// Missing for an integer. The order of ElementType is that of the widths.
using Width = std::optional<ElementType>;

/// It gives back one of its operands, in whatever type they have.
bool only_selects(const std::string& name) {
    return in_list(name, "min max fmin fmax fabs abs clamp") || name.starts_with("__shfl") ||
           name.starts_with("sub_group_") || name.starts_with("work_group_");
}

/// One pass over the code, with a given set of symbols in the target type.
class RetypingPass {
public:
    RetypingPass(const EditableCode& code, const Retyping& how, const std::set<int>& changed)
        : edits(code), code_(code), how_(how), changed_(changed) {
        for (const int root : code.code().roots) {
            visit(root);
        }
        for (const int symbol : changed) {
            edits.replace(one_token(code.code().symbols[symbol].type), name_of_type(how.target));
        }
        if (how.as_pairs) {
            edits.prepend(pair_functions(used_pairs_));
        } else if (size_of(how.target) == 2 && code.dialect() == Dialect::cuda) {
            edits.prepend(fmt::format("#include <cuda_{}.h>\n",
                                      how.target == ElementType::f16 ? "fp16" : "bf16"));
        }
    }

    TextEdits edits;
    std::set<int> given_target; ///< The symbols that get a value in the target type.
    std::set<int> given_other;  ///< Those that get one that it cannot hold.

private:
    static TokenRange one_token(std::size_t token) { return {token, token + 1}; }

    bool is_pair(Width width) const { return how_.as_pairs && width == ElementType::f64; }
    /// Such a type does not mix with others unless it is told to.
    bool is_strict(Width width) const { return is_pair(width) || (width && size_of(*width) == 2); }
    bool is_chosen(const Expression& node) const {
        return how_.lines.contains(code_.line_of(node.mark)) && code_.is_written(node.mark);
    }
    std::string name_of_type(ElementType type) const {
        return is_pair(type) ? "pair" : type_name(code_.dialect(), type);
    }
    Width written_width(const Expression& node) const {
        return node.width ? Width(code_.width_at_point(*node.width)) : std::nullopt;
    }
    Width wanted_width(const Expression& node) const {
        const Width written = written_width(node);
        return !is_chosen(node) ? written
               : how_.widens    ? std::max(written, Width(how_.target))
                                : std::min(written, Width(how_.target));
    }
    ElementType width_of_symbol(int symbol) const {
        return changed_.contains(symbol) ? how_.target
                                         : code_.width_at_point(code_.code().symbols[symbol].width);
    }

    std::string pair_call(const std::string& name) {
        return *used_pairs_.insert("pair_" + name).first + "(";
    }

    std::optional<FloatLiteral> literal_at(const Expression& node) const {
        return node.kind == Kind::literal && code_.is_written(node.mark)
                   ? float_literal(code_.token(node.mark))
                   : std::nullopt;
    }

    /// The T of "(T)x", "T(x)" or "static_cast<T>(x)".
    std::optional<std::size_t> type_of_cast(const Expression& node) const {
        const std::size_t first = node.range.first;
        const std::size_t type = code_.token(first) == "("             ? first + 1
                                 : code_.token(first) == "static_cast" ? first + 2
                                                                       : first;
        return node.kind == Kind::cast && code_.token(type + 1).is_in("( ) >") &&
                       code_.is_written(type)
                   ? std::optional(type)
                   : std::nullopt;
    }

    void convert(int expression, Width from, Width to) {
        const Expression& node = code_[expression];
        const std::optional<FloatLiteral> literal = literal_at(node);
        if (from == to || !to) {
            return;
        }
        if (is_pair(to) && literal && !literal->is_exact_in_f32()) {
            edits.replace(node.range, pair_literal(literal->value));
        } else if (is_pair(from) || is_pair(to)) {
            edits.wrap(node.range, pair_call(is_pair(to) ? "of" : "value"), ")");
        } else if (literal && size_of(*to) > 2) {
            edits.replace(node.range, literal->digits + (to == ElementType::f32 ? "f" : ""));
        } else if (const auto type = type_of_cast(node); type && (to < from || !how_.widens)) {
            edits.replace(one_token(*type), name_of_type(*to));
        } else {
            const bool is_loose =
                contains(std::array{Kind::binary, Kind::choice, Kind::assignment}, node.kind) ||
                (!node.width && node.operands.size() > 1 &&
                 code_.token(node.range.last - 1) != "]");
            edits.wrap(node.range, fmt::format("({}){}", name_of_type(*to), is_loose ? "(" : ""),
                       is_loose ? ")" : "");
        }
    }

    std::vector<Width> visit_operands(const Expression& node) {
        std::vector<Width> widths;
        widths.reserve(node.operands.size());
        for (const int operand : node.operands) {
            widths.push_back(visit(operand));
        }
        return widths;
    }

    /// Gives the operands from `first` on the types that the code around them expects.
    void convert_back(const Expression& node, const std::vector<Width>& widths,
                      std::size_t first = 0) {
        for (std::size_t at = first; at < widths.size(); ++at) {
            convert(node.operands[at], widths[at], written_width(code_[node.operands[at]]));
        }
    }

    /// Makes the first two operands combine in that width.
    void balance(const Expression& node, std::vector<Width> widths, Width wanted) {
        const bool is_exact = is_strict(wanted) || is_strict(widths[0]) || is_strict(widths[1]);
        for (const std::size_t at : {0, 1}) {
            if (is_exact || widths[at] > wanted) {
                convert(node.operands[at], widths[at], wanted);
                widths[at] = wanted;
            }
        }
        if (std::max(widths[0], widths[1]) < wanted) {
            const std::size_t at = widths[0] ? 0 : 1;
            convert(node.operands[at], widths[at], wanted);
        }
    }

    std::string pair_operation(char sign) {
        return pair_call(sign == '+' ? "add" : sign == '-' ? "sub" : sign == '*' ? "mul" : "div");
    }

    Width visit_binary(const Expression& node) {
        const std::vector<Width> widths = visit_operands(node);
        if (!code_.is_written(node.mark)) {
            convert_back(node, widths);
            return written_width(node);
        }
        const Width wanted =
            how_.widens ? std::max({wanted_width(node), widths[0], widths[1]}) : wanted_width(node);
        balance(node, widths, wanted);
        if (is_pair(wanted)) {
            edits.replace(one_token(node.mark), ",");
            edits.wrap(node.range, pair_operation(code_.token(node.mark).text[0]), ")");
        }
        return wanted;
    }

    Width visit_cast(const Expression& node) {
        const std::vector<Width> widths = visit_operands(node);
        const std::optional<std::size_t> type = type_of_cast(node);
        const Width wanted = wanted_width(node);
        if (type && wanted != written_width(node) && !is_pair(wanted)) {
            edits.replace(one_token(*type), name_of_type(*wanted));
            return wanted;
        }
        if (!widths.empty() && is_pair(widths[0])) {
            convert_back(node, widths);
        }
        return written_width(node);
    }

    Width visit_own_function(const Expression& node, const std::vector<Width>& widths) {
        const std::vector<int>& parameters = code_.code().symbols[node.symbol].parameters;
        for (std::size_t at = 0; at < std::min(widths.size(), parameters.size()); ++at) {
            if (parameters[at] < 0) {
                convert(node.operands[at], widths[at], written_width(code_[node.operands[at]]));
                continue;
            }
            (widths[at] == how_.target ? given_target : given_other).insert(parameters[at]);
            const Width taken = width_of_symbol(parameters[at]);
            if (is_strict(widths[at]) || is_strict(taken)) {
                convert(node.operands[at], widths[at], taken);
            }
        }
        return width_of_symbol(node.symbol);
    }

    Width visit_call(const Expression& node) {
        const std::vector<Width> widths = visit_operands(node);
        if (node.symbol >= 0) {
            return visit_own_function(node, widths);
        }
        const std::string& name = code_.token(node.mark).text;
        const std::string plain =
            is_f32_function(name, code_.dialect()) ? f64_name(name, code_.dialect()) : name;
        Width wanted = wanted_width(node);
        if (only_selects(plain) && how_.widens && !widths.empty()) {
            wanted = std::max(wanted, std::ranges::max(widths));
        }
        const bool is_known = is_math_function(plain) || only_selects(plain) ||
                              in_list(plain, "mad mix pown powr rootn");
        if (!node.width || !is_known || !code_.is_written(node.mark) ||
            (is_strict(wanted) && !(is_pair(wanted) && plain == "sqrt"))) {
            convert_back(node, widths);
            return written_width(node);
        }
        if (is_pair(wanted)) {
            const std::string call = pair_call("sqrt");
            edits.replace(one_token(node.mark), call.substr(0, call.size() - 1));
        } else if (wanted == ElementType::f64 && plain != name) {
            edits.replace(one_token(node.mark), plain);
        }
        for (std::size_t at = 0; at < widths.size(); ++at) {
            if (widths[at] && (widths[at] != written_width(code_[node.operands[at]]) ||
                               wanted != written_width(node))) {
                convert(node.operands[at], widths[at], wanted);
            }
        }
        return wanted;
    }

    Width visit_assignment(const Expression& node) {
        const Expression& value = code_[node.operands[0]];
        const Width given = visit(node.operands[0]);
        const std::string& sign = code_.token(node.mark).text;
        const bool is_compound = node.range.first != value.range.first && sign != "=";
        const Width held = node.symbol >= 0 ? width_of_symbol(node.symbol) : written_width(node);
        const std::optional<FloatLiteral> literal = literal_at(value);
        if (is_compound
                ? is_chosen(node) && (how_.widens || given <= how_.target)
                : given == how_.target && (is_chosen(value) || value.kind != Kind::binary)) {
            given_target.insert(node.symbol);
        } else if (is_compound || (given && !(literal && literal->value == 0))) {
            given_other.insert(node.symbol);
        }
        if (is_strict(given) || is_strict(held) || (literal && changed_.contains(node.symbol))) {
            convert(node.operands[0], given, held);
        }
        if (is_compound && is_pair(held)) {
            edits.replace(one_token(node.mark), "=");
            edits.wrap(value.range,
                       pair_operation(sign[0]) + code_.text({node.range.first, node.mark}) + ", ",
                       ")");
        }
        return held;
    }

    Width visit(int expression) {
        const Expression& node = code_[expression];
        switch (node.kind) {
        case Kind::literal:
            if (const auto literal = literal_at(node);
                literal && how_.widens && size_of(how_.target) == 8 &&
                !(how_.as_pairs && literal->is_exact_in_f32())) {
                convert(expression, written_width(node), wanted_width(node));
                return wanted_width(node);
            }
            return written_width(node);
        case Kind::variable:
            convert_back(node, visit_operands(node));
            return width_of_symbol(node.symbol);
        case Kind::brackets:
        case Kind::negation:
            return node.operands.empty() ? written_width(node) : visit(node.operands[0]);
        case Kind::binary:
            return visit_binary(node);
        case Kind::cast:
            return visit_cast(node);
        case Kind::call:
            return visit_call(node);
        case Kind::assignment:
            return visit_assignment(node);
        case Kind::choice:
        case Kind::comparison: {
            const std::vector<Width> widths = visit_operands(node);
            const Width common = std::max(widths[0], widths[1]);
            const bool compares_pairs = node.kind == Kind::comparison && is_pair(common);
            balance(node, widths, compares_pairs ? ElementType::f32 : common);
            convert_back(node, widths, 2);
            return node.kind == Kind::choice ? common : std::nullopt;
        }
        default:
            convert_back(node, visit_operands(node));
            return written_width(node);
        }
    }

    const EditableCode& code_;
    const Retyping& how_;
    const std::set<int>& changed_;
    std::set<std::string> used_pairs_;
};

/// The symbols that could take the target type, by the token of their type: they change together.
std::map<std::size_t, std::set<int>> changeable_symbols(const EditableCode& code,
                                                        const Retyping& how) {
    std::map<std::size_t, std::set<int>> groups;
    std::set<std::size_t> barred;
    for (int number = 0; const Symbol& symbol : code.code().symbols) {
        groups[symbol.type].insert(number++);
        const ElementType width = code.width_at_point(symbol.width);
        const bool suits =
            how.widens ? width < how.target && !(how.as_pairs && symbol.kind == Symbol::Kind::array)
                       : width > how.target && symbol.kind == Symbol::Kind::variable;
        if (!suits || symbol.is_fixed || !code.span({symbol.type, symbol.type + 1}) ||
            code.token(symbol.type + 1) == "::") {
            barred.insert(symbol.type);
        }
    }
    std::erase_if(groups, [&](const auto& group) { return barred.contains(group.first); });
    return groups;
}

} // namespace

SourceFiles retype(const EditableCode& code, const Retyping& how) {
    const auto groups = changeable_symbols(code, how);
    // Widening spreads from nothing, and narrowing shrinks from everything, until it is stable.
    std::set<int> changed;
    for (const auto& [type, symbols] : groups) {
        changed.insert(how.widens ? symbols.end() : symbols.begin(), symbols.end());
    }
    while (true) {
        const RetypingPass pass(code, how, changed);
        const std::size_t before = changed.size();
        const auto gets_target = [&](int symbol) { return pass.given_target.contains(symbol); };
        const auto must_stay = [&](int symbol) {
            return !gets_target(symbol) || pass.given_other.contains(symbol);
        };
        for (const auto& [type, symbols] : groups) {
            if (how.widens && std::ranges::any_of(symbols, gets_target)) {
                changed.insert(symbols.begin(), symbols.end());
            } else if (!how.widens && std::ranges::any_of(symbols, must_stay)) {
                std::erase_if(changed, [&group = symbols](int one) { return group.contains(one); });
            }
        }
        if (changed.size() == before) {
            return pass.edits.apply();
        }
    }
}

} // namespace ulpbench
