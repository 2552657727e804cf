#include "core/trace/traced_call.h"

#include "core/arrays/wide_maths.h"

#include <cstring>
#include <numeric>
#include <set>

namespace ulpbench {
namespace {

/// It fills the outputs at the start, to show which elements the groups write.
constexpr std::byte marker{0xA5};
constexpr std::size_t page_bytes = 4096;
constexpr std::size_t most_compared = 1 << 14;
constexpr Operations most_for_one_run = 4e6;
constexpr double runs_besides_lines = 6;

std::vector<std::size_t> changed_indices(const Array& before, const Array& after) {
    const std::size_t width = size_of(after.type());
    const std::byte* const old = before.bytes().data();
    const std::byte* const now = after.bytes().data();
    std::vector<std::size_t> indices;
    for (std::size_t first = 0, count = after.size(); first < count; first += page_bytes) {
        const std::size_t last = std::min(first + page_bytes, count);
        if (std::memcmp(old + first * width, now + first * width, (last - first) * width) == 0) {
            continue;
        }
        for (std::size_t index = first; index < last; ++index) {
            if (std::memcmp(old + index * width, now + index * width, width) != 0) {
                indices.push_back(index);
            }
        }
    }
    return indices;
}

void thin_out(SampledOutput& output, const std::optional<Suspect>& suspect) {
    const std::size_t stride = output.indices.size() / most_compared + 1;
    std::erase_if(output.indices, [&, position = std::size_t{0}](std::size_t index) mutable {
        // An odd multiplier, so that no column of a matrix is left out whole.
        return position++ * 2654435761U / 4096 % stride != 0 &&
               !(suspect && suspect->index == index);
    });
}

} // namespace

TracedCall::TracedCall(const Problem& problem, const Emulation& emulation,
                       const TraceBudget& budget, const std::optional<Suspect>& suspect)
    : host_(problem, emulation, engine::Arithmetic::traced, budget.all_runs * budget.slack / 10),
      budget_(budget), goes_by_groups_(call().launches.size() == 1 && call().sums.empty() &&
                                       !host_.program().groups_interact()) {
    tracer().choose({});
    try {
        if (goes_by_groups_) {
            choose_groups(suspect);
        }
        choose_elements(suspect);
        whole_cost_ = std::max(whole_cost_, host_.program().spent());
        if (!goes_by_groups_ && whole_cost_ > budget.slack * affordable_run()) {
            throw engine::TooCostly{};
        }
    } catch (const engine::TooCostly&) {
        throw Unaffordable{affordable_run() /
                           static_cast<double>(tracer().operations().size() + 1)};
    }
}

Operations TracedCall::affordable_run() {
    std::set<engine::SourceLine> lines;
    for (const engine::TracedOperation& operation : tracer().operations()) {
        lines.insert(operation.source);
    }
    return budget_.all_runs / (static_cast<double>(lines.size()) + runs_besides_lines);
}

void TracedCall::choose_groups(const std::optional<Suspect>& suspect) {
    const Shape grid = group_grid(host_.launches()[0].geometry);
    run_groups({0});
    group_cost_ = std::max(host_.program().spent(), 1.0);
    if (group_cost_ > budget_.slack * affordable_run()) {
        throw engine::TooCostly{};
    }
    const auto wanted = static_cast<std::size_t>(
        std::max(std::min(affordable_run(), most_for_one_run) / group_cost_, 1.0));
    const std::size_t count = element_count(grid);
    whole_cost_ = group_cost_ * static_cast<double>(count);
    std::vector<std::size_t> groups =
        suspect && wanted < count ? groups_near(*suspect, grid) : Shape();
    std::ranges::copy(choose_sample(grid, wanted, problem().experiment().seed),
                      std::back_inserter(groups));
    std::set<std::size_t> taken;
    for (const std::size_t group : groups) {
        if (group < count && taken.size() < wanted) {
            taken.insert(group);
        }
    }
    groups_.assign(taken.begin(), taken.end());
}

void TracedCall::choose_elements(const std::optional<Suspect>& suspect) {
    host_.restore(goes_by_groups_ ? std::optional(marker) : std::nullopt);
    Arrays before;
    for (const Data* output : call().outputs) {
        before[output->name] = host_.download_rounded(*output);
    }
    std::vector<std::vector<std::byte>> first_bytes(call().buffers.size());
    for (std::size_t buffer = 0; buffer < first_bytes.size() && goes_by_groups_; ++buffer) {
        if (const std::span<std::byte> memory = host_.memory(buffer);
            call().buffers[buffer].writable) {
            first_bytes[buffer].assign(memory.begin(), memory.end());
        }
    }
    run_launches();
    for (std::size_t buffer = 0; buffer < first_bytes.size(); ++buffer) {
        const std::span<const std::byte> first = first_bytes[buffer];
        for (std::size_t offset = 0; offset < first.size(); offset += page_bytes) {
            const auto page = first.subspan(offset, std::min(page_bytes, first.size() - offset));
            if (std::memcmp(page.data(), &host_.memory(buffer)[offset], page.size()) != 0) {
                written_pages_.push_back({buffer, offset, {page.begin(), page.end()}});
            }
        }
    }
    for (const Data* data : call().outputs) {
        const Array after = host_.download_rounded(*data);
        SampledOutput output{data, after.type(), after.shape()};
        if (goes_by_groups_ || data->role == Role::in_place) {
            output.indices = changed_indices(before.at(data->name), after);
        } else {
            output.indices.resize(after.size());
            std::iota(output.indices.begin(), output.indices.end(), 0);
        }
        thin_out(output, suspect);
        outputs_.push_back(std::move(output));
    }
}

void TracedCall::run_groups(const std::vector<std::size_t>& groups) {
    host_.program().forget_spent();
    host_.program().run_groups(host_.launches()[0],
                               {groups.size(), [&](std::size_t index) { return groups[index]; }},
                               group_cost_ * 4);
}

void TracedCall::run_launches() {
    if (goes_by_groups_) {
        return run_groups(groups_);
    }
    host_.program().forget_spent();
    host_.program().run(host_.launches(), 1);
}

void TracedCall::restore() {
    if (!goes_by_groups_) {
        return host_.restore();
    }
    for (const Page& page : written_pages_) {
        const auto memory = host_.memory(page.buffer).subspan(page.offset, page.bytes.size());
        std::ranges::copy(page.bytes, memory.begin());
        host_.program().forget(memory);
    }
}

void TracedCall::start_anew() {
    host_.reload();
    if (goes_by_groups_) {
        host_.restore(marker);
    }
}

void TracedCall::reload() {
    start_anew();
    for (Page& page : written_pages_) {
        std::memcpy(page.bytes.data(), &host_.memory(page.buffer)[page.offset], page.bytes.size());
    }
}

TracedValues TracedCall::finish_run() {
    try {
        run_launches();
    } catch (const engine::TooCostly&) {
        return {};
    }
    TracedValues values;
    for (const SampledOutput& output : outputs_) {
        const std::span<Wide> elements =
            values.emplace_back(ElementType::f128, Shape{output.indices.size()}).as<Wide>();
        for (std::size_t at = 0; at < elements.size(); ++at) {
            const std::vector<Wide> parts = host_.parts_of(*output.data, output.indices[at]);
            elements[at] = std::accumulate(parts.begin() + 1, parts.end(), parts[0]);
        }
    }
    return values;
}

TracedValues TracedCall::run(const engine::Roundings& roundings) {
    restore();
    tracer().choose(roundings);
    return finish_run();
}

TracedValues TracedCall::run_observed() {
    restore();
    tracer().observe();
    return finish_run();
}

TracedValues TracedCall::run_jittered(std::uint64_t seed) {
    restore();
    host_.jitter_inputs(seed);
    tracer().choose({});
    TracedValues values = finish_run();
    start_anew();
    return values;
}

std::optional<std::vector<engine::Step>> TracedCall::history(const SampledOutput& output,
                                                             std::size_t index, bool fuses) {
    restore();
    const auto stored = [&] { return host_.parts_of(*output.data, index)[0]; };
    if (!goes_by_groups_) {
        tracer().record();
        run_launches();
        return tracer().history(stored(), fuses);
    }
    const Shape grid = group_grid(host_.launches()[0].geometry);
    const std::size_t count = element_count(grid);
    std::vector<std::size_t> likely = groups_near({output.shape, index}, grid);
    likely.insert(likely.end(), groups_.begin(), groups_.end());
    const auto most = static_cast<std::size_t>(budget_.all_runs / group_cost_) + likely.size();
    const auto before = std::bit_cast<Bits>(stored());
    std::set<std::size_t> tried;
    for (std::size_t turn = 0; turn < std::min(most, likely.size() + 2 * count); ++turn) {
        // After the likely ones it goes outwards from the likeliest, to both sides in turn.
        const std::size_t away = turn - likely.size();
        const std::size_t group = turn < likely.size() ? likely[turn]
                                  : away % 2 == 0      ? likely[0] + away / 2 + 1
                                                       : likely[0] - away / 2 - 1;
        if (group < count && tried.insert(group).second) {
            tracer().record();
            run_groups({group});
            if (std::bit_cast<Bits>(stored()) != before) {
                return tracer().history(stored(), fuses);
            }
        }
    }
    return tried.size() == count ? std::optional(std::vector<engine::Step>()) : std::nullopt;
}

double relative_error(const Array& values, const Array& exact) {
    Wide errors = 0;
    Wide sizes = 0;
    const std::span<const Wide> found = values.as<Wide>();
    for (std::size_t at = 0; const Wide right : exact.as<Wide>()) {
        const Wide error = found[at++] - right;
        if (wide::is_finite(right)) {
            errors += error * error;
            sizes += right * right;
        }
    }
    if (errors == 0 || !wide::is_finite(errors)) {
        return errors == 0 ? 0 : HUGE_VAL;
    }
    return sizes == 0 ? 1 : std::sqrt(static_cast<double>(errors / sizes));
}

double relative_error(const TracedValues& values, const TracedValues& exact) {
    double largest = values.empty() ? HUGE_VAL : 0;
    for (std::size_t output = 0; output < values.size(); ++output) {
        largest = std::max(largest, relative_error(values[output], exact[output]));
    }
    return largest;
}

} // namespace ulpbench
