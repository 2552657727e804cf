#include "core/analysis/profile_views.h"

#include "core/analysis/compare/changes.h"
#include "core/analysis/metrics.h"
#include "core/analysis/trace_views.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace ulpbench {
namespace {

/// A unit that is busier than this bounds the kernel.
constexpr double busy_share = 0.6;
constexpr double least_listed_share = 0.01;

struct CounterWords {
    std::string_view key;
    std::string_view title;
    std::string_view in_a_sentence;
};

constexpr std::array<CounterWords, 17> counter_words{{
    {"memory_use", "Memory bandwidth", "the memory's bandwidth"},
    {"memory_bytes_per_s", "Memory traffic", ""},
    {"l2_use", "L2 cache", "the L2 cache's bandwidth"},
    {"l1_use", "L1 cache and shared memory", "the bandwidth of the L1 cache and shared memory"},
    {"l2_hit_rate", "L2 hits", ""},
    {"l1_hit_rate", "L1 hits", ""},
    {"f32_pipe_use", "f32 pipe", "f32 arithmetic"},
    {"f64_pipe_use", "f64 pipe", "f64 arithmetic"},
    {"tensor_pipe_use", "Tensor cores", "the tensor cores"},
    {"integer_pipe_use", "Integer and logic pipe", "integer and logic instructions"},
    {"special_pipe_use", "Special functions", "special functions and conversions"},
    {"load_store_pipe_use", "Loads and stores", "the number of loads and stores"},
    {"issue_use", "Issue slots", "the number of instructions"},
    {"waiting_for_memory", "Waiting for memory", "waiting for memory"},
    {"waiting_for_shared_memory", "Waiting for shared memory",
     "waiting for shared memory, shuffles or special functions"},
    {"waiting_at_barriers", "Waiting at barriers", "waiting at barriers"},
    {"waiting_for_results", "Waiting for results", "waiting for the results of arithmetic"},
}};

std::string percent(double share) {
    return fmt::format("{:.0f}%", 100 * share);
}

/// The largest of the counters whose keys have this part.
std::pair<std::string_view, double> largest_counter(const EntryProfile& entry,
                                                    std::string_view part) {
    std::pair<std::string_view, double> largest;
    for (const CounterWords& words : counter_words) {
        const double* const value = find_named(entry.counters, words.key);
        // A busy pipe fills issue slots too, and says more.
        const double lead = words.key == "issue_use" && largest.second >= busy_share ? 0.15 : 0;
        if (words.key.find(part) != std::string_view::npos && value != nullptr &&
            *value > largest.second + lead) {
            largest = {words.in_a_sentence, *value};
        }
    }
    return largest;
}

std::string describe_bound(const EntryProfile& entry, const std::string& subject) {
    const auto [unit, use] = largest_counter(entry, "_use");
    if (use >= busy_share) {
        return fmt::format("{} is bound by {}, at {} of the peak.", subject, unit, percent(use));
    }
    const std::string most =
        fmt::format("Nothing is used to more than {} of its peak", percent(use));
    if (entry.occupancy.waves < 0.5) {
        return fmt::format("{} is too small for this card: its blocks fill {} of it. {}.", subject,
                           percent(entry.occupancy.waves), most);
    }
    const auto [stall, share] = largest_counter(entry, "waiting_");
    return fmt::format(
        "{} is bound by latency. {}{}.", subject, most,
        share > 0 ? fmt::format(", and its warps spend {} of their time {}", percent(share), stall)
                  : "");
}

std::string describe_occupancy(const Occupancy& occupancy) {
    const std::string limit =
        occupancy.limit == "registers"
            ? fmt::format("its {} registers a thread", occupancy.registers)
        : occupancy.limit == "shared memory"
            ? fmt::format("its {} of shared memory a block",
                          format_bytes(static_cast<double>(occupancy.shared_bytes)))
            : "the size of its blocks";
    return fmt::format(
        "Occupancy {} {}{}.{}",
        occupancy.achieved ? fmt::format("is {} of a possible", percent(*occupancy.achieved))
                           : "can reach",
        percent(occupancy.possible), occupancy.limit.empty() ? "" : ", limited by " + limit,
        occupancy.local_bytes == 0
            ? ""
            : fmt::format(" Each thread has {} of spills or arrays outside its registers.",
                          format_bytes(static_cast<double>(occupancy.local_bytes))));
}

} // namespace

