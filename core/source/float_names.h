// The types, functions, constants and literals that belong to one width of float.
#pragma once

#include "core/source/unit.h"

namespace ulpbench {

/// The width of "float", "double4", "half" and their like.
std::optional<ElementType> floating_width(std::string_view word, Dialect dialect);

/// "real", "real2", ... "real16".
bool is_real_name(std::string_view word);

/// "4" for "float4".
std::string_view lane_suffix(std::string_view word);

/// A function of C's or CUDA's maths library, by its name for double.
bool is_math_function(std::string_view word);

/// "sqrtf", "__expf", "native_sin": a function that computes in f32 whatever it is given.
bool is_f32_function(std::string_view word, Dialect dialect);

/// "__expf", "native_sin": one that gives up digits for speed.
bool is_approximate_function(std::string_view word, Dialect dialect);

/// The name that does for f64 what `word` does for f32, and the reverse. Empty if there is none.
std::string f64_name(std::string_view word, Dialect dialect);
std::string f32_name(std::string_view word, Dialect dialect);

struct FloatLiteral {
    std::string digits;
    std::string suffix;
    double value = 0;

    bool is_f32() const { return suffix == "f" || suffix == "F"; }
    bool is_exact_in_f32() const { return static_cast<float>(value) == value; }
};

std::optional<FloatLiteral> float_literal(const Token& token);

/// The widths of the floating types in a range of the code, following typedefs and the members
/// of structs, each once and in the order met.
std::vector<ElementType> widths_in(const SourceUnit& unit, const Tokens& tokens, TokenRange range);

/// For each of `siblings`, whether another would be the same declaration if all floating types were
/// one, such as the overload for double beside that for float.
std::vector<bool> have_twins(const SourceUnit& unit, const Declarations& siblings);

} // namespace ulpbench
