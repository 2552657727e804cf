#include "core/mend/formulas.h"

#include <fmt/format.h>

namespace ulpbench {
namespace {

using Found = std::optional<Formulation>;

/// plus - minus.
struct Difference {
    int plus = -1;
    int minus = -1;
};

std::string difference_text(const Algebra& algebra, int plus, int minus) {
    return simplified_sum(algebra.all_terms(plus), algebra.all_terms(minus, true));
}

Found use_log1p(const Algebra& algebra, int expression) {
    const std::optional<int> inside = algebra.argument(expression, "log");
    if (!inside) {
        return std::nullopt;
    }
    std::string rest;
    if (const std::vector<int> parts = algebra.factors(*inside, "/"); !parts.empty()) {
        rest = difference_text(algebra, parts[0], parts[1]) + " / " + algebra.factor(parts[1]);
    } else if (const std::vector<WrittenTerm> terms = algebra.all_terms(*inside);
               std::ranges::any_of(terms, [](const WrittenTerm& term) {
                   return term.key == "1" && !term.is_negative;
               })) {
        rest = simplified_sum(terms, {{"1", "1", true}});
        rest = rest.starts_with('(') && rest.find_first_of(" -") != std::string::npos
                   ? rest.substr(1, rest.size() - 2)
                   : rest;
    }
    return rest.empty() ? Found()
                        : Formulation{"Use log1p", algebra.call_like(expression, "log1p", rest)};
}

Found use_hypot(const Algebra& algebra, int expression) {
    const std::optional<int> inside = algebra.argument(expression, "sqrt");
    const std::vector<Term> terms = inside ? algebra.two_terms(*inside) : std::vector<Term>();
    std::vector<std::string> sides;
    for (const Term& term : terms) {
        if (const auto side = algebra.root_of_square(term.expression); side && !term.is_negative) {
            sides.push_back(algebra.text(*side));
        }
    }
    return sides.size() != 2
               ? Found()
               : Formulation{"Use hypot",
                             algebra.call_like(expression, "hypot", sides[0] + ", " + sides[1])};
}

Found use_expm1(const Algebra& algebra, const Difference& sides) {
    const std::optional<int> first = algebra.argument(sides.plus, "exp");
    const std::optional<int> second = algebra.argument(sides.minus, "exp");
    std::string text;
    if (first && second) {
        text = algebra.factor(sides.minus) + " * " +
               algebra.call_like(sides.plus, "expm1",
                                 algebra.text(*first) + " - " + algebra.factor(*second));
    } else if (first && algebra.is_number(sides.minus, 1)) {
        text = algebra.call_like(sides.plus, "expm1", algebra.text(*first));
    } else if (second && algebra.is_number(sides.plus, 1)) {
        text = "-" + algebra.call_like(sides.minus, "expm1", algebra.text(*second));
    }
    return text.empty() ? Found() : Formulation{"Use expm1", text};
}

Found subtract_from_one(const Algebra& algebra, const Difference& sides) {
    const bool one_is_first = algebra.is_number(sides.plus, 1);
    const int call = one_is_first ? sides.minus : sides.plus;
    if (!one_is_first && !algebra.is_number(sides.minus, 1)) {
        return std::nullopt;
    }
    const char* const sign = one_is_first ? "" : "-";
    if (const std::optional<int> angle = algebra.argument(call, "cos")) {
        return Formulation{
            "Use the sine of half the angle",
            fmt::format("{0}2 * {1} * {1}", sign,
                        algebra.call_like(call, "sin", algebra.factor(*angle) + " / 2"))};
    }
    const std::optional<int> inside = algebra.argument(call, "erf");
    return inside ? Formulation{"Use erfc",
                                sign + algebra.call_like(call, "erfc", algebra.text(*inside))}
                  : Found();
}

Found subtract_logarithms(const Algebra& algebra, const Difference& sides) {
    const std::optional<int> first = algebra.argument(sides.plus, "log");
    const std::optional<int> second = algebra.argument(sides.minus, "log");
    return first && second
               ? Formulation{"Use log1p",
                             algebra.call_like(sides.plus, "log1p",
                                               difference_text(algebra, *first, *second) + " / " +
                                                   algebra.factor(*second))}
               : Found();
}

Found subtract_reciprocals(const Algebra& algebra, const Difference& sides) {
    const std::vector<int> first = algebra.factors(sides.plus, "/");
    const std::vector<int> second = algebra.factors(sides.minus, "/");
    if (first.empty() || second.empty() || algebra.key(first[0]) != algebra.key(second[0])) {
        return std::nullopt;
    }
    return Formulation{"Use a common denominator",
                       fmt::format("{} * {} / {}", algebra.factor(sides.plus),
                                   difference_text(algebra, second[1], first[1]),
                                   algebra.factor(second[1]))};
}

Found subtract_roots(const Algebra& algebra, const Difference& sides) {
    const std::optional<int> first = algebra.argument(sides.plus, "sqrt");
    const std::optional<int> second = algebra.argument(sides.minus, "sqrt");
    return first && second
               ? Formulation{"Divide by the sum of the roots",
                             fmt::format("{} / ({} + {})",
                                         difference_text(algebra, *first, *second),
                                         algebra.text(sides.plus), algebra.text(sides.minus))}
               : Found();
}

Found subtract_squares(const Algebra& algebra, const Difference& sides) {
    const auto root = [&](int side) {
        return algebra.is_number(side, 1) ? side : algebra.root_of_square(side);
    };
    const std::optional<int> first = root(sides.plus);
    const std::optional<int> second = root(sides.minus);
    return first && second
               ? Formulation{"Factor the difference of squares",
                             fmt::format("({0} - {1}) * ({0} + {1})", algebra.factor(*first),
                                         algebra.factor(*second))}
               : Found();
}

/// A root and a plain term cancel only where their signs differ, so the term's sign chooses.
Found add_to_root(const Algebra& algebra, int expression, const Term& root, const Term& other) {
    const std::optional<int> inside = algebra.argument(root.expression, "sqrt");
    if (!inside || algebra.argument(other.expression, "sqrt")) {
        return std::nullopt;
    }
    const bool subtracts = root.is_negative != other.is_negative;
    const std::string term = algebra.factor(other.expression);
    const std::string quotient =
        fmt::format("{} / ({} {} {})",
                    simplified_sum(algebra.all_terms(*inside, root.is_negative),
                                   {algebra.square(other.expression, !root.is_negative)}),
                    algebra.text(root.expression), subtracts ? '+' : '-', term);
    return Formulation{"Divide by the conjugate of the root",
                       subtracts && algebra.is_number(other.expression, 1)
                           ? quotient
                           : fmt::format("({} {} 0 ? {} : {})", term, subtracts ? '>' : '<',
                                         quotient, algebra.text(expression))};
}

/// With two products, a second fma recovers what the rounding of one of them lost.
Found use_fma(const Algebra& algebra, const Term& product, const Term& other) {
    const std::vector<int> first = algebra.factors(product.expression);
    const std::vector<int> second = algebra.factors(other.expression);
    if (first.empty()) {
        return std::nullopt;
    }
    const auto sign = [](bool is_negative) { return is_negative ? "-" : ""; };
    std::string text = fmt::format("fma({}{}, {}, {}{})", sign(product.is_negative),
                                   algebra.factor(first[0]), algebra.text(first[1]),
                                   sign(other.is_negative), algebra.factor(other.expression));
    if (!second.empty()) {
        text = fmt::format("({} {} fma({}, {}, -{}))", text, other.is_negative ? '-' : '+',
                           algebra.text(second[0]), algebra.text(second[1]),
                           algebra.factor(other.expression));
    }
    return Formulation{"Use fma", text};
}

} // namespace

std::vector<Formulation> other_formulations(const Algebra& algebra, int expression) {
    std::vector<Found> found{use_log1p(algebra, expression), use_hypot(algebra, expression)};
    if (const std::vector<Term> terms = algebra.two_terms(expression); !terms.empty()) {
        if (terms[0].is_negative != terms[1].is_negative) {
            const std::size_t plus = terms[0].is_negative ? 1 : 0;
            const Difference sides{terms[plus].expression, terms[1 - plus].expression};
            for (const auto rule : {use_expm1, subtract_from_one, subtract_logarithms,
                                    subtract_reciprocals, subtract_roots, subtract_squares}) {
                found.push_back(rule(algebra, sides));
            }
        }
        found.push_back(add_to_root(algebra, expression, terms[0], terms[1]));
        found.push_back(add_to_root(algebra, expression, terms[1], terms[0]));
        const Found fused = use_fma(algebra, terms[0], terms[1]);
        found.push_back(fused ? fused : use_fma(algebra, terms[1], terms[0]));
    }
    std::vector<Formulation> all;
    for (Found& one : found) {
        if (one) {
            all.push_back(std::move(*one));
        }
    }
    return all;
}

} // namespace ulpbench
