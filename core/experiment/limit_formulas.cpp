#include "core/experiment/limit_formulas.h"

#include "core/experiment/file/toml_value.h"

#include <fmt/format.h>

namespace ulpbench {
namespace {

/// What `read` makes of a key that has one value, or a table of them by precision.
template <class Value>
std::map<Precision, Value> by_precision(const TomlValue& table, std::string_view key,
                                        Value (TomlValue::*read)() const) {
    std::map<Precision, Value> values;
    const auto limit = table.find(key);
    if (!limit) {
        return values;
    }
    if (limit->is_table()) {
        limit->allow_only({"f16", "bf16", "f32", "f64"});
    }
    for (const Precision precision : all_precisions) {
        if (const auto value = limit->is_table() ? limit->find(name_of(precision)) : limit) {
            values[precision] = (*value.*read)();
        }
    }
    return values;
}

} // namespace

std::vector<std::string> LimitFormulas::keys() {
    return {"max_ulp", "rtol", "atol", "outliers", "min_digits", "allow_nan"};
}

LimitFormulas LimitFormulas::parse(const TomlValue& table) {
    LimitFormulas limits;
    limits.max_ulp_ = by_precision(table, "max_ulp", &TomlValue::formula);
    limits.rtol_ = by_precision(table, "rtol", &TomlValue::formula);
    limits.atol_ = by_precision(table, "atol", &TomlValue::formula);
    limits.outliers_ = by_precision(table, "outliers", &TomlValue::formula);
    limits.min_digits_ = by_precision(table, "min_digits", &TomlValue::formula);
    limits.allow_nan_ = by_precision(table, "allow_nan", &TomlValue::boolean);
    return limits;
}

Limits LimitFormulas::at(Precision precision, const Variables& variables, bool allow_nan) const {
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
    const std::optional<double> outliers = value_of(outliers_);
    if (outliers && *outliers >= 1) {
        throw outliers_.at(precision).place.error(
            fmt::format("'outliers' is a share of the elements, such as 1e-6, so it must be below "
                        "1, and this one is {}",
                        format_number(*outliers)));
    }
    return {.max_ulp = value_of(max_ulp_),
            .rtol = value_of(rtol_),
            .atol = value_of(atol_),
            .outliers = outliers,
            .min_digits = value_of(min_digits_),
            .allow_nan = allow_nan_.contains(precision) ? allow_nan_.at(precision) : allow_nan};
}

} // namespace ulpbench
