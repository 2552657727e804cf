#include "core/reference/compute.h"

#include "core/base/machine.h"
#include "core/reference/sample.h"

#include <cstring>

namespace ulpbench {
namespace {

using engine::Positions;

/// How many groups or elements are run first, to learn what the rest will cost.
constexpr std::size_t pilot_size = 8;

Positions listed(const std::vector<std::size_t>& positions) {
    return {positions.size(), [&positions](std::size_t index) { return positions[index]; }};
}

/// The numbers below `count` but for those of `done`, which is short and ascending.
Positions all_but(std::size_t count, const std::vector<std::size_t>& done) {
    return {count - done.size(), [&done](std::size_t position) {
                for (const std::size_t skipped : done) {
                    position += skipped <= position ? 1 : 0;
                }
                return position;
            }};
}

std::size_t sample_size(const Budget& budget, Operations each) {
    return static_cast<std::size_t>(budget.sample / std::max(each, 1.0));
}

TrueOutput changed_elements(const Array& before, const Array& after) {
    const std::size_t width = size_of(after.type());
    std::vector<std::size_t> indices;
    for (std::size_t index = 0; index < after.size(); ++index) {
        if (std::memcmp(&before.bytes()[index * width], &after.bytes()[index * width], width) !=
            0) {
            indices.push_back(index);
        }
    }
    Array values(after.type(), {indices.size()});
    for (std::size_t index = 0; index < indices.size(); ++index) {
        values.set(index, after.at(indices[index]));
    }
    return {std::move(values), std::move(indices)};
}

TrueOutputs download_whole(HostCall& host) {
    host.release_inputs();
    TrueOutputs outputs;
    for (const Data* output : host.call().outputs) {
        outputs[output->name] = {host.download(*output)};
    }
    return outputs;
}

Shape shape_of_only_output(const HostCall& host) {
    return host.problem().shape(*host.call().outputs.at(0), element_type(host.call().precision));
}

/// An output by element is no buffer of the call, so HostCall has not counted it. One of integers
/// is copied to its own type.
double bytes_by_element(const HostCall& host) {
    return static_cast<double>(count_output_elements(host)) * (sizeof(Wide) + sizeof(std::int64_t));
}

TrueOutputs as_only_output(const HostCall& host, TrueOutput output) {
    const Data& data = *host.call().outputs.at(0);
    if (data.type && !is_floating(*data.type)) {
        output.values = output.values.converted(*data.type);
    }
    TrueOutputs outputs;
    outputs[data.name] = std::move(output);
    return outputs;
}

class LaunchRunner {
public:
    LaunchRunner(HostCall& host, const Budget& budget)
        : host_(host), problem_(host.problem()), call_(host.call()), program_(host.program()),
          budget_(budget) {}

    TrueOutputs run() {
        for (const BoundLaunch& launch : host_.launches()) {
            groups_ahead_[launch.entry] +=
                static_cast<double>(element_count(group_grid(launch.geometry)));
        }
        for (const BoundLaunch& launch : host_.launches()) {
            const std::size_t count = element_count(group_grid(launch.geometry));
            const std::vector<std::size_t> pilot = run_pilot(launch);
            const Operations each = cost_[launch.entry];
            if (pilot.size() < count && should_sample(each * static_cast<double>(count))) {
                return run_sample(launch, each);
            }
            require_affordable();
            const Positions rest = all_but(count, pilot);
            if (rest.count > 0) {
                cost_[launch.entry] = program_.run_groups(launch, rest, each);
                groups_ahead_[launch.entry] -= static_cast<double>(rest.count);
            }
        }
        return download_whole(host_);
    }

private:
    /// Groups that talk to each other start in order, as they do on a device.
    std::vector<std::size_t> run_pilot(const BoundLaunch& launch) {
        if (cost_.contains(launch.entry) || program_.groups_wait()) {
            return {};
        }
        const Shape grid = group_grid(launch.geometry);
        const Shape from =
            program_.groups_interact() ? Shape{std::min(pilot_size, element_count(grid))} : grid;
        std::vector<std::size_t> pilot =
            choose_sample(from, pilot_size, problem_.experiment().seed);
        cost_[launch.entry] = program_.run_groups(launch, listed(pilot), budget_.most);
        groups_ahead_[launch.entry] -= static_cast<double>(pilot.size());
        return pilot;
    }

    bool should_sample(Operations whole) const {
        return budget_.sample > 0 && can_sample(host_, false) &&
               whole > budget_.whole(count_output_elements(host_));
    }

