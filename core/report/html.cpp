#include "core/report/html.h"

#include "core/analysis/compare/views.h"
#include "core/analysis/plots/plots.h"
#include "core/analysis/plots/roofline.h"
#include "core/analysis/summary/headline.h"
#include "core/analysis/summary/scoreboard.h"
#include "core/analysis/trace_views.h"
#include "core/analysis/tuning_views.h"
#include "core/base/dates.h"
#include "core/base/text.h"
#include "core/report/markup.h"
#include "core/report/svg.h"

#include <fmt/format.h>

#include <sstream>

namespace ulpbench {
namespace {

constexpr std::string_view report_style = R"css(
body { font: 15px/1.5 system-ui, sans-serif; color: #1f2328; background: white;
       max-width: 1180px; margin: 2em auto; padding: 0 1em; }
h1 { margin: 1.4em 0 0; } h2 { font-size: 1.15em; margin-top: 1.6em; }
.facts, footer { color: #59636e; } footer { margin-top: 3em; font-size: 0.85em; }
.notes { white-space: pre-wrap; border-left: 3px solid #d1d9e0; padding-left: 0.8em; }
.charts { display: flex; flex-wrap: wrap; gap: 20px; align-items: flex-start; }
.charts svg { width: 570px; max-width: 100%; }
.rows { overflow-x: auto; }
table { border-collapse: collapse; font-size: 0.87em; font-variant-numeric: tabular-nums; }
th, td { padding: 3px 10px; border-bottom: 1px solid #e4e8ec; text-align: left; white-space: nowrap; }
.number { text-align: right; }
pre { background: #f6f8fa; padding: 0.8em; overflow-x: auto; font-size: 0.85em; }
.source td { border: none; padding: 0 10px; font-family: monospace; white-space: pre; }
summary { cursor: pointer; }
.problem { color: #b3261e; } .warning { color: #8a5a00; } .good { color: #17692f; }
.lesson { color: #0b5cad; }
)css";

/// It touches nothing else in the page, and its colours can be read on white and on black.
constexpr std::string_view overview_style = R"css(
.ulpbench .charts { display: flex; flex-wrap: wrap; gap: 20px; align-items: flex-start; }
.ulpbench .charts svg { width: 520px; max-width: 100%; }
.ulpbench .rows { overflow-x: auto; }
.ulpbench th, .ulpbench td { text-align: left; white-space: nowrap; }
.ulpbench .problem { color: #d9453a; } .ulpbench .warning { color: #b07800; }
.ulpbench .good { color: #2c9450; } .ulpbench .lesson { color: #3483d6; }
)css";

std::string_view tone_class(Tone tone) {
    constexpr std::array classes{"problem", "warning", "good", "lesson", ""};
    return classes.at(static_cast<std::size_t>(tone));
}

/// An element around plain text.
std::string text_element(std::string_view tag, std::string_view text, std::string_view kind = {},
                         std::string_view tip = {}) {
    const auto attribute = [](const char* name, std::string_view value) {
        return value.empty() ? "" : fmt::format(" {}='{}'", name, escaped_markup(value));
    };
    return fmt::format("<{0}{1}{2}>{3}</{0}>", tag, attribute("class", kind),
                       attribute("title", tip), escaped_markup(text));
}

std::string table_html(const Table& table) {
    std::string html = "<div class='rows'><table>\n<tr>";
    for (const Column& column : table.columns) {
        html += text_element("th", column.title, column.numeric ? "number" : "", column.meaning);
    }
    for (const std::vector<Cell>& row : table.rows) {
        html += "</tr>\n<tr>";
        for (std::size_t at = 0; at < row.size(); ++at) {
            html += text_element("td", row[at].text,
                                 table.columns[at].numeric ? "number" : tone_class(row[at].tone),
                                 row[at].note);
        }
    }
    return html + "</tr>\n</table></div>\n";
}

std::string charts_html(const std::vector<Plot>& plots) {
    std::string html = "<div class='charts'>\n";
    for (const Plot& plot : plots) {
        html += plot.empty.empty() ? plot_svg(plot) : "";
    }
    return html + "</div>\n";
}

std::string leading_point_html(const Run& run, std::size_t index) {
    const Point& point = run.points[index];
    std::vector<Plot> plots{trade_off_plot(run, point.key.params, Metric::time),
                            samples_plot(run, index), limits_plot(run, index)};
    std::string tables;
    for (const auto& [name, output] : point.outputs) {
        plots.push_back(histogram_plot(run, index, name));
        plots.push_back(heat_plot(run, index, name, false));
        if (output.metrics) {
            tables += text_element("h2", "Worst elements of " + name) +
                      table_html(worst_elements_table(output));
        }
    }
    return text_element("h2", "A closer look at " + point_label(run, point.key)) +
           charts_html(plots) + tables;
}

/// Of each kernel and precision, the trace of the point with the fewest digits.
std::string traces_html(const Run& run) {
    std::map<std::pair<std::string, Precision>, const Point*> worst;
    for (const Point& point : run.points) {
        if (point.trace && !point.trace->lines.empty()) {
            const Point*& kept = worst[{point.key.kernel, point.key.precision}];
            kept = kept == nullptr || least_digits(point) < least_digits(*kept) ? &point : kept;
        }
    }
    std::string html;
    for (const auto& [series, point] : worst) {
        html += text_element("h2", "Error by line in " + point_label(run, point->key)) + "<ul>\n";
        for (const Sentence& sentence : describe_trace(*point)) {
            html += text_element("li", sentence.text, tone_class(sentence.tone)) + "\n";
        }
        html += "</ul>\n<div class='source'>" +
                table_html(traced_source_table(*point->trace, run.snapshot.files)) + "</div>\n";
        if (const auto& element = point->trace->element; element && !element->steps.empty()) {
            html += "<details>" +
                    text_element("summary", "The operations behind " + history_title(*element)) +
                    table_html(history_table(*element)) + "</details>\n";
        }
    }
    return html;
}

std::string search_html(const Run& run, const TuningSearch& search) {
    std::vector<Plot> plots{search_progress_plot(search), candidate_front_plot(search)};
    for (const auto& [name, values] : search.space) {
        plots.push_back(tuned_name_plot(search, name));
    }
    return text_element("h2", "Tuning " + point_label(run, search.key)) + charts_html(plots) +
           "<details><summary>Candidates</summary>" + table_html(candidate_table(search)) +
           "</details>\n";
}

Table device_table(const Run& run) {
    Table table{{{"", "Device"}, {"", "Name"}, {"", "Platform"}, {"", "Driver"}, {"", "Compiler"}}};
    for (const DeviceInfo& device : run.devices) {
        table.rows.push_back({{device_label(run, device.id)},
                              {device.name},
                              {device.platform},
                              {device.driver_version},
                              {device.compiler}});
    }
    return table;
}

std::string conclusions_html(const Run& run, const Headline& headline, std::string_view heading) {
    std::string html = text_element(heading, headline.text(), tone_class(headline.tone));
    if (headline.point) {
        html += table_html(scoreboard_table(scoreboard_of(run, *headline.point, nullptr)));
    }
    html += "\n<ul>\n";
    for (const Sentence& sentence : summarize(run)) {
        html += text_element("li", sentence.text, tone_class(sentence.tone)) + "\n";
    }
    return html + "</ul>\n";
}

std::string run_section(const Run& run) {
    std::string html = text_element("h1", run.title.empty() ? run.snapshot.name : run.title);
    html += text_element("p",
                         fmt::format("{}{}{} · {} · {} · seed {} · {} cache · Ulpbench {}",
                                     run_name(run), run.label.empty() ? "" : ": ", run.label,
                                     format_date(run.started), run.host, run.seed,
                                     run.settings.cold ? "cold" : "warm", run.version),
                         "facts");
    html += run.notes.empty() ? "" : text_element("p", run.notes, "notes");
    const Headline headline = headline_of(run);
    html += conclusions_html(run, headline, "h2");
    std::vector<Plot> sweeps;
    for (const Metric metric : {Metric::time, Metric::digits, Metric::flops, Metric::bytes}) {
        sweeps.push_back(sweep_plot(run, {.metric = metric}));
    }
    sweeps.push_back(roofline_plot(run));
    html += charts_html(sweeps);
    for (const TuningSearch& search : run.searches) {
        html += search_html(run, search);
    }
    if (headline.point) {
        html += leading_point_html(run, *headline.point);
    }
    html += traces_html(run);
    html += "<h2>Points</h2>\n" + table_html(run_table(run, TableDetail::shown));
    html += "<h2>Devices</h2>\n" + table_html(device_table(run)) + "<h2>Sources</h2>\n";
    for (const auto& [name, text] : run.snapshot.files) {
        html += "<details>" + text_element("summary", name) + text_element("pre", text) +
                "</details>\n";
    }
    return html;
}

std::string comparison_section(const std::vector<RunComparison>& comparisons) {
    std::string html = text_element("h1", "Comparison: " + comparisons.front().old_run->title);
    for (const RunComparison& comparison : comparisons) {
        if (const auto change = describe_biggest_change(comparison)) {
            html += text_element("h2", change->text, tone_class(change->tone));
        }
        const Sentence sentence = summarize(comparison);
        html += text_element("p", sentence.text, tone_class(sentence.tone));
        html += changes_html(comparison);
    }
    return html +
           charts_html({ratio_plot(comparisons), overlay_plot(comparisons, Metric::time),
                        overlay_plot(comparisons, Metric::digits)}) +
           "<h2>Verdicts</h2>\n" + table_html(comparison_table(comparisons));
}

std::string report_page(const std::string& title, const std::string& body) {
    return fmt::format(
        "<!DOCTYPE html>\n<html lang='en'>\n<head>\n<meta charset='utf-8'>\n"
        "<meta name='viewport' content='width=device-width, initial-scale=1'>\n"
        "{}\n<style>{}</style>\n</head>\n<body>\n{}"
        "<footer>Written by Ulpbench {}. Hover over a mark or a heading for more.</footer>\n"
        "</body>\n</html>\n",
        text_element("title", title), report_style, body, version());
}

} // namespace

std::string changes_html(const RunComparison& comparison) {
    if (comparison.changes.empty()) {
        return text_element("p", summarize_changes(comparison).text) + "\n";
    }
    std::string html = "<ul>\n";
    for (const Change& change : comparison.changes) {
        html += text_element("li", describe(change)) + "\n";
    }
    html += "</ul>\n";
    const std::map<char, Tone> tones{{'+', Tone::good}, {'-', Tone::problem}, {'@', Tone::lesson}};
    for (const Change& change : comparison.changes) {
        if (change.diff.empty()) {
            continue;
        }
        html += "<pre>" + text_element("strong", change.name);
        std::istringstream lines(change.diff);
        for (std::string line; std::getline(lines, line);) {
            const auto tone = tones.find(line[0]);
            html += "\n" +
                    text_element("span", line, tone == tones.end() ? "" : tone_class(tone->second));
        }
        html += "</pre>\n";
    }
    return html;
}

std::string runs_html(const std::vector<Run>& runs) {
    std::vector<RunComparison> comparisons = compare_with_first(runs, {});
    std::erase_if(comparisons, [](const RunComparison& comparison) {
        return std::ranges::none_of(comparison.points, &ComparedPoint::is_whole);
    });
    std::string body = comparisons.empty() ? "" : comparison_section(comparisons);
    for (const Run& run : runs) {
        body += run_section(run);
    }
    return report_page(runs.front().title, body);
}

std::string run_overview_html(const Run& run) {
    const Headline headline = headline_of(run);
    std::vector<Plot> plots;
    if (headline.point) {
        plots.push_back(trade_off_plot(run, run.points[*headline.point].key.params, Metric::time));
    }
    if (!swept_params(run).empty()) {
        plots.push_back(sweep_plot(run, {.metric = Metric::time}));
        plots.push_back(sweep_plot(run, {.metric = Metric::digits}));
    }
    return fmt::format("<div class='ulpbench'>\n<style>{}</style>\n{}{}</div>\n", overview_style,
                       conclusions_html(run, headline, "h4"), charts_html(plots));
}

std::string comparisons_html(const std::vector<RunComparison>& comparisons) {
    return report_page(comparisons.front().old_run->title, comparison_section(comparisons));
}

} // namespace ulpbench
