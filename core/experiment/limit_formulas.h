// An output's `max_ulp`, `rtol` and `atol`, which may follow the parameters.
#pragma once

#include "core/experiment/formula.h"
#include "core/results/output_errors.h"

#include <map>
#include <optional>

namespace ulpbench {

class TomlValue;

class LimitFormulas {
public:
    /// Takes those of the three keys that the table has, each a formula or a table by precision.
    static LimitFormulas parse(const TomlValue& table);

    /// Throws `experiment` for a limit that is negative or NaN.
    Limits at(Precision precision, const Variables& variables) const;

private:
    using ByPrecision = std::map<Precision, Formula>;

    ByPrecision max_ulp_;
    ByPrecision rtol_;
    ByPrecision atol_;
};

} // namespace ulpbench
