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

    Error error(const std::string& message) const {
        return {ErrorCode::experiment, message, file, line};
    }
};

struct Formula {
    std::string text;
    Place place;
};

using Variables = std::map<std::string, double>;

/// Each throws `experiment`, naming the formula's line.
double evaluate(const Formula& formula, const Variables& variables);
/// A whole number of at least `least`.
std::size_t evaluate_size(const Formula& formula, const Variables& variables, std::size_t least);

/// A formula that is parsed once and evaluated many times, by one thread.
class CompiledFormula {
public:
    CompiledFormula(Formula formula, Variables variables);
    CompiledFormula(const CompiledFormula&) = delete;
    CompiledFormula& operator=(const CompiledFormula&) = delete;
    ~CompiledFormula();

    bool uses(const std::string& name) const;
    /// One of the variables given at the start, to be changed between evaluations.
    double& variable(const std::string& name);
    double evaluate() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace ulpbench
