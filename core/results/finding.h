// Remarks on a point, and compiler messages.
#pragma once

#include "core/base/names.h"

namespace ulpbench {

enum class FindingCode {
    unwritten,
    overrun,
    input_modified,
    new_nan,
    overflow,
    flushed_subnormal,
    varies_between_runs,
    f32_in_f64,
    f64_in_f32,
    small_values_lost,
    rewritten,
    not_widened,
    timer_untrusted,
    noisy,
    rounding_likely, ///< A narrow precision fails where f64 passes.
    input_rounding,  ///< Rounding the inputs costs far more than the arithmetic does.
    sampled,         ///< Only some elements have the true reference.
    no_reference,    ///< A faulty kernel, or a kind other than the widened one, gave way.
    storage_only,    ///< 16-bit data, f32 arithmetic.
    printed,
    mostly_unchanged,   ///< Of an output that is updated in place and judged by its own source.
    narrowed,           ///< The reference goes on from rounded bits here.
    reference_mismatch, ///< The device does not compute what its source says.
    nan_made,
    range_exceeded,
    unwritten_read,
    out_of_bounds,
    race,
    inactive_lane,
    integer_overflow,
    bad_shift,
    never_written, ///< Part of a result is scratch that no launch wrote.
    not_finite,    ///< The output and its reference both hold NaN or infinity.
    all_zero,
    divergent_barrier,
    other_branch,      ///< A comparison, or a rounding to an integer, differs in the reference.
    faults_unchecked,  ///< The engine could not look for faults.
    outliers,          ///< Some elements miss the limit, and are allowed to.
    slow_baseline,     ///< A vendor's library does not use all that the processor has.
    tf32,              ///< Products of f32 values keep only 11 bits of each factor.
    synchronises,      ///< A function waits for the GPU, so its time includes the host's work.
    depends_on_lanes,  ///< The results are others where a warp or sub-group has another size.
    undefined_operand, ///< A built-in is given a value for which its language defines no result.
};

constexpr auto names_of(FindingCode /*tag*/) {
    return name_table(
        "unwritten", "overrun", "input_modified", "new_nan", "overflow", "flushed_subnormal",
        "varies_between_runs", "f32_in_f64", "f64_in_f32", "small_values_lost", "rewritten",
        "not_widened", "timer_untrusted", "noisy", "rounding_likely", "input_rounding", "sampled",
        "no_reference", "storage_only", "printed", "mostly_unchanged", "narrowed",
        "reference_mismatch", "nan_made", "range_exceeded", "unwritten_read", "out_of_bounds",
        "race", "inactive_lane", "integer_overflow", "bad_shift", "never_written", "not_finite",
        "all_zero", "divergent_barrier", "other_branch", "faults_unchecked", "outliers",
        "slow_baseline", "tf32", "synchronises", "depends_on_lanes", "undefined_operand");
}

struct Finding {
    FindingCode code = FindingCode::noisy;
    std::string message; ///< What happened and what to try. It holds "file:line" if there is one.
    std::string file;
    int line = 0;
};

enum class Severity { note, warning, error };

constexpr auto names_of(Severity /*tag*/) {
    return name_table("note", "warning", "error");
}

struct Diagnostic {
    Severity severity = Severity::error;
    std::string file; ///< A key of the snapshot's files, where the fault is in one of them.
    int line = 0;     ///< From 1; 0 if unknown.
    int column = 0;
    std::string message;

    /// "file:line:column: message".
    std::string describe() const {
        if (line == 0) {
            return file.empty() ? message : file + ": " + message;
        }
        return file + ":" + std::to_string(line) + ":" + std::to_string(column) + ": " + message;
    }
};

/// How a source gets its precision.
enum class PrecisionBy { real, rewrite, source };

constexpr auto names_of(PrecisionBy /*tag*/) {
    return name_table("real", "rewrite", "source");
}

struct BuildReport {
    bool succeeded = false;
    std::vector<Diagnostic> diagnostics;
    std::string log;       ///< The compiler's own words.
    std::string options;   ///< The flags and defines that it was given.
    std::string rewrite;   ///< A unified diff, if the precision was changed by rewriting.
    std::string resources; ///< Registers, spills and local memory, where the compiler tells.
    std::string assembly;  ///< Only when asked for; never stored.
};

} // namespace ulpbench
