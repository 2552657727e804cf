#include "core/analysis/metrics.h"
#include "core/analysis/summary/summary.h"
#include "core/base/text.h"

#include <fmt/format.h>

#include <set>

namespace ulpbench {
namespace {

/// "a", "a and b", "a, b and c".
std::string listed(const std::vector<std::string>& parts) {
    if (parts.size() < 2) {
        return parts.empty() ? "" : parts.front();
    }
    return fmt::format("{} and {}", fmt::join(parts.begin(), parts.end() - 1, ", "), parts.back());
}

void add_once(std::vector<std::string>& list, const std::string& text) {
    if (!contains(list, text)) {
        list.push_back(text);
    }
}

void describe_digits(const Run& run, std::vector<Sentence>& sentences) {
    std::map<Precision, std::set<double>> digits;
    std::vector<std::string> references;
    bool integers_match = false;
    bool integers_differ = false;
    for (const Point& point : run.points) {
        std::optional<double> least;
        for (const auto& [name, output] : point.outputs) {
            if (point.status != Status::ok || !output.metrics) {
                continue;
            }
            add_once(references, reference_label(output));
            if (is_floating(output.type)) {
                least = std::min(least.value_or(output.metrics->digits), output.metrics->digits);
            } else {
                integers_match = true;
                integers_differ = integers_differ || output.metrics->max_abs > 0;
            }
        }
        if (least) {
            digits[point.key.precision].insert(*least);
        }
    }
    std::vector<std::string> parts;
    for (const auto& [precision, values] : digits) {
        const std::string low = format_value(Unit::digits, *values.begin());
        const std::string high = format_value(Unit::digits, *values.rbegin());
        parts.push_back(fmt::format("{}{} in {}", low == high ? low : low + " to " + high,
                                    parts.empty() ? " digits" : "", name_of(precision)));
    }
    const bool all_passed = std::ranges::none_of(run.points, [](const Point& point) {
        return is_failure(point) || point.status == Status::inaccurate;
    });
    if (!parts.empty()) {
        sentences.push_back(
            {Tone::good, fmt::format("{} right to {}, against {}.",
                                     all_passed ? "Results are" : "Passing results are",
                                     listed(parts), listed(references))});
    } else if (integers_match) {
        sentences.push_back(
            {Tone::good, fmt::format("The integers that passed {} {}.",
                                     integers_differ ? "are within their limits of" : "match",
                                     listed(references))});
    }
}

void describe_lessons(const Run& run, std::vector<Sentence>& sentences) {
    Named<std::size_t> worst;
    const auto digits = [&](std::size_t at) { return least_digits(run.points[at]).value_or(0); };
    for (std::size_t index = 0; index < run.points.size(); ++index) {
        const Point& point = run.points[index];
        if (status_tone(point) != Tone::lesson) {
            continue;
        }
        if (std::size_t* kept = find_named(worst, point.key.kernel)) {
            *kept = digits(index) < digits(*kept) ? index : *kept;
        } else {
            worst.emplace_back(point.key.kernel, index);
        }
    }
    for (const auto& [kernel, index] : worst) {
        const PointKey& key = run.points[index].key;
        const Point* best = nullptr;
        for (const Point& other : run.points) {
            if (other.status == Status::ok && other.key.precision == key.precision &&
                other.key.params == key.params && least_digits(other) &&
                (best == nullptr || *least_digits(other) > *least_digits(*best))) {
                best = &other;
            }
        }
        const std::string contrast =
            best == nullptr ? ""
                            : fmt::format(", where {} keeps {}", best->key.kernel,
                                          format_value(Unit::digits, *least_digits(*best)));
        sentences.push_back(
            {Tone::lesson,
             fmt::format("The lesson: {} keeps only {} digits{}.", point_label(run, key),
                         format_value(Unit::digits, digits(index)), contrast),
             index});
    }
}

void describe_gaps(const Run& run, std::vector<Sentence>& sentences) {
    std::vector<std::string> self_judged;
    std::vector<std::string> unchecked;
    const OutputErrors* thinnest = nullptr;
    std::size_t thinnest_point = 0;
    const auto coverage = [](const OutputErrors& output) {
        const auto elements = static_cast<double>(output.elements);
        return std::pair(static_cast<double>(output.checked + output.cross_checked) / elements,
                         static_cast<double>(output.checked) / elements);
    };
    for (const Point& point : run.points) {
        if (point.status == Status::unchecked) {
            add_once(unchecked, point.key.kernel);
        }
        for (const auto& [name, output] : point.outputs) {
            if (output.metrics && !output.independent) {
                add_once(self_judged, point.key.kernel);
            }
            if (output.metrics && output.checked < output.elements &&
                (thinnest == nullptr || coverage(output) < coverage(*thinnest))) {
                thinnest = &output;
                thinnest_point = &point - run.points.data();
            }
        }
    }
    if (!self_judged.empty()) {
        sentences.push_back(
            {Tone::warning, fmt::format("Rounding checked, logic not checked: the reference for {} "
                                        "comes from the same source. Add a [reference] or expected "
                                        "values to check the logic.",
                                        listed(self_judged))});
    }
    if (!unchecked.empty()) {
        sentences.push_back(
            {Tone::warning, fmt::format("No reference could judge {}, so the output may be wrong. "
                                        "Add a [reference] or expected values.",
                                        listed(unchecked))});
    }
    if (thinnest != nullptr) {
        const bool covered = thinnest->cross_checked > 0;
        sentences.push_back(
            {covered ? Tone::neutral : Tone::warning,
             fmt::format("The true reference was sampled, down to {} of {}; the rest {}.",
                         thinnest->checked, format_count(thinnest->elements, "element"),
                         covered ? "were held to the f64 result of " + thinnest->witness
                                 : "were not checked"),
             thinnest_point});
    }
}

} // namespace

std::vector<Sentence> describe_accuracy(const Run& run) {
    std::vector<Sentence> sentences;
    describe_digits(run, sentences);
    describe_lessons(run, sentences);
    describe_gaps(run, sentences);
    return sentences;
}

} // namespace ulpbench
