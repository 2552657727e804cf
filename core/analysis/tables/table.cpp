#include "core/analysis/tables/table.h"

#include "core/analysis/metrics.h"
#include "core/base/text.h"
#include "core/results/finding_weight.h"

#include <fmt/format.h>

#include <cmath>
#include <functional>

namespace ulpbench {
namespace {

using CellMaker = std::function<Cell(const Point&)>;

/// Adds a column, unless it would be blank and `keep_blank` is false.
void add_column(Table& table, const Run& run, Column column, bool keep_blank,
                const CellMaker& make) {
    std::vector<Cell> cells;
    cells.reserve(run.points.size());
    for (const Point& point : run.points) {
        cells.push_back(make(point));
    }
    if (keep_blank || std::ranges::any_of(cells, [](const Cell& c) { return !c.text.empty(); })) {
        table.columns.push_back(std::move(column));
        for (std::size_t row = 0; row < cells.size(); ++row) {
            table.rows[row].push_back(std::move(cells[row]));
        }
    }
}

/// Scripts and sorting find a column by its key, and "samples" is a likely name for a parameter.
std::string param_key(const std::string& name) {
    static constexpr std::array others{"run",    "title",       "label",     "started", "kernel",
                                       "device", "device_name", "precision", "status",  "reference",
                                       "tuning", "timer",       "findings",  "message"};
    bool is_taken = contains(others, name);
    for (int metric = 0; metric <= static_cast<int>(Metric::checked); ++metric) {
        is_taken = is_taken || metric_info(static_cast<Metric>(metric)).key == name;
    }
    return is_taken ? "params." + name : name;
}

Cell param_cell(const Point& point, const std::string& name) {
    const double* value = find_named(point.key.params, name);
    return value == nullptr ? Cell{} : Cell{format_number(*value), *value};
}

bool varies(const Run& run, const std::string& param) {
    return std::ranges::any_of(run.points, [&](const Point& point) {
        return param_cell(point, param).value != param_cell(run.points.front(), param).value;
    });
}

void add_param_columns(Table& table, const Run& run,
                       const std::function<bool(const std::string&)>& is_wanted) {
    for (const auto& param : run.points.empty() ? Params{} : run.points.front().key.params) {
        const std::string& name = param.first;
        if (is_wanted(name)) {
            add_column(table, run, {param_key(name), name, "A parameter of the experiment.", true},
                       true, [&](const Point& point) { return param_cell(point, name); });
        }
    }
}

void add_key_columns(Table& table, const Run& run, TableDetail detail) {
    add_column(table, run, {"kernel", "Kernel", "The kernel's name in the experiment."}, true,
               [](const Point& point) { return Cell{point.key.kernel}; });
    std::map<std::string, Cell> devices;
    for (const DeviceInfo& device : run.devices) {
        devices[device.id] = {.text = device_label(run, device.id),
                              .note = device.id + ": " + device.name};
    }
    add_column(table, run, {"device", "Device", "Where it ran."}, true, [&](const Point& point) {
        const bool by_id = detail == TableDetail::fixed || !devices.contains(point.key.device);
        return by_id ? Cell{point.key.device} : devices[point.key.device];
    });
    if (detail == TableDetail::fixed) {
        add_column(table, run, {"device_name", "Device name"}, true, [&](const Point& point) {
            const DeviceInfo* device = find_run_device(run, point.key.device);
            return Cell{device == nullptr ? "" : device->name};
        });
    }
    add_column(table, run, {"precision", "Type", "The precision that `real` had."}, true,
               [](const Point& point) { return Cell{std::string(name_of(point.key.precision))}; });
    add_param_columns(table, run, [&](const std::string& name) {
        return detail != TableDetail::shown || varies(run, name);
    });
    add_column(table, run, {"status", "Status", "The verdict on the output that was timed."}, true,
               [&](const Point& point) {
                   return Cell{
                       .text = detail == TableDetail::fixed ? std::string(name_of(point.status))
                                                            : status_label(point),
                       .note = point.message.empty() ? std::string(status_meaning(point.status))
                                                     : first_line(point.message),
                       .tone = status_tone(point)};
               });
    if (detail == TableDetail::shown) {
        // However many parameters there are, a narrow pane shows the verdict.
        const auto before_params = [](auto& cells) {
            std::rotate(cells.begin() + 3, cells.end() - 1, cells.end());
        };
        before_params(table.columns);
        std::ranges::for_each(table.rows, before_params);
    }
}

/// A point's figure, with what people need to know beside it.
Cell metric_cell(Metric metric, double value, const Point& point, TableDetail detail) {
    Cell cell{(metric == Metric::interval ? "±" : "") +
                  format_value(metric_info(metric).unit, value),
              value};
    if (detail == TableDetail::fixed) {
        return cell;
    }
    if (reads_exact(metric, point)) {
        cell.text = format_digits(value, true);
    } else if (metric == Metric::digits) {
        cell.text += arithmetic_label(point);
    }
    return cell;
}

void add_metric_columns(Table& table, const Run& run, TableDetail detail, const Run* baseline) {
    using enum Metric;
    std::vector<Metric> metrics{time,       interval, round_trip, flops,      bytes,
                                peak_share, digits,   max_ulp,    scaled,     digits_versus_f64,
                                median_ulp, p99_ulp,  max_abs,    max_rel,    checked,
                                samples,    build,    upload,     first_call, download};
    if (detail == TableDetail::brief) {
        const bool has_flops = std::ranges::any_of(
            run.points, [](const Point& point) { return point.flops_per_s.has_value(); });
        metrics = {time, interval, has_flops ? flops : bytes, peak_share, digits, max_ulp};
    }
    if (std::ranges::any_of(run.points,
                            [](const Point& point) { return point.energy_j.has_value(); })) {
        metrics.insert(metrics.begin() + 2, energy);
    }
    if (detail == TableDetail::shown) {
        // A narrow pane still shows the two main answers side by side.
        std::ranges::stable_partition(
            metrics, [](Metric metric) { return metric == time || metric == digits; });
    }
    std::vector<const Point*> matches;
    matches.reserve(run.points.size());
    for (const Point& point : run.points) {
        matches.push_back(baseline == nullptr ? nullptr
                                              : find_matching_point(run, point, *baseline));
    }
    for (const Metric metric : metrics) {
        const MetricInfo& info = metric_info(metric);
        const bool changes = info.unit != Unit::number && info.unit != Unit::percent;
        const auto make = [&](const Point& point) {
            const auto value = metric_value(metric, point);
            if (!value) {
                return Cell{};
            }
            Cell cell = metric_cell(metric, *value, point, detail);
            const Point* match = changes ? matches[&point - run.points.data()] : nullptr;
            if (const auto before =
                    match == nullptr ? std::nullopt : metric_value(metric, *match)) {
                const bool has_exact = reads_exact(metric, point) || reads_exact(metric, *match);
                cell.change = has_exact ? "" : format_change(info.unit, *before, *value);
                cell.note = "Baseline: " + metric_cell(metric, *before, *match, detail).text;
            }
            return cell;
        };
        const bool is_rate = detail == TableDetail::brief && (metric == flops || metric == bytes);
        const bool is_short = detail == TableDetail::shown && metric == digits;
        add_column(table, run,
                   {std::string(info.key),
                    is_rate ? "Rate" : (is_short ? "Digits" : std::string(info.name)),
                    std::string(info.meaning), true},
                   detail == TableDetail::fixed, make);
    }
}

Cell reference_cell(const Point& point) {
    const OutputErrors* weakest = nullptr;
    for (const auto& [name, output] : point.outputs) {
        weakest = weakest == nullptr || output.reference > weakest->reference ? &output : weakest;
    }
    if (weakest == nullptr) {
        return {};
    }
    return {.text = std::string(name_of(weakest->reference)),
            .note = "Checked against " + reference_label(*weakest) + "."};
}

Cell findings_cell(const Point& point) {
    Cell cell;
    for (const Finding& finding : worst_first(point.findings)) {
        cell.text += (cell.text.empty() ? "" : " ") + std::string(name_of(finding.code));
        cell.note += (cell.note.empty() ? "" : "\n") + finding.message;
    }
    return cell;
}

/// The end of `value`'s text from the first digit that differs from the reference rounded to as
/// many digits. Both are in scientific form.
std::string wrong_part(const std::string& value, const std::string& truth) {
    const std::size_t exponent = value.find('e');
    if (exponent == std::string::npos || !truth.ends_with(value.substr(exponent))) {
        return value == truth ? "" : value;
    }
    return {std::ranges::mismatch(value, truth).in1, value.end()};
}

Cell element_cell(double value, const std::string& reference, ElementType type) {
    if (!is_floating(type)) {
        const std::string text = format_number(value);
        const bool right = std::strtold(reference.c_str(), nullptr) == value;
        return {.text = text, .value = value, .note = right ? "" : text};
    }
    const int decimals = static_cast<int>(std::ceil(float_format(type).bits * std::log10(2.0)));
    const std::string text = fmt::format("{:.{}e}", value, decimals);
    const long double truth = std::strtold(reference.c_str(), nullptr);
    return {.text = text,
            .value = value,
            .note = wrong_part(text, fmt::format("{:.{}e}", truth, decimals))};
}

} // namespace

Table run_table(const Run& run, TableDetail detail, const Run* baseline) {
    Table table;
    table.rows.resize(run.points.size());
    const bool fixed = detail == TableDetail::fixed;
    add_key_columns(table, run, detail);
    add_metric_columns(table, run, detail, baseline);
    if (detail == TableDetail::shown) {
        // Those that are the same in every row would push the digits out of a narrow pane.
        add_param_columns(table, run, [&](const std::string& name) { return !varies(run, name); });
    }
    add_column(table, run, {"reference", "Reference", "What the output was checked against."},
               fixed, reference_cell);
    add_column(table, run, {"tuning", "Tuning", "The values that tuning chose."}, fixed,
               [](const Point& point) { return Cell{format_params(point.tuning)}; });
    if (detail != TableDetail::brief) {
        add_column(table, run, {"timer", "Timer", "The device's own clock, or the host's."}, fixed,
                   [](const Point& point) {
                       return Cell{point.time ? std::string(name_of(point.time->timer)) : ""};
                   });
        add_column(table, run, {"findings", "Findings", "Remarks on the point."}, fixed,
                   findings_cell);
        add_column(table, run, {"message", "Message", "Why the point has its status."}, fixed,
                   [&](const Point& point) {
                       return Cell{fixed ? point.message : first_line(point.message)};
                   });
    }
    return table;
}

Table worst_elements_table(const OutputErrors& output) {
    Table table;
    if (!output.metrics) {
        return table;
    }
    std::vector<WorstElement> elements = output.metrics->worst_elements;
    if (elements.empty()) {
        elements.push_back(output.metrics->worst);
    }
    const std::string type(name_of(output.type));
    const bool has_f64 = elements.front().f64_value.has_value();
    table.columns = {
        {"index", "Index", "Flat and row-major.", true},
        {"ulp", "ULP", "The error in units in the last place.", true},
        {type, type, "What the kernel gave, marked from its first wrong digit.", true}};
    if (has_f64) {
        table.columns.push_back(
            {"f64", "f64, from f64 inputs", "What it gave in f64, from f64 inputs.", true});
    }
    table.columns.push_back(
        {"reference", "True value, for these rounded inputs",
         "From the very inputs that this point got, after they were rounded to its precision."});
    for (const auto& [name, value] : elements.front().inputs) {
        table.columns.push_back({name, name, "The input at the same index.", true});
    }
    for (const WorstElement& element : elements) {
        std::vector<Cell> row{{std::to_string(element.index), static_cast<double>(element.index)},
                              {format_value(Unit::ulp, element.ulp), element.ulp},
                              element_cell(element.value, element.reference, output.type)};
        if (has_f64) {
            row.push_back(element.f64_value
                              ? Cell{fmt::format("{:.16e}", *element.f64_value), element.f64_value}
                              : Cell{});
        }
        const long double truth = std::strtold(element.reference.c_str(), nullptr);
        row.push_back(
            {.text = is_floating(output.type) ? fmt::format("{:.18e}", truth) : element.reference,
             .value = static_cast<double>(truth)});
        for (const auto& [name, value] : element.inputs) {
            row.push_back({fmt::format("{:.9g}", value), value});
        }
        row.resize(table.columns.size());
        table.rows.push_back(std::move(row));
    }
    return table;
}

} // namespace ulpbench
