#include "core/analysis/compare/shortfall_text.h"

#include "core/analysis/metrics.h"
#include "core/analysis/trace_views.h"
#include "core/arrays/array.h"
#include "core/base/text.h"
#include "core/results/finding_weight.h"

#include <fmt/format.h>

namespace ulpbench {
namespace {

std::string worst_element_text(const std::string& name, const OutputErrors& output) {
    const WorstElement& worst = output.metrics->worst;
    const int digits = round_trip_digits(output.type);
    std::vector<std::string> inputs;
    for (const auto& [input, value] : worst.inputs) {
        inputs.push_back(fmt::format("{} = {:.{}g}", input, value, digits));
    }
    return fmt::format("  Worst element: {} is {:.{}g}, where {} gives {:.{}g}: {} ULP off{}.\n",
                       element_name(name, output.shape, worst.index), worst.value, digits,
                       reference_label(output), std::strtold(worst.reference.c_str(), nullptr),
                       digits + 2, format_value(Unit::ulp, worst.ulp),
                       inputs.empty() ? "" : ", at " + listed(inputs));
}

std::string quoted_line(const Run& run, const std::string& file, int line) {
    const auto source = run.snapshot.files.find(file);
    const auto lines =
        source == run.snapshot.files.end() ? std::vector<std::string>() : lines_of(source->second);
    if (line < 1 || line > std::ssize(lines)) {
        return {};
    }
    return fmt::format("    {}:{}: {}\n", file, line, trimmed(lines[line - 1]));
}

std::string blame_text(const Run& run, Point point) {
    if (!point.trace || point.trace->lines.empty()) {
        return {};
    }
    point.status = Status::inaccurate; // By the test's limit, so that a small loss is blamed too.
    const Blame blame = blame_of(point);
    std::string text;
    if (blame.rounds == nullptr) {
        for (const Sentence& sentence : describe_trace(point)) {
            text += "  " + sentence.text + "\n";
        }
        return text;
    }
    text = "  " + describe_blame(point) + "\n";
    text += quoted_line(run, blame.rounds->file, blame.rounds->line);
    if (blame.worst() != blame.rounds) {
        text += quoted_line(run, blame.worst()->file, blame.worst()->line);
    }
    return text;
}

std::string evidence_text(const Run& run, const Shortfall& shortfall, const Point& point) {
    const OutputErrors* output = find_named(point.outputs, shortfall.output);
    std::string text;
    if (output != nullptr && output->metrics) {
        text += worst_element_text(shortfall.output, *output);
    }
    for (const Finding& finding : worst_first(point.findings)) {
        const bool is_told = shortfall.text.find(finding.message) != std::string::npos;
        if (weight_of(finding.code) <= Weight::doubt || finding.line > 0) {
            text += is_told ? "" : "  " + finding.message + "\n";
            text += quoted_line(run, finding.file, finding.line);
        }
    }
    return output == nullptr ? text : text + blame_text(run, point);
}

} // namespace

std::string shortfall_text(const Run& run, const std::vector<Shortfall>& shortfalls) {
    std::string text;
    const std::size_t told = std::min(shortfalls.size(), most_told_shortfalls);
    for (std::size_t at = 0; at < told; ++at) {
        const Shortfall& shortfall = shortfalls[at];
        text += shortfall.text + "\n";
        const bool is_repeated = at + 1 < told && shortfalls[at + 1].point == shortfall.point &&
                                 shortfalls[at + 1].output == shortfall.output;
        if (shortfall.point && !is_repeated) {
            text += evidence_text(run, shortfall, run.points.at(*shortfall.point));
        }
    }
    if (told < shortfalls.size()) {
        text += fmt::format("And {} more.\n", shortfalls.size() - told);
    }
    return text;
}

} // namespace ulpbench
