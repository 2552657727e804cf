#include "core/experiment/limit_formulas.h"

#include "core/experiment/file/toml_value.h"

#include <fmt/format.h>

namespace ulpbench {

LimitFormulas LimitFormulas::parse(const TomlValue& table) {
    const auto read = [&](std::string_view key) {
        ByPrecision formulas;
        const auto limit = table.find(key);
        if (!limit) {
            return formulas;
        }
        if (limit->is_table()) {
            limit->allow_only({"f16", "bf16", "f32", "f64"});
        }
        for (const Precision precision : all_precisions) {
            if (const auto value = limit->is_table() ? limit->find(name_of(precision)) : limit) {
                formulas[precision] = value->formula();
            }
        }
        return formulas;
    };
    LimitFormulas limits;
    limits.max_ulp_ = read("max_ulp");
    limits.rtol_ = read("rtol");
    limits.atol_ = read("atol");
    return limits;
}

Limits LimitFormulas::at(Precision precision, const Variables& variables) const {
    const auto value_of = [&](const ByPrecision& formulas) -> std::optional<double> {
        const auto found = formulas.find(precision);
        if (found == formulas.end()) {
            return std::nullopt;
        }
        const double value = evaluate(found->second, variables);
        if (!(value >= 0)) {
            throw found->second.place.error(
                fmt::format("a limit must be 0 or more, and this one is {}", format_number(value)));
        }
        return value;
    };
    return {value_of(max_ulp_), value_of(rtol_), value_of(atol_)};
}

} // namespace ulpbench