std::vector<Sentence> describe_profile(const Point& point) {
    if (!point.time && !point.untimed_call_s) {
        return with_alarms({Tone::problem, "There is no profile: " + point.message}, point);
    }
    std::vector<Sentence> sentences =
        is_failure(point)
            ? with_alarms({Tone::problem, "It fails its check: " + first_line(point.message)},
                          point)
            : describe_alarms(point);
    if (!point.profile || !point.time) {
        sentences.push_back({Tone::problem, "There is no profile: this device is not timed."});
        return sentences;
    }
    const Profile& profile = *point.profile;
    const auto say = [&](std::string text) {
        sentences.push_back({Tone::neutral, std::move(text)});
    };
    say(fmt::format("A call takes {}{}.", format_seconds(point.time->median_s),
                    point.energy_j ? fmt::format(" and {}, at {:.0f} W",
                                                 format_value(Unit::joules, *point.energy_j),
                                                 *point.energy_j / point.time->median_s)
                                   : ""));
    const EntryProfile* const entry = profile.main_entry();
    const std::string subject =
        profile.entries.size() > 1
            ? fmt::format("'{}', with {} of the time,", entry->name, percent(entry->share))
            : "It";
    if (entry != nullptr && !entry->counters.empty()) {
        say(describe_bound(*entry, subject));
    } else if (point.peak) {
        say(fmt::format("By its [work], the call reaches {} of the device's peak{}.",
                        percent(point.peak->share),
                        point.peak->bound ? fmt::format(" for {}", name_of(*point.peak->bound))
                                          : ""));
    } else if (profile.entries.size() > 1) {
        say(fmt::format("'{}' takes {} of the time.", entry->name, percent(entry->share)));
    }
    if (entry != nullptr) {
        say(describe_occupancy(entry->occupancy));
    }
    if (const auto hottest = std::ranges::find_if(profile.lines, &TimeLine::line);
        hottest != profile.lines.end()) {
        say(fmt::format("{}:{} takes the most time, {} by {}.", hottest->file, hottest->line,
                        percent(hottest->share), profile.tool));
    }
    if (!profile.remark.empty()) {
        sentences.push_back({Tone::warning, profile.remark});
    }
    return sentences;
}

Table time_lines_table(const Profile& profile, const SourceFiles& files) {
    Table table{{{"line", "Line"}, {"share", "Share of time"}, {"source", "Source"}}};
    std::vector<TimeLine> lines = profile.lines;
    std::erase_if(lines, [](const TimeLine& line) { return line.share < least_listed_share; });
    std::ranges::sort(lines, {}, [](const TimeLine& line) {
        return std::tuple(line.line == 0, line.file, line.line);
    });
    for (const TimeLine& line : lines) {
        const std::vector<std::string> source =
            files.contains(line.file) ? lines_of(files.at(line.file)) : std::vector<std::string>();
        const bool is_known = line.line > 0 && line.line <= std::ssize(source);
        table.rows.push_back(
            {{is_known ? fmt::format("{}:{}", line.file, line.line) : ""},
             share_cell(line.share),
             {is_known ? std::string(trimmed(source[line.line - 1]))
                       : "(outside the source, such as a thread that waits for work)"}});
    }
    return table;
}

Table entries_table(const Profile& profile) {
    Table table{{{"figure", ""}}};
    for (const EntryProfile& entry : profile.entries) {
        table.columns.push_back({entry.name, entry.name, "", true});
    }
    const auto add_row = [&](std::string_view title, Unit unit, const auto& value_of) {
        std::vector<Cell> row{{std::string(title)}};
        for (const EntryProfile& entry : profile.entries) {
            const std::optional<double> value = value_of(entry);
            row.push_back({!value                  ? ""
                           : unit == Unit::percent ? percent(*value)
                                                   : format_value(unit, *value),
                           value});
        }
        if (std::ranges::any_of(row, [](const Cell& cell) { return cell.value.has_value(); })) {
            table.rows.push_back(std::move(row));
        }
    };
    using Entry = const EntryProfile&;
    add_row("Share of time", Unit::percent, [](Entry entry) { return entry.share; });
    add_row("Occupancy", Unit::percent, [](Entry entry) { return entry.occupancy.achieved; });
    add_row("Possible occupancy", Unit::percent,
            [](Entry entry) { return entry.occupancy.possible; });
    add_row("Registers", Unit::number, [](Entry entry) { return entry.occupancy.registers; });
    add_row("Shared bytes", Unit::number, [](Entry entry) { return entry.occupancy.shared_bytes; });
    add_row("Waves of blocks", Unit::error, [](Entry entry) { return entry.occupancy.waves; });
    for (const CounterWords& words : counter_words) {
        add_row(words.title, words.key.ends_with("_per_s") ? Unit::bytes_per_s : Unit::percent,
                [&](Entry entry) {
                    const double* const value = find_named(entry.counters, words.key);
                    return value != nullptr ? std::optional(*value) : std::nullopt;
                });
    }
    return table;
}

} // namespace ulpbench
