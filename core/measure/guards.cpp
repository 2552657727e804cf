#include "core/measure/guards.h"

#include "core/accuracy/sentences.h"
#include "core/base/text.h"
#include "core/experiment/plan/buffer_layout.h"

#include <fmt/format.h>

#include <cmath>
#include <cstring>
#include <random>

namespace ulpbench {
namespace {

/// Finite, so that `0 * c + x` is as sound here as it is in use.
Wide marker(ElementType type, CheckedCall call) {
    const bool first = call == CheckedCall::first;
    if (size_of(type) == 1) {
        return rounded_to(type, first ? 90 : 37);
    }
    return is_floating(type) ? rounded_to(type, first ? -1234.56789 : 876.54321)
                             : (first ? 23130 : 9509);
}

bool same_element(const Array& one, const Array& other, std::size_t index) {
    const std::size_t width = size_of(one.type());
    return std::memcmp(&one.bytes()[index * width], &other.bytes()[index * width], width) == 0;
}

std::size_t first_difference(const Array& one, const Array& other) {
    const auto place = std::ranges::mismatch(one.bytes(), other.bytes()).in1;
    return static_cast<std::size_t>(place - one.bytes().begin()) / size_of(one.type());
}

std::string text_at(const Array& array, std::size_t index) {
    return element_text(array.at(index), array.type());
}

/// Different for each buffer and of ordinary size, so that copying one guard zone to another,
/// or adding to one, shows.
Array guard_pattern(DeviceCall& bound, std::size_t buffer) {
    const ElementType type = bound.call().buffers[buffer].members[0].type;
    std::vector<double> values(bound.guard_bytes(buffer) / size_of(type));
    std::minstd_rand random(buffer + 1);
    for (double& value : values) {
        const auto draw = static_cast<double>(random() % 1000);
        value = is_floating(type) && size_of(type) > 1 ? 500.25 + draw : 3 + std::floor(draw / 10);
    }
    return Array::of(type, values);
}

std::string rounding_hint(const Call& call) {
    for (const Launch& launch : call.launches) {
        const Geometry& geometry = launch.geometry;
        for (std::size_t axis = 0; axis < geometry.dimensions; ++axis) {
            if (geometry.global.at(axis) != geometry.wanted.at(axis)) {
                return fmt::format(
                    "'global' was rounded up from {} to {}, a multiple of 'local', "
                    "so the extra work-items must not write, or the data needs room for them.",
                    geometry.wanted.at(axis), geometry.global.at(axis));
            }
        }
    }
    return "Check its loop bounds and indices against the data's shape.";
}

} // namespace

Array marked(ElementType type, const Shape& shape, CheckedCall call) {
    Array array(type, shape);
    array.set(0, marker(type, call));
    const std::span<std::byte> bytes = array.bytes();
    for (std::size_t done = size_of(type); done < bytes.size(); done *= 2) {
        std::memcpy(&bytes[done], bytes.data(), std::min(done, bytes.size() - done));
    }
    return array;
}

bool holds_marker(const Array& output, CheckedCall call) {
    return count_equal(output, marked(output.type(), output.shape(), call)) > 0;
}

std::optional<Finding> find_unwritten(const std::string& name, const Array& first,
                                      const Array& last) {
    const Wide first_marker = marker(first.type(), CheckedCall::first);
    const Wide last_marker = marker(first.type(), CheckedCall::last);
    std::size_t count = 0;
    std::size_t lowest = 0;
    bool only_later = true;
    for (std::size_t index = 0; index < first.size(); ++index) {
        // A true value that equals one marker is the same after both calls.
        if (!same_element(first, last, index) &&
            (first.at(index) == first_marker || last.at(index) == last_marker)) {
            lowest = count++ == 0 ? index : lowest;
            only_later = only_later && first.at(index) != first_marker;
        }
    }
    if (count == 0) {
        return std::nullopt;
    }
    return Finding{
        FindingCode::unwritten,
        fmt::format("The kernel left {} of the {} in '{}' unwritten, from index {}. {}", count,
                    format_count(first.size(), "element"), name, lowest,
                    only_later ? "It wrote them on its first call only, so it keeps state between "
                                 "calls."
                               : "Check its bounds and the launch size; if it is meant to write "
                                 "only a part, give the output a 'fill'.")};
}

Finding describe_variation(const Data& data, const Array& first, const Array& last) {
    const std::size_t index = first_difference(first, last);
    const auto gap = static_cast<double>(last.at(index) - first.at(index));
    const auto marker_gap = static_cast<double>(marker(first.type(), CheckedCall::last) -
                                                marker(first.type(), CheckedCall::first));
    const bool accumulates =
        data.role == Role::output && std::abs(gap - marker_gap) < 0.02 * std::abs(marker_gap);
    return {FindingCode::varies_between_runs,
            fmt::format("Two calls with the same inputs differ in {} of '{}': element {} was {}, "
                        "then {}.{}",
                        format_count(first.size() - count_equal(first, last), "element"), data.name,
                        index, text_at(first, index), text_at(last, index),
                        accumulates ? " The kernel adds to what the output held before: give it "
                                      "fill = 0."
                                    : "")};
}

std::size_t count_equal(const Array& one, const Array& other) {
    const auto count = [&]<class Bits>(Bits /*tag*/) {
        const std::span<const Bits> left = one.as<Bits>();
        const std::span<const Bits> right = other.as<Bits>();
        std::size_t equal = 0;
        for (std::size_t index = 0; index < left.size(); ++index) {
            equal += left[index] == right[index] ? 1 : 0;
        }
        return equal;
    };
    switch (size_of(one.type())) {
    case 1:
        return count(std::uint8_t{});
    case 2:
        return count(std::uint16_t{});
    case 4:
        return count(std::uint32_t{});
    default:
        return count(std::uint64_t{});
    }
}

void fill_guard_zones(DeviceCall& bound) {
    for (std::size_t index = 0; index < bound.call().buffers.size(); ++index) {
        if (const auto guard = static_cast<std::ptrdiff_t>(bound.guard_bytes(index)); guard > 0) {
            const Array pattern = guard_pattern(bound, index);
            const auto end = static_cast<std::ptrdiff_t>(bound.call().buffers[index].bytes());
            bound.buffer(index).write(-guard, pattern.bytes());
            bound.buffer(index).write(end, pattern.bytes());
        }
    }
}

std::vector<Finding> find_overruns(DeviceCall& bound) {
    std::vector<Finding> findings;
    for (std::size_t index = 0; index < bound.call().buffers.size(); ++index) {
        const auto guard = static_cast<std::ptrdiff_t>(bound.guard_bytes(index));
        if (guard == 0) {
            continue;
        }
        const BufferPlan& plan = bound.call().buffers[index];
        const Array pattern = guard_pattern(bound, index);
        for (const std::ptrdiff_t offset : {static_cast<std::ptrdiff_t>(plan.bytes()), -guard}) {
            Array found = pattern;
            bound.buffer(index).read(offset, found.bytes());
            if (found == pattern) {
                continue;
            }
            const auto byte = first_difference(found, pattern) * size_of(pattern.type());
            // The writes may go on beyond the guard zone.
            const std::size_t far_end =
                offset < 0 ? 0 : found.bytes().size() - size_of(found.type());
            const bool fills_zone =
                !std::ranges::equal(found.bytes().subspan(far_end, size_of(found.type())),
                                    pattern.bytes().subspan(far_end, size_of(found.type())));
            findings.push_back(
                {FindingCode::overrun,
                 fmt::format(
                     "The kernel wrote {}{} {} of '{}', which has {}; the first is index {}. {}",
                     fills_zone ? "at least " : "",
                     format_count(found.size() - count_equal(found, pattern), "value"),
                     offset < 0 ? "before the start" : "past the end", plan.data->name,
                     format_count(plan.count, "element"),
                     (offset + static_cast<std::ptrdiff_t>(byte)) /
                         static_cast<std::ptrdiff_t>(plan.stride),
                     offset < 0 ? "Look for a negative index." : rounding_hint(bound.call()))});
        }
    }
    return findings;
}

std::vector<Finding> find_modified_inputs(DeviceCall& bound, std::size_t buffer,
                                          const Array& initial) {
    const BufferPlan& plan = bound.call().buffers[buffer];
    std::vector<Finding> findings;
    // Swapped buffers are writable whatever their roles. A struct can mix inputs and outputs.
    const bool holds_output = std::ranges::any_of(
        plan.members, [](const Member& member) { return member.data->is_output(); });
    if (plan.writable && !(plan.is_struct() && holds_output)) {
        return findings;
    }
    Array now = make_storage(plan);
    bound.buffer(buffer).read(0, now.bytes());
    if (std::memcmp(now.bytes().data(), initial.bytes().data(), plan.bytes()) == 0) {
        return findings;
    }
    for (const Member& member : plan.members) {
        const Array before = gather_member(plan, member, initial);
        const Array after = gather_member(plan, member, now);
        if (member.data->role != Role::input || before == after) {
            continue;
        }
        const std::size_t index = first_difference(before, after);
        findings.push_back(
            {FindingCode::input_modified,
             fmt::format("The kernel changed {} of the input '{}': element {} was {} and is {}. "
                         "If that is meant, mark it output = true.",
                         format_count(before.size() - count_equal(before, after), "element"),
                         member.data->name, index, text_at(before, index), text_at(after, index))});
    }
    return findings;
}

} // namespace ulpbench
