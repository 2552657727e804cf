#include "core/experiment/formula.h"

#include "core/base/text.h"
#include "core/source/tokens.h"

#include <fmt/format.h>
#include <muParser.h>

#include <cmath>
#include <numbers>

namespace ulpbench {
namespace {

/// muparser takes no more.
constexpr std::size_t max_formula_bytes = 19999;
constexpr std::size_t quoted_formula_bytes = 120;
constexpr std::size_t most_message_bytes = 1000;

/// A lone "=", which muparser would take as an assignment.
bool has_assignment(std::string_view text) {
    for (std::size_t at = text.find('='); at != std::string_view::npos;
         at = text.find('=', at + 2)) {
        const bool compares = (at > 0 && contains(std::string_view("<>!"), text[at - 1])) ||
                              text.substr(at).starts_with("==");
        if (!compares) {
            return true;
        }
    }
    return false;
}

/// Says how formulas spell what C and Python spell otherwise; empty if the text has none of that.
std::string_view foreign_notation(std::string_view text) {
    constexpr auto notations = std::to_array<std::pair<std::string_view, std::string_view>>({
        {"%", "write a remainder as mod(a, b)"},
        {"**", "write a power as a^b"},
        {"<<", "write a shift as a * 2^b"},
        {"//", "write a whole quotient as floor(a / b)"},
        {"sizeof(", "write real_bytes for the size of a real"},
    });
    for (const auto& [notation, advice] : notations) {
        if (text.find(notation) != std::string_view::npos) {
            return advice;
        }
    }
    return {};
}

/// muparser blames the bracket after a function that it lacks, and the tail of a number.
std::string explain_failure(const mu::Parser& parser, const mu::ParserError& failure,
                            const std::string& text) {
    const std::vector<std::string> distributions{"uniform", "normal", "loguniform", "linspace"};
    std::vector<std::string> functions = distributions;
    for (const auto& function : parser.GetFunDef()) {
        functions.push_back(function.first);
    }
    const Tokens tokens = tokenize(text);
    for (std::size_t index = 0; index < tokens.size(); ++index) {
        const std::string& word = tokens[index].text;
        const bool is_call = tokens[index].is_word() && at(tokens, index + 1) == "(";
        if (is_call && contains(distributions, word)) {
            return fmt::format("{}(a, b) can only be the whole of a 'fill'", word);
        }
        if (is_call && !contains(functions, word)) {
            return fmt::format("unknown function '{}'{}", word, suggestion(word, functions));
        }
        if (tokens[index].kind == Token::Kind::number && !parse_number(word)) {
            return fmt::format("'{}' is no number here; write it like 1000, 2.5 or 2 * n", word);
        }
    }
    return failure.GetMsg();
}

void define_functions(mu::Parser& parser) {
    parser.DefineNameChars("0123456789_.abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ");
    parser.ClearConst();
    parser.DefineConst("pi", std::numbers::pi);
    // The optimiser reorders arithmetic, which would change the last bit of a fill.
    parser.EnableOptimizer(false);
    parser.DefineFun(
        "floor", +[](double x) { return std::floor(x); });
    parser.DefineFun(
        "ceil", +[](double x) { return std::ceil(x); });
    parser.DefineFun(
        "round", +[](double x) { return std::round(x); });
    parser.DefineFun(
        "log2", +[](double x) { return std::log2(x); });
    parser.DefineFun(
        "pow", +[](double x, double y) { return std::pow(x, y); });
    parser.DefineFun(
        "mod", +[](double x, double y) {
            const double rest = std::fmod(x, y);
            return rest != 0 && (rest < 0) != (y < 0) ? rest + y : rest;
        });
}

Error error_in(const Formula& formula, const std::string& reason) {
    return formula.place.error(
        fmt::format("in \"{}\": {}", shortened(formula.text, quoted_formula_bytes), reason));
}

std::optional<double> value_of_name(const std::string& name, const Variables& variables) {
    if (const auto found = variables.find(name); found != variables.end()) {
        return found->second;
    }
    return name == "inf" || name == "nan" ? parse_number(name) : std::nullopt;
}

} // namespace

Error Place::error(const std::string& message) const {
    return {ErrorCode::experiment, shortened(message, most_message_bytes), file, line};
}

void require_short(const Formula& formula) {
    if (formula.text.size() > max_formula_bytes) {
        throw error_in(formula,
                       fmt::format("a formula can have at most {} characters", max_formula_bytes));
    }
}

struct CompiledFormula::State {
    Formula formula;
    Variables variables;
    mu::Parser parser;
    std::vector<std::string> used;

