#include "core/inspect/explain.h"

#include "core/analysis/plots/series.h"
#include "core/analysis/trace_views.h"
#include "core/base/text.h"

#include <fmt/format.h>

namespace ulpbench {
namespace {

using Switch = std::optional<bool> MathSwitches::*;

constexpr std::array<std::pair<const char*, Switch>, 3> explained_switches{
    {{"Fused multiply-add", &MathSwitches::fused_multiply_add},
     {"Fast maths", &MathSwitches::fast_math},
     {"Flush to zero", &MathSwitches::flush_to_zero}}};

/// The outputs stay in the worker, so equal errors stand for equal results.
bool has_same_errors(const Point& one, const Point& other) {
    const auto signature = [](const auto& entry) {
        const ErrorMetrics metrics = entry.second.metrics.value_or(ErrorMetrics{});
        return fmt::format("{} {} {} {}", metrics.max_abs, metrics.digits.value_or(-1),
                           metrics.worst.value, fmt::join(metrics.histogram, " "));
    };
    return std::ranges::equal(one.outputs, other.outputs, {}, signature, signature);
}

std::string describe_switch(const char* name, const Point& written, const Point& on,
                            const Point& off) {
    const bool on_is_checked = metric_value(Metric::max_ulp, on).has_value();
    if (!on_is_checked || !metric_value(Metric::max_ulp, off) || !on.time || !off.time) {
        return fmt::format("{} could not be compared: {}", name,
                           first_line(on_is_checked ? off.message : on.message));
    }
    const std::string time =
        fmt::format("takes {:.2f}x the time with it on", on.time->median_s / off.time->median_s);
    if (has_same_errors(on, off)) {
        return fmt::format("{} does not change the error; the kernel {}.", name, time);
    }
    const char* state = has_same_errors(written, on)    ? " As written, it is on."
                        : has_same_errors(written, off) ? " As written, it is off."
                                                        : "";
    return fmt::format(
        "{} changes the result: {} with it on and {} with it off, and the kernel {}.{}", name,
        digits_label(on), digits_label(off), time, state);
}

} // namespace

Explanation explain_point(Session& session, const ChosenPoint& chosen,
                          const std::function<void(const Progress&)>& progress,
                          const std::stop_token& stop) {
    MeasureJob job = chosen.job;
    job.fault_search = FaultSearch::always;
    if (const Kernel* kernel = chosen.loaded->experiment.find_kernel(job.key.kernel);
        kernel != nullptr && kernel->is_library()) {
        throw Error(ErrorCode::usage,
                    "'" + kernel->name + "' is a vendor library, which cannot be built again");
    }
    if (const Kernel* kernel = chosen.loaded->experiment.find_kernel(job.key.kernel);
        kernel != nullptr && kernel->is_interpreted()) {
        throw Error(ErrorCode::usage,
                    "'" + kernel->name + "' is in Python, which has no compiler switches to try");
    }
    if (traits_of(chosen.device).emulates) {
        throw Error(ErrorCode::usage, "the emulator does not imitate a compiler's fast maths or "
                                      "flush to zero; choose a real device");
    }
    Explanation explanation{{{"As written"}}};
    std::vector<Variation>& variations = explanation.variations;
    for (const auto& [name, member] : explained_switches) {
        for (const bool on : {true, false}) {
            variations.push_back({fmt::format("{} {}", name, on ? "on" : "off")});
            variations.back().switches.*member = on;
        }
    }
    for (std::size_t index = 0; index < variations.size(); ++index) {
        if (progress) {
            progress({job.key, Phase::timing, index, variations.size()});
        }
        job.switches = variations[index].switches;
        variations[index].point = session.perform(job, stop);
        if (!variations[0].point.time) {
            variations.resize(1);
            explanation.sentences = {"The kernel does not run: " + variations[0].point.message};
            return explanation;
        }
    }
    for (Sentence& alarm : describe_alarms(variations[0].point)) {
        explanation.sentences.push_back(std::move(alarm.text));
    }
    for (std::size_t index = 0; index < explained_switches.size(); ++index) {
        explanation.sentences.push_back(
            describe_switch(explained_switches.at(index).first, variations[0].point,
                            variations[2 * index + 1].point, variations[2 * index + 2].point));
    }
    if (std::ranges::all_of(variations, [](const Variation& one) {
            return one.point.status == Status::inaccurate;
        })) {
        explanation.sentences.emplace_back("No switch mends it, so the loss is in the method. " +
                                           (trace_explains(variations[0].point)
                                                ? describe_blame(variations[0].point)
                                                : "A trace names the lines that lose digits."));
    }
    return explanation;
}

RunVerdict judge_explanation(const Explanation& explanation) {
    const Point& written = explanation.variations.at(0).point;
    if (written.status == Status::unsupported) {
        return RunVerdict::nothing_ran;
    }
    return written.time ? RunVerdict::passed : RunVerdict::failed;
}

Table explanation_table(const Explanation& explanation) {
    Table table{{{"variation", "Build", "The switch that differs from the kernel as written."},
                 {"status", "Status", "The verdict on the outputs."},
                 {"median_s", "Time", "The median time of one call.", true},
                 {"digits", "Digits", "The fewest right digits among the outputs.", true},
                 {"max_ulp", "Max ULP", "The largest error, in units in the last place.", true},
                 {"result", "Result", "Whether the errors are those of the kernel as written."}}};
    for (const Variation& variation : explanation.variations) {
        const Point& point = variation.point;
        const std::optional<double> max_ulp = metric_value(Metric::max_ulp, point);
        const Point& written = explanation.variations[0].point;
        const bool is_compared = max_ulp && &point != &written;
        table.rows.push_back(
            {{variation.name},
             {.text = status_label(point), .note = point.message, .tone = status_tone(point)},
             value_cell(Unit::seconds, metric_value(Metric::time, point)),
             digits_cell(least_digits(point), is_exact(point)),
             value_cell(Unit::ulp, max_ulp),
             {!is_compared                      ? ""
              : has_same_errors(point, written) ? "same"
                                                : "differs"}});
    }
    return table;
}

} // namespace ulpbench
