// Numbers in an experiment file may be formulas.
#pragma once

#include "core/base/error.h"

#include <map>
#include <memory>

namespace ulpbench {

/// Where something stands in the experiment file.
struct Place {
    std::string file;
    int line = 0;

    /// A message that quotes a very long name or text loses its middle.
    Error error(const std::string& message) const;
};

struct Formula {
    std::string text;
    Place place;
};

using Variables = std::map<std::string, double>;

/// Each throws `experiment`, naming the formula's line.
void require_short(const Formula& formula);
double evaluate(const Formula& formula, const Variables& variables);
/// A whole number of at least `least`.
std::size_t evaluate_size(const Formula& formula, const Variables& variables, std::size_t least);

/// A formula that is parsed once and evaluated many times, by one thread.
class CompiledFormula {
public:
    CompiledFormula(Formula formula, const Variables& variables);
    CompiledFormula(const CompiledFormula&) = delete;
    CompiledFormula& operator=(const CompiledFormula&) = delete;
    ~CompiledFormula();

    /// The names of the variables that it reads.
    const std::vector<std::string>& used() const;
    /// A variable, to be changed between evaluations.
    double& variable(const std::string& name);
    double evaluate() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace ulpbench
