#include "core/source/kernel_source.h"

#include "core/source/code_outline.h"
#include "core/source/device_code.h"
#include "core/source/preludes.h"
#include "core/source/rewrite.h"
#include "core/source/short_conditionals.h"
#include "core/source/stored_floats.h"
#include "core/source/written_width.h"

#include <fmt/format.h>

namespace ulpbench {
namespace {

/// Images hold f32, and OpenCL converts no vector unasked.
void convert_pixels(Tokens& written) {
    bool wants_f32 = false;
    for (Token& token : written) {
        wants_f32 = token == "float4" || (wants_f32 && !token.is_in("; { }"));
        if (token == "read_imagef" && !wants_f32 && !token.kept) {
            token.text = "ulpbench_read_imagef";
        } else if (token == "write_imagef" && !token.kept) {
            token.text = "ulpbench_write_imagef";
        }
    }
}

/// C++ has an `abs` for floats. In C it takes an int, and cuts the fraction off.
void keep_abs_of_c(SourceUnit& unit) {
    Tokens& written = unit.written.tokens;
    for (std::size_t index = 0; index < written.size() && !unit.declares("abs"); ++index) {
        if (written[index] == "abs" && at(written, index + 1) == "(" &&
            !at(written, index - 1).is_in(". -> :: define")) {
            written[index].text = "ulpbench_int_abs";
        }
    }
}

void rewrite_if_needed(SourceUnit& unit, ElementType real, const ReadAs& how,
                       PreparedSource& prepared) {
    const auto written = written_width(unit);
    if (!written || *written == real) {
        return;
    }
    prepared.rewrite = rewrite_precision(unit, *written, real);
    // The types of the copy show what kept the old width. In 16 bits, that is what the first
    // reading showed.
    if (size_of(real) > 2) {
        reread_unit(unit, how);
    }
    note_rewrite(unit.written.paths.at(1), *written, real, prepared);
}

/// `f32_in_f64` or `f64_in_f32`, naming the first place and listing further lines.
std::optional<Finding> stray_width_finding(const SourceUnit& unit, Precision precision) {
    const bool wide = precision == Precision::f64;
    std::vector<Remark> strays = unit.remarks(wide ? Remark::Kind::f32_use : Remark::Kind::f64_use);
    std::erase_if(strays, [&](const Remark& stray) { return unit.code[stray.range.first].kept; });
    if (strays.empty()) {
        return std::nullopt;
    }
    std::vector<std::string> places;
    for (const Remark& stray : strays) {
        if (std::string place = unit.place(unit.code[stray.range.first]);
            !contains(places, place)) {
            places.push_back(std::move(place));
        }
    }
    constexpr std::size_t most_listed = 5;
    std::string cause = strays.front().text;
    for (std::size_t index = 1; index < std::min(places.size(), most_listed); ++index) {
        cause += (index == 1 ? " (also " : ", ") + places[index];
    }
    cause += places.size() > most_listed ? " and more)" : places.size() > 1 ? ")" : "";
    const Token& first = unit.code[strays.front().range.first];
    if (wide) {
        return unit.finding(FindingCode::f32_in_f64, first,
                            cause + ", which limits this f64 kernel to about 7 digits. Use the "
                                    "kernel's own type, as in (real)0.1 and sqrt(x).");
    }
    return unit.finding(FindingCode::f64_in_f32, first,
                        cause + ", which costs time on most GPUs. Cast it to the kernel's own "
                                "type, as in (real)0.1.");
}

} // namespace

void note_rewrite(const std::string& path, ElementType from, ElementType to,
                  PreparedSource& prepared) {
    if (prepared.rewrite.empty()) {
        return;
    }
    prepared.written_for = static_cast<Precision>(from);
    prepared.findings.push_back(
        {FindingCode::rewritten,
         fmt::format("{} is written for {}, so a copy with that type replaced ran at {}. The "
                     "build report has the diff.",
                     path, name_of(from), name_of(to)),
         path});
}

PreparedSource prepare_source(const KernelSource& source, Precision precision, bool storage_only,
                              const SourceReader& reader) {
    const ElementType stored = element_type(precision);
    const ReadAs how{reader, stored, storage_only};
    SourceUnit unit = read_unit(source, how);
    PreparedSource prepared{.outline = outline_of(unit)};
    const PrecisionBy by =
        source.precision_by.value_or(unit.needs_real() ? PrecisionBy::real : PrecisionBy::rewrite);
    prepared.precision_by = by;
    // C++ can hide such storage in a class. OpenCL C needs each access converted.
    const bool converts_accesses =
        storage_only && source.dialect == Dialect::opencl &&
        (by == PrecisionBy::real || (by == PrecisionBy::rewrite && written_width(unit) != stored));
    const ElementType real = converts_accesses ? ElementType::f32 : stored;

    if (by == PrecisionBy::rewrite) {
        rewrite_if_needed(unit, real, how, prepared);
    } else if (by == PrecisionBy::real && real != ElementType::f32) {
        convert_pixels(unit.written.tokens);
    }
    if (const auto stray = stray_width_finding(unit, precision)) {
        prepared.findings.push_back(*stray);
    }
    if (source.dialect == Dialect::cuda) {
        drop_host_code(unit);
    } else if (source.dialect == Dialect::cpp && source.path.ends_with(".c")) {
        keep_abs_of_c(unit);
    }
    for (const Tokens& entry : unit.entries) {
        prepared.entries.push_back(entry_expression(unit, entry));
    }
    if (!unit.declares("REAL_BYTES")) {
        prepared.text = fmt::format("#define REAL_BYTES {}\n", size_of(stored));
    }
    prepared.text += prelude_for(unit, real);
    if (converts_accesses) {
        const StoredSource converted = with_stored_floats(unit, by == PrecisionBy::real, stored);
        prepared.text += converted.prelude + placed_text(converted.code, unit.written.paths);
        return prepared;
    }
    if (size_of(real) == 2 && source.dialect != Dialect::opencl) {
        promote_beside_literals(unit.written.tokens);
    }
    prepared.text += placed_text(unit.written.tokens, unit.written.paths);
    return prepared;
}

} // namespace ulpbench