    Error error(const std::string& reason) const { return error_in(formula, reason); }

    /// Only those that it reads, since each of thousands of parameters may be a formula.
    void define_variables(const Variables& known) {
        for (const auto& [name, address] : parser.GetUsedVar()) {
            used.push_back(name);
        }
        if (known.contains("pi")) {
            used.emplace_back("pi"); // muparser then reports the clash with its constant.
        }
        for (const std::string& name : used) {
            const std::optional<double> value = value_of_name(name, known);
            if (!value) {
                std::vector<std::string> names{"inf", "nan"};
                std::ranges::transform(known, std::back_inserter(names),
                                       &Variables::value_type::first);
                std::ranges::sort(names);
                throw error(fmt::format("unknown name '{}'{}", name, suggestion(name, names)));
            }
            parser.DefineVar(name, &(variables[name] = *value));
        }
    }
};

CompiledFormula::CompiledFormula(Formula formula, const Variables& variables)
    : state_(std::make_unique<State>()) {
    State& state = *state_;
    state.formula = std::move(formula);
    require_short(state.formula);
    if (has_assignment(state.formula.text)) {
        throw state.error("a formula cannot assign; compare with ==");
    }
    if (const std::string_view advice = foreign_notation(state.formula.text); !advice.empty()) {
        throw state.error(std::string(advice));
    }
    try {
        define_functions(state.parser);
        state.parser.SetExpr(state.formula.text);
        state.define_variables(variables);
        state.parser.Eval();
        if (state.parser.GetNumResults() != 1) {
            throw state.error("a comma is not a decimal point; write 1.5, not 1,5");
        }
    } catch (const mu::ParserError& failure) {
        throw state.error(explain_failure(state.parser, failure, state.formula.text));
    }
}

CompiledFormula::~CompiledFormula() = default;

const std::vector<std::string>& CompiledFormula::used() const {
    return state_->used;
}

double& CompiledFormula::variable(const std::string& name) {
    return state_->variables[name];
}

double CompiledFormula::evaluate() const {
    return state_->parser.Eval();
}

double evaluate(const Formula& formula, const Variables& variables) {
    // Most formulas are one name or one number, and a loop of steps has thousands of them.
    if (const auto found = variables.find(formula.text); found != variables.end()) {
        return found->second;
    }
    if (const auto number = parse_number(formula.text)) {
        return *number;
    }
    return CompiledFormula(formula, variables).evaluate();
}

std::size_t evaluate_size(const Formula& formula, const Variables& variables, std::size_t least) {
    const double value = evaluate(formula, variables);
    const auto refuse = [&](const std::string& reason) {
        return formula.place.error(fmt::format("\"{}\" gives {}, {}",
                                               shortened(formula.text, quoted_formula_bytes),
                                               format_number(value), reason));
    };
    if (value != std::floor(value)) {
        throw refuse("which is not a whole number; round it with ceil() or floor()");
    }
    if (value < static_cast<double>(least)) {
        throw refuse(fmt::format("and must be at least {}", least));
    }
    if (value > 0x1p53) {
        throw refuse("which is past the limit of 2^53");
    }
    return static_cast<std::size_t>(value);
}

} // namespace ulpbench
