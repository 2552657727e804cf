// What is put before a source: `real`, and what its language's compiler lacks.
#pragma once

#include "core/source/unit.h"

namespace ulpbench {

/// The language's own name for a floating type, or for its vector of `lanes`.
std::string type_name(Dialect dialect, ElementType type, std::string_view lanes = {});

/// What stands for a name of f32, such as "convert_float4" or "FLT_MAX", at a 16-bit type. Names
/// that need no change come back as they are.
std::string short_float_name(const std::string& word, Dialect dialect, ElementType type);

/// Holds only what the source uses and does not define, since all else costs compile time.
/// `real` is the type that the kernel computes in.
std::string prelude_for(const SourceUnit& unit, ElementType real);

/// For a unit that has yet to be read, so that it is not known what it defines. Its types give way
/// to the source's own.
std::string prelude_for_reading(const SourceUnit& unit, ElementType real, bool storage_only);

/// The parts of the C and C++ libraries that device code uses, since NVRTC has no such headers.
std::string cuda_standard_names(const SourceUnit& unit, const std::set<std::string>& words);

} // namespace ulpbench
