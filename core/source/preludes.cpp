#include "core/source/preludes.h"

#include "core/base/error.h"
#include "core/base/paths.h"
#include "core/base/text.h"
#include "core/source/float_names.h"

#include <fmt/format.h>

namespace ulpbench {
namespace {

using Words = std::set<std::string>;

std::string prelude_file(const std::string& name) {
    return read_text(shared_folder("preludes") / name);
}

std::string short_float_maths(const Words& words, std::string_view others) {
    std::string text = prelude_file("short_float.h");
    for (const std::string& word : words) {
        if (is_math_function(word) || in_list(word, others)) {
            text += fmt::format("ULPBENCH_SHORT_FUNCTION({})\n", word);
        }
    }
    return text;
}

/// Those of the source's functions that it does not define.
Words called_names(const SourceUnit& unit) {
    Words names;
    for (std::size_t index = 0; index < unit.code.size(); ++index) {
        if (at(unit.code, index + 1) == "(" && !unit.declares(unit.code[index].text)) {
            names.insert(unit.code[index].text);
        }
    }
    return names;
}

bool wants_real(const SourceUnit& unit, const Words& words) {
    return unit.reading ? unit.needs_real() : std::ranges::any_of(words, is_real_name);
}

std::string real_typedef(const SourceUnit& unit, const std::string& type, const std::string& name) {
    return fmt::format("typedef {} {}{};\n", type, unit.reading ? "" : open_type_prefix, name);
}

/// Macros and not typedefs, because drivers report the types of parameters as they are spelled.
std::string opencl_prelude(const SourceUnit& unit, ElementType real, const Words& words) {
    std::string text;
    for (const char* extension : {"cl_khr_fp64", "cl_khr_fp16"}) {
        text +=
            fmt::format("#ifdef {0}\n#pragma OPENCL EXTENSION {0} : enable\n#endif\n", extension);
    }
    const bool uses_real = wants_real(unit, words);
    for (const std::string lanes : {"", "2", "3", "4", "8", "16"}) {
        const std::string name = "real" + lanes;
        if (uses_real && !unit.declares(name)) {
            const std::string type = type_name(Dialect::opencl, real, lanes);
            text += unit.reading ? fmt::format("#define {} {}\n", name, type)
                                 : "#undef " + name + "\n" + real_typedef(unit, type, name);
            text += fmt::format("#define convert_{} convert_{}\n", name, type);
        }
    }
    text += "#define ulpbench_divide(a, b) ((a) / (b))\n#define ulpbench_recip(a) (1 / (a))\n";
    if (words.contains("ulpbench_write_imagef")) {
        text += "#define ulpbench_write_imagef(image, at, pixel) "
                "write_imagef(image, at, convert_float4(pixel))\n";
    }
    if (words.contains("ulpbench_read_imagef")) {
        const std::string pixel = type_name(Dialect::opencl, real, "4");
        const std::string start = fmt::format(
            "__attribute__((overloadable)) {} ulpbench_read_imagef(__read_only image2d_t image",
            pixel);
        text += fmt::format("{}, int2 at) {{ return convert_{}(read_imagef(image, at)); }}\n",
                            start, pixel);
        for (const std::string& at :
             {std::string("int2"), std::string("float2"), type_name(Dialect::opencl, real, "2")}) {
            text += fmt::format("{}, sampler_t sampler, {} at) {{ return convert_{}(read_imagef("
                                "image, sampler, convert_{}(at))); }}\n",
                                start, at, pixel, at == "int2" ? at : "float2");
        }
    }
    return text;
}

std::string cuda_prelude(const SourceUnit& unit, ElementType real, const Words& words) {
    std::string text = "namespace std {}\n";
    if (size_of(real) == 2) {
        text +=
            fmt::format("#include <cuda_{}.h>\ntypedef {} ulpbench_short;\n",
                        real == ElementType::f16 ? "fp16" : "bf16", type_name(Dialect::cuda, real));
        text += short_float_maths(called_names(unit), "abs isnan isinf isfinite signbit min max");
        text += prelude_file("cuda_short_float.h");
    }
    const bool uses_real = wants_real(unit, words);
    for (const std::string lanes : {"", "2", "3", "4"}) {
        const std::string name = "real" + lanes;
        const std::string type = type_name(Dialect::cuda, real, lanes);
        if (uses_real && !unit.declares(name)) {
            text += real_typedef(unit, type, name);
            if (!lanes.empty() && !unit.declares("make_" + name)) {
                text += fmt::format("#define make_{} make_{}\n", name, type);
            }
        }
    }
    text += "#define ulpbench_divide(a, b) ((double)(a) / (b))\n"
            "#define ulpbench_saturate(a) fmin(fmax((double)(a), 0.0), 1.0)\n";
    return text + "#ifndef ULPBENCH_HAS_HOST_LIBRARY\n" + cuda_standard_names(unit, words) +
           "#endif\n";
}

std::string cpp_prelude(const SourceUnit& unit, ElementType real, const Words& words) {
    const auto uses = [&](const auto& test) {
        return std::ranges::any_of(
            words, [&](const std::string& word) { return test(word) && !unit.declares(word); });
    };
    const Words called = called_names(unit);
    constexpr std::string_view other_maths = "abs isnan isinf isfinite signbit";
    const bool calls_math = std::ranges::any_of(called, [&](const std::string& name) {
        return is_math_function(name) || is_f32_function(name, Dialect::cpp) ||
               in_list(name, other_maths);
    });
    std::string text;
    // Unlike <cmath>, this one makes a plain sqrt(x) compute in the type of x.
    if (calls_math || uses([](const std::string& word) {
            return word.starts_with("M_PI") || in_list(word, "M_E M_LN2 M_SQRT2 INFINITY NAN");
        })) {
        text += "#include <math.h>\n";
    }
    text += uses([](auto& word) { return word.starts_with("FLT_") || word.starts_with("DBL_"); })
                ? "#include <float.h>\n"
                : "";
    text += uses([](auto& word) { return word.ends_with("_t"); })
                ? "#include <stddef.h>\n#include <stdint.h>\n"
                : "";
    if (words.contains("restrict") && !unit.declares("restrict")) {
        text += "#define restrict __restrict\n";
    }
    if (words.contains("ulpbench_int_abs")) {
        text += "#define ulpbench_int_abs(x) __builtin_abs((int)(x))\n";
    }
    if (words.contains("REAL_MPI_TYPE") && !unit.declares("REAL_MPI_TYPE")) {
        text += fmt::format("#define REAL_MPI_TYPE {}\n",
                            real == ElementType::f64 ? "MPI_DOUBLE" : "MPI_FLOAT");
    }
    if (size_of(real) == 2) {
        text += words.contains("numeric_limits") ? "#include <limits>\n" : "";
        text += fmt::format("#define ULPBENCH_BF16 {:d}\n", real == ElementType::bf16);
        text += prelude_file("cpp_short_float.h") + short_float_maths(called, other_maths);
    }
    const bool uses_real = wants_real(unit, words);
    if (uses_real && !unit.declares("real")) {
        text += real_typedef(unit, type_name(Dialect::cpp, real), "real");
    }
    for (const int lanes : {2, 4, 8, 16}) {
        const std::string name = fmt::format("real{}", lanes);
        if (unit.reading ? unit.needs(name) : uses_real) {
            text += real_typedef(unit,
                                 fmt::format("{0} __attribute__((vector_size({1} * sizeof({0})), "
                                             "aligned(sizeof({0})), may_alias))",
                                             unit.reading ? "real" : type_name(Dialect::cpp, real),
                                             lanes),
                                 name);
        }
    }
    return text;
}

/// Whether it may take more from the C++ library than maths functions.
bool uses_cpp_library(const Tokens& code) {
    for (std::size_t index = 0; index < code.size(); ++index) {
        const std::string& name = at(code, index + 2).text;
        const bool is_maths = is_math_function(name) || is_f32_function(name, Dialect::cpp) ||
                              in_list(name, "abs isnan isinf isfinite signbit size_t");
        if (code[index] == "std" && (at(code, index + 1) != "::" || !is_maths)) {
            return true;
        }
    }
    return false;
}

} // namespace

std::string type_name(Dialect dialect, ElementType type, std::string_view lanes) {
    if (size_of(type) > 2) {
        return (type == ElementType::f32 ? "float" : "double") + std::string(lanes);
    }
    if (dialect == Dialect::opencl) {
        return "half" + std::string(lanes);
    }
    if (dialect == Dialect::cpp) {
        return type == ElementType::f16 ? "_Float16" : "ulpbench_bf16";
    }
    if (!lanes.empty()) {
        return "ulpbench_short" + std::string(lanes);
    }
    return type == ElementType::f16 ? "__half" : "__nv_bfloat16";
}

std::string short_float_name(const std::string& word, Dialect dialect, ElementType type) {
    for (const std::string start : {"convert_", "make_"}) {
        if (word.starts_with(start + "float")) {
            return start + type_name(dialect, type, lane_suffix(word));
        }
    }
    if (type == ElementType::f16 && in_list(word, "FLT_MAX MAXFLOAT")) {
        return dialect == Dialect::opencl ? "65504.0h" : "65504.0f";
    }
    if (dialect != Dialect::opencl) {
        return word;
    }
    if (word.starts_with("M_") && word.ends_with("_F")) {
        return "((half)" + word + ")";
    }
    return is_f32_function(word, dialect) || in_list(word, "read_imagef write_imagef")
               ? f64_name(word, dialect)
               : word;
}

std::string prelude_for(const SourceUnit& unit, ElementType real) {
    Words words;
    for (const Token& token : unit.written.tokens) {
        if (is_identifier(token.text)) {
            words.insert(token.text);
        } else if (token.is_word()) { // Rewriting made an expression of it.
            for (const Token& part : tokenize(token.text)) {
                words.insert(part.text);
            }
        }
    }
    for (const Tokens& entry : unit.entries) {
        for (const Token& token : entry) {
            words.insert(token.text);
        }
    }
    switch (unit.dialect) {
    case Dialect::opencl:
        return opencl_prelude(unit, real, words) +
               (words.contains("ulpbench_select")
                    ? "#define ulpbench_select(a, b, c) ((c) ? (b) : (a))\n"
                    : "");
    case Dialect::cuda:
        return cuda_prelude(unit, real, words) + unit.language_prelude;
    default:
        return cpp_prelude(unit, real, words);
    }
}

std::string prelude_for_reading(const SourceUnit& unit, ElementType real, bool storage_only) {
    std::string text;
    // Bessel functions and their kin, with the headers that they need, are two thirds of <cmath>.
    if (unit.dialect == Dialect::cpp && !uses_cpp_library(unit.code)) {
        text += "#define _GLIBCXX_BITS_SPECFUN_H\n";
    }
    text += prelude_for(unit, size_of(real) == 2 ? ElementType::f32 : real);
    // Without it, a source that does not ask has one reading for every precision.
    if (mentions(unit.code, {0, unit.code.size()}, "REAL_BYTES")) {
        text += fmt::format("#define REAL_BYTES {}\n", size_of(real));
    }
    for (const std::string& name : unit.open_types) {
        text += real_typedef(unit, "float", name);
    }
    return storage_only ? text + "#undef cl_khr_fp16\n" : text;
}

} // namespace ulpbench
