#include "core/base/text.h"
#include "core/inspect/profile_point.h"
#include "core/source/named_lines.h"

#include <boost/tokenizer.hpp>

#include <charconv>
#include <limits>

namespace ulpbench {
namespace {

using Row = std::vector<std::string>;

/// Our name, and Nsight Compute's for a percentage.
constexpr std::array<std::pair<const char*, const char*>, 12> percentages{{
    {"memory_use", "gpu__dram_throughput.avg.pct_of_peak_sustained_elapsed"},
    {"l2_use", "lts__d_sectors.avg.pct_of_peak_sustained_elapsed"},
    {"l1_use", "l1tex__data_pipe_lsu_wavefronts.avg.pct_of_peak_sustained_elapsed"},
    {"issue_use", "sm__issue_active.avg.pct_of_peak_sustained_elapsed"},
    {"f32_pipe_use", "sm__pipe_fma_cycles_active.avg.pct_of_peak_sustained_elapsed"},
    {"f64_pipe_use", "sm__pipe_fp64_cycles_active.avg.pct_of_peak_sustained_elapsed"},
    {"integer_pipe_use", "sm__pipe_alu_cycles_active.avg.pct_of_peak_sustained_elapsed"},
    {"tensor_pipe_use", "sm__pipe_tensor_cycles_active.avg.pct_of_peak_sustained_elapsed"},
    {"special_pipe_use", "sm__inst_executed_pipe_xu.avg.pct_of_peak_sustained_elapsed"},
    {"load_store_pipe_use", "sm__inst_executed_pipe_lsu.avg.pct_of_peak_sustained_elapsed"},
    {"l1_hit_rate", "l1tex__t_sector_hit_rate.pct"},
    {"l2_hit_rate", "lts__t_sector_hit_rate.pct"},
}};

/// Our name, and the reasons for a stall that it adds up.
constexpr std::array<std::pair<const char*, const char*>, 4> stalls{{
    {"waiting_for_memory", "long_scoreboard lg_throttle"},
    {"waiting_for_shared_memory", "short_scoreboard mio_throttle"},
    {"waiting_at_barriers", "barrier membar"},
    {"waiting_for_results", "wait math_pipe_throttle"},
}};

std::vector<Row> rows_of(const std::string& csv) {
    const boost::escaped_list_separator<char> quoted("", ",", "\"");
    std::vector<Row> rows;
    for (const std::string& line : split(csv, '\n')) {
        if (line.starts_with('"')) {
            const boost::tokenizer cells(line, quoted);
            rows.emplace_back(cells.begin(), cells.end());
        }
    }
    return rows;
}

/// It groups digits by commas.
std::optional<double> number_in(const Row& names, const Row& row, std::string_view name) {
    const auto column = static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
    std::string text = column < std::min(names.size(), row.size()) ? row[column] : "";
    std::erase(text, ',');
    double value = 0;
    return std::from_chars(text.data(), text.data() + text.size(), value).ec == std::errc()
               ? std::optional(value)
               : std::nullopt;
}

void add_counters(EntryProfile& entry, const Row& names, const Row& row) {
    const auto number = [&](std::string_view name) { return number_in(names, row, name); };
    for (const auto& [ours, theirs] : percentages) {
        if (const auto percent = number(theirs)) {
            entry.counters.emplace_back(ours, *percent / 100);
        }
    }
    if (const auto rate = number("dram__bytes.sum.per_second")) {
        entry.counters.emplace_back("memory_bytes_per_s", *rate);
    }
    const double latency = number("smsp__average_warp_latency_per_inst_issued.ratio").value_or(0);
    for (const auto& [ours, reasons] : stalls) {
        double cycles = 0;
        for (const std::string& reason : split(reasons, ' ')) {
            cycles +=
                number("smsp__average_warps_issue_stalled_" + reason + "_per_issue_active.ratio")
                    .value_or(0);
        }
        if (latency > 0) {
            entry.counters.emplace_back(ours, std::min(cycles / latency, 1.0));
        }
    }
    if (const auto percent = number("sm__warps_active.avg.pct_of_peak_sustained_active")) {
        entry.occupancy.achieved = *percent / 100;
    }
    entry.share =
        number("gpu__time_duration.sum").value_or(0) * static_cast<double>(entry.launches);
}

struct SampledInstruction {
    std::string file;
    int line = 0;
    double samples = 0;
};

using Instructions = std::map<std::string, SampledInstruction>; ///< By address.

/// For each function in the page's order.
///
/// An instruction of an inlined function is listed under its own line, and under the call. A
/// function comes before its callers, so the first of the user's lines is taken, with headers
/// coming first.
Named<Instructions> read_instructions(const std::string& source, const SourceFiles& files,
                                      const std::string& main_file) {
    const auto rank = [&](const SampledInstruction& one) {
        return std::tuple(one.line == 0, one.file == main_file, one.file, one.line);
    };
    Named<Instructions> functions;
    Instructions* function = nullptr;
    std::string file;
    Row names;
    int line = 0;
    for (const Row& row : rows_of(source)) {
        if (row.size() == 2 && row[0] == "File Path") {
            file = known_name(row[1], files);
        } else if (row.size() == 2 && row[0] == "Function Name") {
            function = find_named(functions, row[1]);
            function = function != nullptr ? function
                                           : &functions.emplace_back(row[1], Instructions()).second;
        } else if (row[0] == "Line No") {
            names = row;
        } else if (const auto number = number_in(names, row, "Line No")) {
            const bool is_line = *number > 0 && *number < std::numeric_limits<int>::max();
            line = files.contains(file) && is_line ? static_cast<int>(*number) : 0;
        } else if (const auto samples = number_in(names, row, "# Samples");
                   samples && function != nullptr && row.size() > 2) {
            const SampledInstruction found{line > 0 ? file : "", line, *samples};
            SampledInstruction& known = function->try_emplace(row[2], found).first->second;
            known = rank(found) < rank(known) ? found : known;
        }
    }
    return functions;
}

} // namespace

bool add_nsight_pages(Profile& profile, const std::string& raw, const std::string& source,
                      const SourceFiles& files, const std::string& main_file) {
    constexpr std::size_t heading_rows = 2; // Names, and units.
    const std::vector<Row> rows = rows_of(raw);
    const auto functions = read_instructions(source, files, main_file);
    if (rows.size() != heading_rows + profile.entries.size() ||
        functions.size() != profile.entries.size()) {
        return false;
    }
    double total = 0;
    for (std::size_t index = 0; index < profile.entries.size(); ++index) {
        add_counters(profile.entries[index], rows[0], rows[heading_rows + index]);
        total += profile.entries[index].share;
    }
    LineWeights weights;
    for (std::size_t index = 0; index < profile.entries.size(); ++index) {
        const double share = profile.entries[index].share /= std::max(total, 1.0);
        double samples = 0;
        for (const auto& [address, instruction] : functions[index].second) {
            samples += instruction.samples;
        }
        weights[{}] += samples == 0 ? share : 0;
        for (const auto& [address, instruction] : functions[index].second) {
            weights[{instruction.file, instruction.line}] +=
                share * instruction.samples / std::max(samples, 1.0);
        }
    }
    profile.tool = "Nsight Compute";
    profile.lines = as_shares(weights);
    return true;
}

} // namespace ulpbench
