// Finds code whose meaning depends on how many bits a float has, so that no other width will do.
#pragma once

#include "core/source/unit.h"

namespace ulpbench {

struct WidthDependence {
    Token token;
    std::string reason; ///< "'as_uint' reads the bits of a float".
};

/// The first such place in the code that the entries use.
std::optional<WidthDependence> find_width_dependence(const SourceUnit& unit, bool spare_kept);

} // namespace ulpbench
