#include "core/reference/widening/widen.h"

#include "core/base/error.h"
#include "core/base/paths.h"
#include "core/reference/widening/dialects.h"
#include "core/reference/widening/wide_numbers.h"
#include "core/source/device_code.h"
#include "core/source/float_names.h"
#include "core/source/rewrite.h"
#include "core/source/width_dependence.h"

#include <fmt/format.h>

namespace ulpbench {
namespace {

std::string reason_to_refuse(const Tokens& code, std::size_t index) {
    const Token& token = code[index];
    if (token == "CLK_FILTER_LINEAR" || token.text.starts_with("tex1D") ||
        token.text.starts_with("tex2D") || token.text.starts_with("tex3D")) {
        return "textures and filtered images are computed by hardware of a fixed width";
    }
    if (token.is_in("nextafter nextafterf nexttoward isnormal fpclassify")) {
        return fmt::format("'{}' depends on the width of a float", token.text);
    }
    if (token == "vector_size" && !mentions(code, {index, closing(code, index + 1)}, "sizeof")) {
        return "this vector has a fixed size in bytes";
    }
    return {};
}

/// Every later step edits at the partners of brackets.
void refuse_unpaired_brackets(const SourceUnit& unit) {
    if (const auto index = unpaired_bracket(unit.code)) {
        const Token& token = unit.code[*index];
        throw Error(ErrorCode::unsupported, fmt::format("this '{}' has no partner", token.text),
                    unit.written.paths.at(token.file), token.line);
    }
}

void refuse_fixed_widths(const SourceUnit& unit, const Tokens& code) {
    std::optional<WidthDependence> found = find_width_dependence(unit, false);
    for (std::size_t index = 0; index < code.size() && !found; ++index) {
        if (std::string reason = reason_to_refuse(code, index); !reason.empty()) {
            found = {code[index], std::move(reason)};
        }
    }
    if (found) {
        throw Error(ErrorCode::unsupported, found->reason, unit.written.paths.at(found->token.file),
                    found->token.line);
    }
}

/// Of overloads for several floating types, which would now collide, the widest stays.
bool has_wider_twin(const SourceUnit& unit, const Declaration& declaration,
                    const Declarations& siblings) {
    const Declaration* twin = twin_of(unit, declaration, siblings);
    return twin != nullptr &&
           widths_in(unit, unit.code, declaration.head) < widths_in(unit, unit.code, twin->head);
}

void erase_range(Tokens& code, TokenRange range) {
    for (std::size_t index = range.first; index < range.last; ++index) {
        code[index].text.clear();
    }
}

void erase_twins(const SourceUnit& unit, const Declarations& siblings, Tokens& code) {
    for (const Declaration& declaration : siblings) {
        if (has_wider_twin(unit, declaration, siblings)) {
            erase_range(code, declaration.whole);
        } else {
            erase_twins(unit, declaration.members, code);
        }
    }
}

/// The code that the entries use, without what speaks of the old widths.
Tokens needed_code(const SourceUnit& unit) {
    Tokens code = unit.code;
    for (std::size_t index = 0; index < unit.declarations.size(); ++index) {
        const Declaration& declaration = unit.declarations[index];
        const std::size_t first =
            declaration.whole.first + (code[declaration.whole.first] == "extern");
        const bool is_instance = code[first] == "template" && at(code, first + 1) != "<";
        if (is_instance || (!unit.used[index] && !declaration.names.empty())) {
            erase_range(code, declaration.whole);
        }
    }
    erase_twins(unit, unit.declarations, code);
    for (std::size_t index = 0; index < code.size(); ++index) {
        Token& token = code[index];
        if (token.is_in("static_assert _Static_assert") && at(code, index + 1) == "(") {
            erase_range(code, {index, closing(code, index + 1) + 1});
        } else if ((token == "noexcept" && at(code, index + 1) != "(") ||
                   (token == "restrict" && !unit.declares(token.text))) {
            // A run that costs too much is ended by an exception, and C++ has no "restrict".
            token.text.clear();
        } else if (token.kind == Token::Kind::pragma && !token.text.empty()) {
            token.text = "_Pragma(\"" + token.text + "\")";
        }
    }
    return code;
}

/// The kernel is moved into a namespace, so "::sqrt" must follow it there.
void follow_global_names(const SourceUnit& unit, Tokens& code) {
    for (std::size_t index = 0; index < code.size(); ++index) {
        const Token& before = at(unit.code, index - 1);
        const std::string& name = at(unit.code, index + 1).text;
        const bool is_leading =
            before.is_word() ? before.is_in("return using else const") : before != ">";
        if (code[index] == "::" && is_leading &&
            (unit.dialect != Dialect::cpp || unit.declares(name) || name == "std" ||
             is_math_function(name) || is_f32_function(name, unit.dialect))) {
            code[index].text = "::ulpbench_builtins::kernel::";
        }
    }
}

std::string system_includes(const SourceUnit& unit, const Tokens& code) {
    const auto uses = [&](std::string_view list) { return mentions(code, {0, code.size()}, list); };
    std::string text = "namespace std {}\n";
    if (unit.dialect == Dialect::opencl) {
        return text;
    }
    text += "#include <float.h>\n#include <limits.h>\n#include <stddef.h>\n#include <stdint.h>\n";
    text += uses("numeric_limits") ? "#include <limits>\n" : "";
    if (unit.dialect == Dialect::cuda) {
        const bool has_std = uses("std");
        text += has_std ? "#include <array>\n#include <type_traits>\n#include <utility>\n" : "";
        return text + (has_std && uses("complex") ? "#include <complex>\n" : "");
    }
    // The maths headers are slow to compile and are hidden, but bring in much of `std` with them.
    text += uses("std") ? "#include <cmath>\n" : "";
    for (const std::string& header : unit.system_headers) {
        if (!in_list(header, "<cmath> <math.h> \"math.h\"") &&
            (!header.ends_with("intrin.h>") || uses("_mm_prefetch"))) {
            text += fmt::format("#include {}\n", header);
        }
    }
    return text;
}

std::string wide_preludes(Dialect dialect, const Tokens& code) {
    std::vector<std::string> names{"runtime.h", "maths.h"};
    if (dialect == Dialect::opencl) {
        names.insert(names.end(),
                     {"work_items.h", "opencl_vectors.h", "opencl_maths.h", "opencl.h"});
    } else {
        names.emplace_back("c_library.h");
    }
    if (dialect == Dialect::cuda) {
        names.insert(names.end(), {"work_items.h", "cuda_maths.h", "cuda.h"});
        if (mentions(code, {0, code.size()}, "cooperative_groups")) {
            names.emplace_back("cuda_groups.h");
        }
    }
    std::string text;
    for (const std::string& name : names) {
        text += fmt::format("#line 1 \"{}\"\n{}", name,
                            read_text(shared_folder("preludes") / "wide" / name));
    }
    return text;
}

/// What the kernel's namespace starts with.
std::string own_names(const SourceUnit& unit, const std::string& preludes) {
    std::string text = "using namespace ulpbench_builtins;\n";
    for (const std::string lanes : {"", "2", "3", "4", "8", "16"}) {
        if (!needs_real_name(unit, "real" + lanes)) {
            continue;
        }
        text += unit.dialect != Dialect::cpp || lanes.empty()
                    ? fmt::format("typedef ulpbench_wide{0} real{0};\n", lanes)
                    : fmt::format("typedef ulpbench_wide real{0} "
                                  "__attribute__((vector_size({0} * 16), aligned(16)));\n",
                                  lanes);
    }
    // A function of the kernel's own must overload a built-in of that name, and not hide it.
    std::set<std::string> overloaded;
    for (const Declaration& declaration : unit.declarations) {
        const std::string& name = declaration.name();
        const bool is_entry = std::ranges::any_of(
            unit.entries, [&](const Tokens& entry) { return entry_name(entry) == name; });
        const bool may_be_builtin = is_f32_function(name, unit.dialect) ||
                                    preludes.find("(" + name + ",") != std::string::npos ||
                                    preludes.find("(" + name + ")") != std::string::npos ||
                                    preludes.find(" " + name + "(") != std::string::npos;
        if (declaration.kind == Declaration::Kind::function && name != "operator" && !is_entry &&
            (may_be_builtin || name.starts_with("make_"))) {
            Tokens renamed = tokenize(name);
            widen_numbers(unit, {}, renamed);
            overloaded.insert(renamed.at(0).text);
        }
    }
    for (const std::string& name : overloaded) {
        text += fmt::format("}} template <int> void {0}(...); namespace kernel {{ using "
                            "ulpbench_builtins::{0};\n",
                            name);
    }
    return text;
}

bool calls_any(const Tokens& code, std::initializer_list<std::string_view> beginnings) {
    return std::ranges::any_of(code, [&](const Token& token) {
        return std::ranges::any_of(
            beginnings, [&](std::string_view start) { return token.text.starts_with(start); });
    });
}

} // namespace

WidenedSource widen_source(const KernelSource& source, Precision precision,
                           const std::vector<std::string>& symbols) {
    SourceUnit unit = read_unit(source, ElementType::f128);
    if (source.dialect == Dialect::cuda) {
        drop_host_code(unit);
        reread_unit(unit, ElementType::f128);
    }
    refuse_unpaired_brackets(unit);
    Tokens code = needed_code(unit);
    refuse_fixed_widths(unit, code);

    WidenedSource widened;
    if (source.dialect == Dialect::cpp) {
        widened.has_openmp = calls_any(code, {"_Pragma(\"omp", "omp_"});
    } else {
        widened.waits = calls_any(code, {"barrier", "work_group_", "wait_group_events", "__sync",
                                         "__shfl", "__ballot", "__any", "__all", "__activemask",
                                         "__match_", "__reduce_", "cooperative_groups"});
        widened.has_atomics = calls_any(code, {"atomic", "atom_", "__threadfence"});
        widened.waits = keep_warps_in_step(unit, code) || widened.waits;
    }
    const std::string preludes = wide_preludes(source.dialect, code);
    const std::string includes = system_includes(unit, code);

    const bool is_rewritten =
        source.precision_by.value_or(needs_real(unit) ? PrecisionBy::real : PrecisionBy::rewrite) ==
        PrecisionBy::rewrite;
    const FollowingLimits limits{is_rewritten ? written_width(unit) : std::nullopt, precision};
    widen_numbers(unit, limits, code);
    if (source.dialect == Dialect::opencl) {
        translate_opencl(unit, code);
    } else {
        follow_global_names(unit, code);
    }
    if (source.dialect == Dialect::cuda) {
        translate_cuda(unit, code);
    }

    std::string exports;
    for (Tokens entry : unit.entries) {
        const std::string name = fmt::format("ulpbench_entry_{}", widened.entries.size());
        widen_numbers(unit, limits, entry);
        exports += fmt::format("constexpr auto& {} = *{};\n", name, entry_expression(unit, entry));
        widened.entries.push_back("ulpbench_builtins::kernel::" + name);
    }
    for (const std::string& symbol : symbols) {
        exports +=
            fmt::format("extern \"C\" {{ [[gnu::visibility(\"default\")]] "
                        "::ulpbench::wide::Symbol ulpbench_symbol_{0}{{&{0}, sizeof {0}}}; }}\n",
                        symbol);
    }
    const bool has_limits = includes.find("<limits>") != std::string::npos;
    widened.text = fmt::format(
        "{}typedef {} ulpbench_narrow;\n{}\nnamespace ulpbench_builtins {{ namespace kernel "
        "{{\n{}{}"
        "#line 1 \"entry\"\n{}}} }}\n",
        includes, has_limits && precision < Precision::f64 ? "float" : "double", preludes,
        own_names(unit, preludes), placed_text(code, unit.written.paths), exports);
    return widened;
}

} // namespace ulpbench
