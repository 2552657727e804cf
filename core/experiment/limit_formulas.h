// An output's limits, such as `max_ulp` and `rtol`, which may follow the parameters.
#pragma once

#include "core/experiment/formula.h"
#include "core/results/output_errors.h"

#include <map>
#include <optional>

namespace ulpbench {

class TomlValue;

class LimitFormulas {
public:
    /// The keys that `parse` reads.
    static std::vector<std::string> keys();

    /// Takes those of the keys that the table has, each one value or a table by precision.
    static LimitFormulas parse(const TomlValue& table);

    /// `allow_nan` holds where the table does not say. Throws `experiment` for a limit that is
    /// negative or NaN, and for a share of outliers that is not below 1.
    Limits at(Precision precision, const Variables& variables, bool allow_nan = false) const;

private:
    using ByPrecision = std::map<Precision, Formula>;

    ByPrecision max_ulp_;
    ByPrecision rtol_;
    ByPrecision atol_;
    ByPrecision outliers_;
    ByPrecision min_digits_;
    std::map<Precision, bool> allow_nan_;
};

} // namespace ulpbench
