#include "core/source/kernel_source.h"

#include "core/source/device_code.h"
#include "core/source/preludes.h"
#include "core/source/rewrite.h"
#include "core/source/short_conditionals.h"
#include "core/source/stored_floats.h"
#include "core/source/stray_widths.h"

#include <fmt/format.h>

namespace ulpbench {
namespace {

/// Images hold f32, and OpenCL converts no vector unasked.
void convert_image_reads(Tokens& written) {
    bool wants_f32 = false;
    for (Token& token : written) {
        wants_f32 = token == "float4" || (wants_f32 && !token.is_in("; { }"));
        if (token == "read_imagef" && !wants_f32 && !token.kept) {
            token.text = "ulpbench_read_imagef";
        }
    }
}

void rewrite_if_needed(SourceUnit& unit, ElementType real, PreparedSource& prepared) {
    const auto written = written_width(unit);
    if (!written || *written == real) {
        return;
    }
    prepared.rewrite = rewrite_precision(unit, *written, real);
    if (!prepared.rewrite.empty()) {
        const std::string& path = unit.written.paths.at(1);
        prepared.findings.push_back(
            {FindingCode::rewritten,
             fmt::format("{} is written for {}, so a copy with that type replaced ran at {}. The "
                         "build report has the diff.",
                         path, name_of(*written), name_of(real)),
             path});
    }
}

} // namespace

PreparedSource prepare_source(const KernelSource& source, Precision precision, bool storage_only) {
    const ElementType stored = element_type(precision);
    SourceUnit unit = read_unit(source, stored);
    PreparedSource prepared;
    const PrecisionBy by =
        source.precision_by.value_or(needs_real(unit) ? PrecisionBy::real : PrecisionBy::rewrite);
    prepared.precision_by = by;
    // C++ can hide such storage in a class. OpenCL C needs each access converted.
    const bool converts_accesses =
        storage_only && source.dialect == Dialect::opencl &&
        (by == PrecisionBy::real || (by == PrecisionBy::rewrite && written_width(unit) != stored));
    const ElementType real = converts_accesses ? ElementType::f32 : stored;

    if (by == PrecisionBy::rewrite) {
        rewrite_if_needed(unit, real, prepared);
    } else if (by == PrecisionBy::real && real != ElementType::f32) {
        convert_image_reads(unit.written.tokens);
    }
    if (const auto stray = find_stray_width(unit, precision)) {
        prepared.findings.push_back(*stray);
    }
    if (source.dialect == Dialect::cuda) {
        drop_host_code(unit);
    }
    reread_unit(unit, stored);
    for (const Tokens& entry : unit.entries) {
        prepared.entries.push_back(entry_expression(unit, entry));
    }
    if (!unit.macros.contains("REAL_BYTES")) {
        prepared.text = fmt::format("#define REAL_BYTES {}\n", size_of(stored));
    }
    prepared.text += prelude_for(unit, real);
    if (converts_accesses) {
        const StoredSource converted =
            with_stored_floats(unit, by == PrecisionBy::real ? "real" : "float", stored);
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
