#include "core/analysis/trace_views.h"

#include "core/base/text.h"
#include "core/results/finding_weight.h"

#include <fmt/format.h>

#include <cmath>
#include <sstream>

namespace ulpbench {
namespace {

/// A loss of fewer digits is ordinary rounding, and no line's fault.
constexpr double least_loss = 1;
constexpr int context_lines = 2;
constexpr int bar_length = 10;

std::string place_of(const std::string& file, int line) {
    return line == 0 ? "a library's code" : fmt::format("{}:{}", file, line);
}

std::string bar(double share) {
    std::string text;
    for (long done = 0; done < std::lround(share * bar_length); ++done) {
        text += "█";
    }
    return text.empty() && share >= 0.005 ? "▏" : text;
}

Sentence describe_match(const Point& point) {
    const Trace& trace = *point.trace;
    const std::optional<double> digits = least_digits(point);
    std::string text = fmt::format(
        "With every line rounding, the emulation has {:.1f} right digits", trace.digits);
    if (trace.same_bits) {
        text +=
            fmt::format(", and the device's very bits in {:.0f}% of {} ({} multiply-adds)",
                        std::floor(100 * *trace.same_bits), format_count(trace.elements, "element"),
                        trace.fuses ? "with fused" : "with no fused");
    }
    if (trace_explains(point)) {
        return {Tone::neutral, text + "."};
    }
    return {Tone::warning,
            text + fmt::format(". The device has {:.1f}, so these lines do not explain its error. "
                               "The emulation takes every maths function to be correctly rounded: "
                               "look at approximate ones, at fast maths, and at the logic.",
                               digits.value_or(0))};
}

std::vector<Cell> traced_row(const std::string& place, const TraceLine* line, std::string source) {
    std::vector<Cell> row(5);
    row[0].text = place;
    if (line != nullptr) {
        row[1] = share_cell(line->share);
        row[2] = {fmt::format("{:.1f}", line->digits_alone), line->digits_alone};
    }
    if (line != nullptr && line->bits_cancelled >= 1) {
        row[3] = {fmt::format("{:.0f} bits", line->bits_cancelled), line->bits_cancelled};
    }
    row[4].text = std::move(source);
    return row;
}

} // namespace

std::string describe_cancellation(const TraceLine& line) {
    return fmt::format("{} {:.0f} bits", line.subtracts ? "cancels" : "magnifies errors by",
                       line.bits_cancelled);
}

Blame blame_of(const Point& point) {
    if (!trace_explains(point) || (point.status != Status::inaccurate &&
                                   point.trace->digits > point.trace->most_digits - least_loss)) {
        return {};
    }
    const std::vector<TraceLine>& lines = point.trace->lines;
    const auto bits = [](const TraceLine& line) {
        return line.cancels_in_worst ? line.bits_cancelled : 0;
    };
    const TraceLine& steepest = *std::ranges::max_element(lines, {}, bits);
    return {&lines.front(), bits(steepest) >= least_told_bits ? &steepest : nullptr};
}

std::string describe_blame(const Point& point) {
    const auto [top, steepest] = blame_of(point);
    if (top == nullptr) {
        return {};
    }
    std::string text = fmt::format("Rounding at {} makes {:.0f}% of the error",
                                   place_of(top->file, top->line), 100 * top->share);
    if (steepest != nullptr) {
        text += fmt::format(
            ", and {} {}", steepest == top ? "that line" : place_of(steepest->file, steepest->line),
            describe_cancellation(*steepest));
    }
    return text + ".";
}

std::string describe_worst_line(const Point& point, const Snapshot& snapshot) {
    const Blame blame = blame_of(point);
    const TraceLine* worst = blame.worst();
    if (worst == nullptr || worst->line == 0) {
        return describe_blame(point);
    }
    const bool has_one_source = snapshot.files.size() <= 2;
    return fmt::format("Line {}{} {}.", worst->line, has_one_source ? "" : " of " + worst->file,
                       worst == blame.cancels
                           ? describe_cancellation(*worst)
                           : fmt::format("makes {:.0f}% of the error", 100 * worst->share));
}

std::vector<Sentence> describe_trace(const Point& point) {
    if (!point.trace) {
        return {};
    }
    const Trace& trace = *point.trace;
    std::vector<Sentence> sentences;
    if (std::string blame = describe_blame(point); !blame.empty()) {
        sentences.push_back({Tone::problem, std::move(blame)});
    } else if (trace.lines.empty()) {
        sentences.push_back({Tone::good, "The kernel does no floating-point arithmetic."});
    } else if (trace_explains(point)) {
        sentences.push_back({Tone::good, "No line loses more than ordinary rounding does."});
    }
    sentences.push_back(describe_match(point));
    if (point.outputs.empty()) {
        sentences.push_back({Tone::neutral, point.message});
    }
    if (trace.params != point.key.params) {
        sentences.push_back({Tone::neutral, fmt::format("It was traced at the smaller size {}.",
                                                        format_params(trace.params))});
    }
    if (trace.input_digits && *trace.input_digits < trace.most_digits - least_loss) {
        sentences.push_back(
            {Tone::neutral,
             fmt::format("The problem itself is sensitive: rounding the inputs to {} typically "
                         "leaves {:.1f} digits. No code can mend that, so right digits do not "
                         "count it: they are for the inputs as stored.",
                         name_of(point.key.precision), *trace.input_digits)});
    }
    if (!trace.element && !trace.lines.empty()) {
        sentences.push_back({Tone::neutral,
                             "Too many operations lead to one element for them to be "
                             "recorded, so cancellation was not looked for."});
    }
    return sentences;
}

std::string why_untraced(const Point& point) {
    return "It could not be traced: " + point.message;
}

std::vector<Sentence> describe_alarms(const Point& point) {
    std::vector<Sentence> sentences;
    for (const Finding& finding : worst_first(point.findings)) {
        if (weight_of(finding.code) == Weight::alarm) {
            sentences.push_back(
                {is_failure(point) ? Tone::problem : Tone::warning, finding.message});
        }
    }
    return sentences;
}

std::vector<Sentence> with_alarms(Sentence opening, const Point& point) {
    std::vector<Sentence> sentences = describe_alarms(point);
    std::erase_if(sentences, [&](const Sentence& alarm) {
        return opening.text.find(alarm.text) != std::string::npos;
    });
    sentences.insert(sentences.begin(), std::move(opening));
    return sentences;
}

std::string history_remark(const Point& traced, const Params& asked) {
    if (!traced.trace) {
        return first_line(why_untraced(traced));
    }
    const Trace& trace = *traced.trace;
    if (!trace.element) {
        return "Too many operations lead to this element for them to be recorded.";
    }
    if (trace.element->steps.empty()) {
        return fmt::format("No floating-point operation leads to {}.",
                           history_title(*trace.element));
    }
    if (trace.params != asked) {
        return fmt::format("The call is too large to trace. This is the element of that number at "
                           "{}, so its values are others.",
                           format_params(trace.params));
    }
    return trace_explains(traced) && trace.same_bits.value_or(0) == 1
               ? ""
               : "These values are the emulator's. The device's may differ.";
}

Cell share_cell(double share) {
    return {fmt::format("{:3.0f}% {}", 100 * share, bar(share)), share};
}

Table traced_source_table(const Trace& trace, const SourceFiles& files) {
    Table table{{{"line", "Line"},
                 {"share", "Share of error", "Its error alone, over the sum of all lines' errors."},
                 {"digits_alone", "Digits alone", "If this line rounded, and no other did.", true},
                 {"bits_cancelled", "Cancels", "How far it magnifies its operands' errors.", true},
                 {"source", "Source"}}};
    std::map<std::string, std::map<int, const TraceLine*>> traced;
    for (const TraceLine& line : trace.lines) {
        traced[line.file][line.line] = &line;
    }
    for (const auto& [file, lines] : traced) {
        if (!files.contains(file)) {
            table.rows.push_back(traced_row("", lines.begin()->second, "(a library's code)"));
            continue;
        }
        std::istringstream source(files.at(file));
        int number = 0;
        int shown = 0;
        for (std::string text; std::getline(source, text);) {
            const auto near = lines.lower_bound(++number - context_lines);
            if (near == lines.end() || near->first > number + context_lines) {
                continue;
            }
            if (!table.rows.empty() && (shown == 0 || shown + 1 < number)) {
                table.rows.push_back(traced_row("...", nullptr, ""));
            }
            shown = number;
            table.rows.push_back(traced_row(place_of(file, number),
                                            lines.contains(number) ? lines.at(number) : nullptr,
                                            std::move(text)));
        }
    }
    return table;
}

Table history_table(const ElementHistory& history) {
    Table table{
        {{"line", "Line"},
         {"digits", "Digits", "How many of the value's digits are right.", true},
         {"value", "Value", "With every operation rounding.", true},
         {"true_value", "True, same inputs",
          "In exact arithmetic, from the inputs as they were rounded for this point.", true},
         {"operation", "Operation"},
         {"times", "Folded", "Turns of a loop, of which the last is shown."}}};
    for (const HistoryStep& step : history.steps) {
        const bool is_single = static_cast<float>(step.value) == step.value;
        const bool is_lost = step.digits && *step.digits < 1;
        table.rows.push_back({{place_of(step.file, step.line)},
                              {.text = step.digits ? fmt::format("{:.1f}", *step.digits) : "",
                               .value = step.digits,
                               .tone = is_lost ? Tone::problem : Tone::neutral},
                              {fmt::format("{:.{}g}", step.value, is_single ? 9 : 17), step.value},
                              {step.true_value},
                              {step.operation},
                              {step.times > 1 ? fmt::format("last of {} more", step.times) : ""}});
    }
    return table;
}

std::string history_title(const ElementHistory& history) {
    return fmt::format("{}[{}]", history.output, history.index);
}

} // namespace ulpbench