    /// A forecast can be too high, where later launches do less, so it has some room.
    void require_affordable() const {
        Operations ahead = 0;
        for (const auto& [entry, each] : cost_) {
            ahead += each * groups_ahead_.at(entry);
        }
        if (program_.spent() + ahead > 1.5 * budget_.most) {
            throw engine::TooCostly{program_.spent() + ahead};
        }
    }

    TrueOutputs run_sample(const BoundLaunch& launch, Operations each) {
        // This undoes the pilot, and gives outputs a value that no kernel will write.
        host_.restore(std::byte{0xA5});
        Arrays before;
        for (const Data* output : call_.outputs) {
            before[output->name] = host_.download(*output);
        }
        const Shape grid = group_grid(launch.geometry);
        std::vector<std::size_t> groups =
            choose_sample(grid, sample_size(budget_, each), problem_.experiment().seed);
        if (const std::optional<Suspect>& disputed = host_.disputed()) {
            add_positions_near(groups_near(*disputed, grid), element_count(grid), groups);
        }
        program_.run_groups(launch, listed(groups), each);
        TrueOutputs outputs;
        for (const Data* output : call_.outputs) {
            TrueOutput sample = changed_elements(before.at(output->name), host_.download(*output));
            if (sample.values.size() > 0) {
                outputs[output->name] = std::move(sample);
            }
        }
        return outputs;
    }

    HostCall& host_;
    const Problem& problem_;
    const Call& call_;
    engine::EmulatedProgram& program_;
    Budget budget_;
    std::map<std::size_t, Operations> cost_; ///< Of one group, by entry.
    std::map<std::size_t, double> groups_ahead_;
};

TrueOutputs compute_by_element(HostCall& host, const Budget& budget) {
    engine::EmulatedProgram& program = host.program();
    const BoundLaunch& launch = host.launches().at(0);
    const Shape shape = shape_of_only_output(host);
    const std::size_t count = element_count(shape);
    const std::uint64_t seed = host.problem().experiment().seed;

    const std::vector<std::size_t> pilot = choose_sample(shape, pilot_size, seed);
    std::vector<Wide> tried(pilot.size());
    const Operations each = program.evaluate(launch, listed(pilot), budget.most, tried);

    TrueOutput output;
    if (pilot.size() == count) {
        output.values = Array(ElementType::f128, shape);
        std::ranges::copy(tried, output.values.as<Wide>().begin());
    } else if (each * static_cast<double>(count) <= budget.whole(count) &&
               (budget.sample == 0 || has_room_for_whole(host, true))) {
        require_free_memory(bytes_by_element(host));
        output.values = Array(ElementType::f128, shape);
        program.evaluate(launch, {count}, each, output.values.as<Wide>());
    } else if (budget.sample == 0) {
        throw engine::TooCostly{each * static_cast<double>(count)};
    } else {
        auto& indices =
            output.indices.emplace(choose_sample(shape, sample_size(budget, each), seed));
        if (const std::optional<Suspect>& disputed = host.disputed()) {
            add_positions_near({disputed->index}, count, indices);
        }
        output.values = Array(ElementType::f128, {indices.size()});
        program.evaluate(launch, listed(indices), each, output.values.as<Wide>());
    }
    return as_only_output(host, std::move(output));
}

} // namespace

TrueOutputs compute_outputs(HostCall& host, bool by_element, const Budget& budget) {
    host.program().forget_spent();
    host.program().allow(budget.most);
    return by_element ? compute_by_element(host, budget) : LaunchRunner(host, budget).run();
}

std::optional<TrueOutputs> compute_in_pairs(HostCall& host, bool by_element, Operations allowance,
                                            Device* gpu) {
    Array results(ElementType::f128, by_element ? shape_of_only_output(host) : Shape{0});
    if (!host.program().run_in_pairs({host.launches(), results.as<Wide>(), allowance, gpu})) {
        return std::nullopt;
    }
    return by_element ? as_only_output(host, {std::move(results)}) : download_whole(host);
}

bool has_room_for_whole(const HostCall& host, bool by_element) {
    return !by_element || bytes_by_element(host) <= static_cast<double>(available_memory_bytes());
}

bool can_sample(HostCall& host, bool by_element) {
    const Call& call = host.call();
    return by_element || (call.launches.size() == 1 && call.sums.empty() &&
                          element_count(group_grid(call.launches[0].geometry)) > 1 &&
                          !host.program().groups_interact());
}

std::size_t count_output_elements(const HostCall& host) {
    std::size_t elements = 0;
    for (const Data* output : host.call().outputs) {
        elements +=
            element_count(host.problem().shape(*output, element_type(host.call().precision)));
    }
    return elements;
}

} // namespace ulpbench
