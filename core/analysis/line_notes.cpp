#include "core/analysis/line_notes.h"

#include "core/analysis/trace_views.h"
#include "core/base/text.h"
#include "core/results/finding_weight.h"

#include <fmt/format.h>

namespace ulpbench {
namespace {

constexpr double least_shown_share = 0.005;

void add_text(LineNote& note, const std::string& text) {
    note.text += (note.text.empty() ? "" : "\n") + text;
}

void add_faults(const Point& point, const std::string& file, std::map<int, LineNote>& notes) {
    for (const Finding& finding : worst_first(point.findings)) {
        const Weight weight = weight_of(finding.code);
        if (finding.file != file || finding.line <= 0 || weight > Weight::doubt) {
            continue;
        }
        LineNote& note = notes[finding.line];
        const std::string text = first_line(without_place(finding));
        const bool is_problem = weight == Weight::alarm && is_failure(point);
        note.fault = note.fault.value_or(is_problem ? Tone::problem : Tone::warning);
        note.stands_out = note.stands_out || weight == Weight::alarm;
        if (note.text.find(text) == std::string::npos) {
            add_text(note, text);
        }
    }
}

void add_trace(const Point& traced, const std::string& where, const std::string& file,
               std::map<int, LineNote>& notes) {
    const Blame blame = blame_of(traced);
    for (const TraceLine& line : traced.trace->lines) {
        const bool cancels = line.bits_cancelled >= least_told_bits;
        if (line.file != file || line.line <= 0 || (line.share < least_shown_share && !cancels)) {
            continue;
        }
        LineNote& note = notes[line.line];
        note.share = line.share;
        note.cancels = cancels;
        note.stands_out = note.stands_out || &line == blame.rounds || &line == blame.cancels;
        const std::string cancellation =
            cancels ? fmt::format("it {}, which lays bare earlier errors; ",
                                  describe_cancellation(line))
                    : "";
        add_text(note,
                 fmt::format("In {}{}, {}its own rounding makes {:.0f}% of the error.",
                             name_of(traced.key.precision), where, cancellation, 100 * line.share));
    }
}

void add_times(const Profile& profile, const std::string& file, std::map<int, LineNote>& notes) {
    for (const TimeLine& line : profile.lines) {
        if (line.file == file && line.line > 0 && line.share >= least_shown_share) {
            notes[line.line].time_share = line.share;
            add_text(notes[line.line],
                     fmt::format("It takes {:.0f}% of the time.", 100 * line.share));
        }
    }
}

} // namespace

const Point* traced_point(const Run& run, const Point& point) {
    if (point.trace || point.status != Status::inaccurate) {
        return point.trace ? &point : nullptr;
    }
    const auto found = std::ranges::find_if(run.points, [&](const Point& other) {
        const PointKey& key = point.key;
        return other.trace &&
               other.key == PointKey{key.kernel, key.device, key.precision, other.key.params};
    });
    return found == run.points.end() ? nullptr : &*found;
}

std::vector<LineNote> line_notes(const Run& run, const Point& point, const Point* traced,
                                 const std::string& file, const std::string& text,
                                 const Profile* profile) {
    const auto measured = run.snapshot.files.find(file);
    if (measured == run.snapshot.files.end()) {
        return {};
    }
    std::map<int, LineNote> notes;
    add_faults(point, file, notes);
    if (traced != nullptr && traced->trace) {
        const Params& params = traced->trace->params;
        add_trace(*traced, params == point.key.params ? "" : " at " + format_params(params), file,
                  notes);
    }
    if (profile != nullptr) {
        add_times(*profile, file, notes);
    }
    if (notes.empty()) {
        return {};
    }
    const std::vector<std::string> then = lines_of(measured->second);
    const std::vector<std::string> now = lines_of(text);
    const auto head = std::ranges::mismatch(then, now).in1 - then.begin();
    const auto tail = std::min(
        std::mismatch(then.rbegin(), then.rend(), now.rbegin(), now.rend()).first - then.rbegin(),
        std::min(std::ssize(then), std::ssize(now)) - head);
    std::vector<LineNote> kept;
    for (auto& [line, note] : notes) {
        if (line <= head || line > std::ssize(then) - tail) {
            note.line =
                line + static_cast<int>(line <= head ? 0 : std::ssize(now) - std::ssize(then));
            note.is_stale = then != now;
            note.stands_out = note.stands_out && !note.is_stale;
            note.text += note.is_stale ? "\nThat was before the file was changed." : "";
            kept.push_back(std::move(note));
        }
    }
    return kept;
}

const Finding* race_behind(const Point& point) {
    const std::vector<Finding>& all = point.findings;
    const auto race = std::ranges::find(all, FindingCode::race, &Finding::code);
    return race != all.end() && std::ranges::min_element(all, is_worse, &Finding::code)->code ==
                                    FindingCode::unwritten_read
               ? &*race
               : nullptr;
}

std::optional<Diagnostic> blamed_line(const Point& point, const Point* traced) {
    for (const Diagnostic& diagnostic : point.build.diagnostics) {
        if (diagnostic.severity == Severity::error && diagnostic.line > 0) {
            return diagnostic;
        }
    }
    if (const Finding* race = race_behind(point); race != nullptr && race->line > 0) {
        return Diagnostic{.file = race->file, .line = race->line, .column = 1};
    }
    const TraceLine* lossy = traced == nullptr ? nullptr : blame_of(*traced).worst();
    lossy = lossy != nullptr && lossy->line > 0 ? lossy : nullptr;
    for (const Finding& finding : worst_first(point.findings)) {
        if (finding.line > 0 &&
            weight_of(finding.code) <= (lossy == nullptr ? Weight::doubt : Weight::alarm)) {
            return Diagnostic{.file = finding.file, .line = finding.line, .column = 1};
        }
    }
    if (lossy == nullptr) {
        return std::nullopt;
    }
    return Diagnostic{.file = lossy->file, .line = lossy->line, .column = 1};
}

} // namespace ulpbench
