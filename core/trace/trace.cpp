#include "core/trace/trace.h"

#include "core/accuracy/norms.h"
#include "core/base/text.h"
#include "core/trace/history.h"

#include <fmt/format.h>

namespace ulpbench {
namespace {

constexpr double most_jittered_elements = 0x1p21;
constexpr std::size_t most_followed_outputs = 3;
/// An output that is not finite outweighs the worst finite one so many times.
constexpr double weight_of_infinity = 1000;

struct Element {
    const SampledOutput* output = nullptr;
    std::size_t index = 0;
};

bool every_line(const engine::SourceLine& /*line*/) {
    return true;
}

double digits_for(double error, double most) {
    return std::clamp(-std::log10(error), 0.0, most) + 0.0;
}

double share_of_same_bits(const TracedCall& call, const TracedValues& values,
                          const Arrays& device) {
    double same = 0;
    double count = 0;
    for (std::size_t number = 0; number < values.size(); ++number) {
        const SampledOutput& output = call.outputs()[number];
        const Array& given = device.at(output.data->name);
        for (std::size_t at = 0; at < output.indices.size(); ++at, ++count) {
            const Wide one = rounded_to(output.type, values[number].at(at));
            const Wide other = given.at(output.indices[at]);
            same += one == other || (std::isnan(static_cast<double>(one)) &&
                                     std::isnan(static_cast<double>(other)))
                        ? 1
                        : 0;
        }
    }
    return same / std::max(count, 1.0);
}

/// It fuses multiply-adds or not, whichever is more like the device.
TracedValues run_as_written(TracedCall& call, const Arrays* device, Trace& trace) {
    TracedValues values = call.run({every_line});
    if (device != nullptr) {
        trace.same_bits = share_of_same_bits(call, values, *device);
    }
    if (device != nullptr && trace.same_bits < 1) {
        TracedValues unfused = call.run({every_line, false});
        if (const double same = share_of_same_bits(call, unfused, *device);
            same > trace.same_bits) {
            trace.same_bits = same;
            trace.fuses = false;
            return unfused;
        }
    }
    return values;
}

/// Of each of the outputs with the fewest digits, the element that is furthest off.
std::vector<Element> worst_elements(const TracedCall& call, const TracedValues& values,
                                    const TracedValues& exact) {
    std::multimap<double, Element, std::greater<>> by_error;
    for (std::size_t number = 0; number < values.size(); ++number) {
        const SampledOutput& output = call.outputs()[number];
        Element worst;
        Wide largest = -1;
        for (std::size_t at = 0; at < output.indices.size(); ++at) {
            const Wide error = values[number].at(at) - exact[number].at(at);
            const Wide size = std::isnan(static_cast<double>(error)) ? HUGE_VAL : error * error;
            if (size > largest && std::isfinite(static_cast<double>(exact[number].at(at)))) {
                largest = size;
                worst = {&output, output.indices[at]};
            }
        }
        if (worst.output != nullptr) {
            by_error.emplace(relative_error(values[number], exact[number]), worst);
        }
    }
    std::vector<Element> elements;
    for (const auto& [error, element] : by_error) {
        if (elements.size() < most_followed_outputs) {
            elements.push_back(element);
        }
    }
    return elements;
}

Element find_element(const TracedCall& call, const ElementChoice& choice) {
    std::vector<std::string> names;
    for (const SampledOutput& output : call.outputs()) {
        names.push_back(output.data->name);
        if (output.data->name != choice.output) {
            continue;
        }
        const Shape shape = choice.indices.size() == output.shape.size()
                                ? output.shape
                                : Shape{element_count(output.shape)};
        Element element{&output};
        for (std::size_t axis = 0; axis < choice.indices.size(); ++axis) {
            if (axis >= shape.size() || choice.indices[axis] >= shape[axis]) {
                throw Error(ErrorCode::usage,
                            fmt::format("'{}' has no element [{}]: its shape is {} at the size "
                                        "that can be traced",
                                        choice.output, fmt::join(choice.indices, ", "),
                                        format_shape(output.shape)));
            }
            element.index = element.index * shape[axis] + choice.indices[axis];
        }
        return element;
    }
    throw Error(ErrorCode::usage, fmt::format("there is no output '{}'{}", choice.output,
                                              suggestion(choice.output, names)));
}

std::vector<TraceLine> share_out(const LineErrors& errors, double most_digits) {
    double largest = 0;
    for (const auto& [line, error] : errors) {
        largest = std::isfinite(error) ? std::max(largest, error) : largest;
    }
    const double infinite = weight_of_infinity * std::max(largest, 1.0);
    std::vector<TraceLine> lines;
    double total = 0;
    for (const auto& [line, error] : errors) {
        lines.push_back(
            {line.file, line.line, std::min(error, infinite), digits_for(error, most_digits)});
        total += lines.back().share;
    }
    for (TraceLine& line : lines) {
        line.share = total > 0 ? line.share / total : 1 / static_cast<double>(lines.size());
    }
    std::ranges::stable_sort(lines, std::greater(), &TraceLine::share);
    return lines;
}

void add_history(TracedCall& call, const Element& element, bool is_listed, bool is_worst,
                 Trace& trace) {
    const std::optional<Steps> steps = call.history(*element.output, element.index, trace.fuses);
    if (!steps) {
        return;
    }
    const TracedOperations operations = call.tracer().operations();
    if (is_listed) {
        trace.element = {element.output->data->name, element.index,
                         fold_history(*steps, operations)};
    }
    auto cancellations = find_cancellations(*steps, operations);
    for (TraceLine& line : trace.lines) {
        const Cancellation found = cancellations[{line.file, line.line}];
        line.cancels_in_worst |= is_worst && found.bits > 0;
        if (found.bits > line.bits_cancelled) {
            line.bits_cancelled = found.bits;
            line.subtracts = found.subtracts;
        }
    }
}

} // namespace

LineErrors errors_by_line(TracedCall& call, const TracedValues& exact, engine::Roundings how) {
    how.on = every_line;
    call.run(how);
    std::map<engine::SourceLine, bool> is_inexact;
    for (const engine::TracedOperation& operation : call.tracer().operations()) {
        if (operation.was_run && (operation.was_inexact || operation.name != "constant")) {
            is_inexact[operation.source] |= operation.was_inexact || how.in_format.has_value();
        }
    }
    LineErrors errors;
    for (const auto& [line, matters] : is_inexact) {
        how.on = [&wanted = line](const engine::SourceLine& other) { return other == wanted; };
        errors[line] = matters ? relative_error(call.run(how), exact) : 0;
    }
    return errors;
}

Trace trace_call(TracedCall& call, const TracedValues& exact, const Arrays* device,
                 const std::optional<ElementChoice>& element) {
    const Element chosen = element ? find_element(call, *element) : Element();
    Trace trace{.most_digits = most_digits(element_type(call.call().precision)),
                .params = call.problem().params()};
    std::optional<double> most;
    for (const SampledOutput& output : call.outputs()) {
        trace.elements += output.indices.size();
        if (is_floating(output.type)) {
            most = std::min(most.value_or(HUGE_VAL), most_digits(output.type));
        }
    }
    trace.most_digits = most.value_or(trace.most_digits);
    const TracedValues written = run_as_written(call, device, trace);
    trace.digits = digits_for(relative_error(written, exact), trace.most_digits);
    trace.lines = share_out(errors_by_line(call, exact, {.fuses = trace.fuses}), trace.most_digits);
    if (count_elements(call.problem()) <= most_jittered_elements) {
        trace.input_digits =
            digits_for(relative_error(call.run_jittered(0), exact), trace.most_digits);
    }
    if (element) {
        add_history(call, chosen, true, false, trace);
    }
    for (bool is_first = true; const Element& worst : worst_elements(call, written, exact)) {
        add_history(call, worst, is_first && !element, is_first, trace);
        is_first = false;
    }
    return trace;
}

} // namespace ulpbench
