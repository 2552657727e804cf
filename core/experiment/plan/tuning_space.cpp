#include "core/experiment/plan/tuning_space.h"

#include "core/base/text.h"

#include <fmt/format.h>

namespace ulpbench {
namespace {

struct StepTexts {
    std::string entries;
    std::string formulas;
};

void collect_texts(const std::vector<Step>& steps, StepTexts& texts) {
    for (const Step& step : steps) {
        texts.entries += step.entry + " ";
        for (const auto* formulas : {&step.global, &step.grid, &step.local}) {
            for (const Formula& formula : *formulas) {
                texts.formulas += formula.text + " ";
            }
        }
        collect_texts(step.steps, texts);
    }
}

} // namespace

TuningSpace::Rule::Rule(const Formula& source, Variables& variables) : formula(source, variables) {
    for (const std::string& name : formula.used()) {
        if (const auto found = variables.find(name); found != variables.end()) {
            inputs.emplace_back(&formula.variable(name), &found->second);
        }
    }
}

TuningSpace::TuningSpace(const KernelForm& form, Variables variables)
    : form_(form), variables_(std::move(variables)) {
    for (const auto& [name, values] : form.tune) {
        if (!variables_.emplace(name, values.front()).second) {
            throw form.place.error(fmt::format(
                "'{}' in 'tune' already has a meaning in formulas; choose another name", name));
        }
        size_ *= values.size();
    }
    if (form.where.empty()) {
        return;
    }
    for (const auto& [name, define] : form.defines) {
        const bool is_number = !define.is_text || parse_number(define.value.text);
        if (is_number && is_identifier(name) && !variables_.contains(name)) {
            Rule& rule = rules_.emplace_back(define.value, variables_);
            rule.result = &variables_[name];
        }
    }
    for (const Formula& condition : form.where) {
        rules_.emplace_back(condition, variables_);
    }
}

Params TuningSpace::values(std::size_t combination) const {
    Params chosen;
    std::size_t stride = size_;
    for (const auto& [name, list] : form_.tune) {
        stride /= list.size();
        chosen.emplace_back(name, list[combination / stride % list.size()]);
    }
    return chosen;
}

std::optional<std::size_t> TuningSpace::combination_of(const Params& values) const {
    std::size_t combination = 0;
    for (const auto& [name, list] : form_.tune) {
        const double* value = find_named(values, name);
        if (value == nullptr || !contains(list, *value)) {
            return std::nullopt;
        }
        combination = combination * list.size() + (std::ranges::find(list, *value) - list.begin());
    }
    return values.size() == form_.tune.size() ? std::optional(combination) : std::nullopt;
}

bool TuningSpace::holds_for(const Params& values) {
    for (const auto& [name, value] : values) {
        variables_[name] = value;
    }
    for (const Rule& rule : rules_) {
        for (const auto& [input, value] : rule.inputs) {
            *input = *value;
        }
        const double result = rule.formula.evaluate();
        if (rule.result != nullptr) {
            *rule.result = result;
        } else if (!(result < 0 || result > 0)) {
            return false;
        }
    }
    return true;
}

bool TuningSpace::allows(std::size_t combination) {
    return rules_.empty() || holds_for(values(combination));
}

std::vector<std::size_t> TuningSpace::allowed() {
    std::vector<std::size_t> found;
    for (std::size_t combination = 0; combination < size_; ++combination) {
        if (allows(combination)) {
            found.push_back(combination);
        }
    }
    return found;
}

Params TuningSpace::untuned() {
    Params given;
    for (const auto& [name, list] : form_.tune) {
        if (const Define* define = find_named(form_.defines, name)) {
            given.emplace_back(name, evaluate(define->value, variables_));
        }
    }
    // Where the given values break a condition at this size or on this device, they give way.
    for (const Params& fixed : {given, Params{}}) {
        for (std::size_t combination = 0; combination < size_; ++combination) {
            Params chosen = values(combination);
            for (const auto& [name, value] : fixed) {
                *find_named(chosen, name) = value;
            }
            if (holds_for(chosen)) {
                return chosen;
            }
            if (fixed.size() == chosen.size()) {
                break;
            }
        }
    }
    throw form_.where.front().place.error(
        "no combination of the values in 'tune' meets all of 'where'");
}

bool only_shapes_launches(const KernelForm& form, const std::string& name) {
    const auto may_use = [&](const std::string& text) {
        return text.find(name) != std::string::npos || text.find("##") != std::string::npos;
    };
    StepTexts steps;
    collect_texts(form.steps, steps);
    return may_use(steps.formulas) && !may_use(steps.entries) &&
           std::ranges::none_of(form.options, may_use) &&
           std::ranges::none_of(form.files, may_use, &SourceFiles::value_type::second) &&
           std::ranges::none_of(form.defines, [&](const auto& define) {
               return define.second.is_text && may_use(define.second.value.text);
           });
}

} // namespace ulpbench
