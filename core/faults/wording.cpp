#include "core/faults/wording.h"

#include <fmt/format.h>

namespace ulpbench {
namespace {

using engine::FaultKind;

struct Treatment {
    FindingCode code;
    std::string_view advice;
};

Treatment treatment_of(FaultKind kind, bool is_host_code) {
    switch (kind) {
    case FaultKind::write_outside:
    case FaultKind::read_outside:
        return {FindingCode::out_of_bounds,
                "Check the index and its bound against the size of the array."};
    case FaultKind::unwritten_read:
        return {FindingCode::unwritten_read,
                "Give it a value first. An output that the kernel adds to needs fill = 0."};
    case FaultKind::race:
        return {FindingCode::race,
                is_host_code ? "Make it private or a reduction, or use an atomic or a barrier."
                             : "Put a barrier between them, or use an atomic."};
    case FaultKind::race_between_groups:
        return {FindingCode::race, "No barrier orders different groups: use an atomic, a second "
                                   "buffer or a second launch."};
    case FaultKind::divergent_barrier:
        return {FindingCode::divergent_barrier,
                "Take it out of the branch or loop, and let no work-item return before it."};
    case FaultKind::inactive_lane:
        return {FindingCode::inactive_lane,
                "Keep all lanes in the shuffle, and give the spare ones a neutral value."};
    case FaultKind::overflow:
        return {FindingCode::range_exceeded,
                "Scale or clamp the values, rearrange the formula, or use a wider type."};
    case FaultKind::pole:
        return {FindingCode::range_exceeded, "Guard against that operand."};
    case FaultKind::underflow:
        return {FindingCode::range_exceeded,
                "Scale the values up, work with their logarithms, or use a wider type."};
    case FaultKind::nan_made:
        return {FindingCode::nan_made, "Guard against these operands, or give the output "
                                       "allow_nan = true if NaN is meant."};
    case FaultKind::bad_conversion:
        return {
            FindingCode::range_exceeded,
            "Devices differ on the result: clamp it first, or use a conversion that saturates."};
    case FaultKind::integer_overflow:
        return {FindingCode::integer_overflow,
                "Use a wider type, or an unsigned one if it is meant to wrap."};
    case FaultKind::bad_shift:
        return {FindingCode::bad_shift,
                "Devices differ on the result: keep the distance below the width of the type."};
    case FaultKind::undefined_operand:
        return {FindingCode::undefined_operand,
                "The language defines no result for that, and devices differ on it."};
    case FaultKind::unfollowed:
        return {FindingCode::faults_unchecked, ""};
    case FaultKind::tie:
        return {FindingCode::other_branch,
                "Rounding decided a tie, and either answer is fair. To allow for ties, give the "
                "output 'outliers', or 'atol'."};
    case FaultKind::other_decision:
        return {FindingCode::other_branch,
                "Rounding errors before this line turned it. Compute its operands more accurately, "
                "or give the output 'outliers'."};
    case FaultKind::input_write:
        return {FindingCode::input_modified, ""};
    case FaultKind::scratch_read:
        break;
    }
    return {FindingCode::never_written, ""};
}

std::string list_elements(const Reach& reach, bool with_totals) {
    std::vector<std::string> parts;
    for (const Reached& one : reach) {
        const std::string total =
            with_totals ? fmt::format(" of {}", fmt::group_digits(one.elements)) : "";
        parts.push_back(fmt::format("{}{} element{} of {}", fmt::group_digits(one.count), total,
                                    (with_totals ? one.elements : one.count) == 1 ? "" : "s",
                                    one.name));
    }
    return fmt::format("{}", fmt::join(parts, " and "));
}

} // namespace

Finding finding_at(FindingCode code, const engine::SourceLine& source, const std::string& message) {
    return {code,
            source.line > 0 ? fmt::format("{}:{}: {}", source.file, source.line, message) : message,
            source.file, source.line};
}

std::string describe_part(const Coverage& coverage) {
    return coverage.groups_run < coverage.groups
               ? fmt::format("{} of its {} groups", fmt::group_digits(coverage.groups_run),
                             fmt::group_digits(coverage.groups))
               : "its start";
}

Finding describe_launches_left(const Coverage& coverage) {
    return {FindingCode::faults_unchecked,
            fmt::format(
                "Its last {} not checked for races and bad accesses, since the call costs "
                "too much. Give it a smaller size, or fewer steps.",
                coverage.launches_left == 1
                    ? "launch was"
                    : fmt::format("{} launches were", fmt::group_digits(coverage.launches_left)))};
}

Finding describe_fault(const engine::Fault& fault, const Reach& reach, const Coverage& coverage,
                       bool is_host_code) {
    const auto [code, advice] = treatment_of(fault.place.kind, is_host_code);
    std::string message = fault.first + ".";
    if (is_race(fault.place.kind) && !reach.empty()) {
        // Only a sample of the accesses was followed, so a count would be too low.
        message += fmt::format(" That can change {}.", reach.front().name);
    } else if (!reach.empty()) {
        // Of an overflow, only the elements that it changes clearly are counted.
        const bool may_be_more =
            code == FindingCode::range_exceeded && reach.front().count < reach.front().elements;
        message += fmt::format(" It reaches {}{}.", may_be_more ? "at least " : "",
                               list_elements(reach, coverage.is_whole));
    } else if (fault.place.kind == FaultKind::read_outside && coverage.is_whole) {
        message += " The value reaches no output, but the read can crash.";
    }
    if (fault.count > 1) {
        message += fmt::format(" It happens {} times.", fmt::group_digits(fault.count));
    }
    if (!coverage.is_whole && (fault.count > 1 || !reach.empty())) {
        message.insert(message.size() - 1,
                       fmt::format(", in the part that was checked ({})", describe_part(coverage)));
    }
    return finding_at(code, fault.place.source,
                      fmt::format("{} {}", message, fault.advice.empty() ? advice : fault.advice));
}

Finding describe_never_written(const Reach& reach, const std::optional<engine::SourceLine>& read) {
    return finding_at(FindingCode::never_written, read.value_or(engine::SourceLine()),
                      fmt::format("Scratch that no launch wrote ends up as the zeros in {}. Check "
                                  "the launch sizes and the bounds.",
                                  list_elements(reach, true)));
}

} // namespace ulpbench
