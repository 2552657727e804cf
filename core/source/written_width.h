// Which floating type a kernel was written for.
#pragma once

#include "core/source/unit.h"

namespace ulpbench {

/// A struct has that of its first floating field.
std::optional<ElementType> width_of(const DeclaredParameter& parameter);

/// That of the entries' buffers; missing if the entries have no floating type at all.
std::optional<ElementType> written_width(const SourceUnit& unit);

/// Likewise for one kernel. `used` numbers the declarations that it leads to.
std::optional<ElementType> written_width(const SourceUnit& unit, const DeclaredKernel& kernel,
                                         const std::vector<std::size_t>& used);

} // namespace ulpbench
