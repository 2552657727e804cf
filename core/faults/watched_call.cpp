#include "core/faults/watched_call.h"

#include "core/experiment/plan/buffer_layout.h"

#include <numeric>
#include <set>

namespace ulpbench {
namespace {

using Contents = engine::WatchedBuffer::Contents;

/// The cost of a launch is foretold from its first group, which may be a cheap one.
constexpr double room_for_forecast = 3;

Operations allowance_for(const Call& call, Operations budget) {
    return call.language->traits().is_host_code ? budget : room_for_forecast * budget;
}

Contents contents_of(const BufferPlan& buffer, bool may_rely_on_zeros) {
    const auto all_are = [&](Role role) {
        return std::ranges::all_of(buffer.members,
                                   [&](const Member& one) { return one.data->role == role; });
    };
    return all_are(Role::output) && !may_rely_on_zeros ? Contents::none
           : all_are(Role::scratch)                    ? Contents::zeros
                                                       : Contents::given;
}

std::vector<std::size_t> groups_between(std::size_t first, std::size_t last) {
    std::vector<std::size_t> all(last - first);
    std::iota(all.begin(), all.end(), first);
    return all;
}

/// Besides group 0. Bounds fail in the last group, and races between groups are among neighbours.
std::vector<std::size_t> sample_groups(const Shape& grid, std::size_t wanted,
                                       const std::optional<Suspect>& suspect, std::uint64_t seed) {
    const std::size_t count = element_count(grid);
    std::vector<std::size_t> groups = suspect ? groups_near(*suspect, grid) : Shape();
    groups.insert(groups.end(), {count - 1, 1, grid[2]});
    for (const std::size_t group : choose_sample(grid, wanted / 2, seed)) {
        groups.insert(groups.end(), {group, group + 1});
    }
    std::set<std::size_t> taken{0};
    std::erase_if(groups,
                  [&](std::size_t group) { return group >= count || !taken.insert(group).second; });
    groups.resize(std::min(groups.size(), wanted));
    return groups;
}

} // namespace

WatchedCall::WatchedCall(const Problem& problem, const Emulation& emulation,
                         engine::Arithmetic arithmetic, engine::Watch watch, Operations budget)
    : host_(problem, emulation, arithmetic, allowance_for(emulation.call, budget), watch),
      budget_(budget), may_rely_on_zeros_(emulation.may_rely_on_zeros),
      first_bytes_(call().buffers.size()) {
    for (std::size_t index = 0; index < first_bytes_.size(); ++index) {
        if (call().buffers[index].writable) {
            const std::span<std::byte> memory = host_.memory(index);
            first_bytes_[index].assign(memory.begin(), memory.end());
        }
    }
    for (const BoundLaunch& launch : host_.launches()) {
        last_groups_ = element_count(group_grid(launch.geometry));
        coverage_.groups += last_groups_;
    }
}

void WatchedCall::start(engine::Variation variation) {
    std::vector<engine::WatchedBuffer> buffers;
    for (std::size_t index = 0; index < first_bytes_.size(); ++index) {
        const BufferPlan& plan = call().buffers[index];
        std::ranges::copy(first_bytes_[index], host_.memory(index).begin());
        buffers.push_back({plan.data->name, host_.memory(index), plan.stride,
                           contents_of(plan, may_rely_on_zeros_), plan.writable});
    }
    program().forget_spent();
    program().monitor().start(buffers, std::move(variation));
}

double WatchedCall::run_batch(const Batch& batch) {
    return program().run_groups(
        host_.launches()[batch.launch],
        {batch.groups.size(), [&](std::size_t index) { return batch.groups[index]; }}, budget_);
}

double WatchedCall::add_batch(std::size_t launch, std::vector<std::size_t> groups) {
    coverage_.groups_run += groups.size();
    return groups.empty() ? 0 : run_batch(batches_.emplace_back(Batch{launch, std::move(groups)}));
}

/// `each` is what a group costs now, and the guess for all before the last launch.
void WatchedCall::stretch_budget(Operations each) {
    const auto ahead = static_cast<double>(coverage_.groups - last_groups_ - coverage_.groups_run);
    const Operations needed = program().spent() + each * ahead;
    if (needed > budget_ && needed <= detour_) {
        budget_ += std::exchange(detour_, 0);
        program().allow(allowance_for(call(), budget_));
    }
}

/// Returns whether all its groups were run.
bool WatchedCall::try_launch(std::size_t launch, const std::optional<Suspect>& suspect) {
    const Shape grid = group_grid(host_.launches()[launch].geometry);
    const std::size_t count = element_count(grid);
    const std::size_t first = program().groups_wait() ? count : 1;
    const Operations each = std::max(add_batch(launch, groups_between(0, first)), 1.0);
    if (coverage_.launches_left > 0) {
        stretch_budget(each);
    }
    if (first == count) {
        return true;
    }
    const auto affordable =
        static_cast<std::size_t>(std::max((budget_ - program().spent()) / each, 2.0));
    if (affordable >= count - 1) {
        add_batch(launch, groups_between(1, count));
        return true;
    }
    if (program().groups_interact()) {
        // One may wait for all before it, so the last comes where that can only waste the rest.
        add_batch(launch, groups_between(1, affordable));
        add_batch(launch, {count - 1});
    } else {
        add_batch(launch,
                  sample_groups(grid, affordable, suspect, host_.problem().experiment().seed));
    }
    return false;
}

std::optional<Error> WatchedCall::run_first(const std::optional<Suspect>& suspect,
                                            Operations detour) {
    detour_ = detour;
    start({});
    const std::size_t launches = host_.launches().size();
    try {
        // A launch after a sampled one would read what the missing groups should have written.
        for (std::size_t launch = 0; launch < launches; ++launch) {
            coverage_.launches_left = launches - launch - 1;
            const bool is_last = coverage_.launches_left == 0;
            const bool is_whole = try_launch(launch, suspect);
            program().monitor().end_launch();
            coverage_.gives_outputs = is_last;
            coverage_.is_whole = is_last && is_whole;
            if (!is_whole || program().spent() > budget_) {
                break;
            }
        }
    } catch (const engine::TooCostly&) {
        return std::nullopt;
    } catch (const Error& refusal) {
        if (refusal.code() != ErrorCode::unsupported) {
            throw;
        }
        return refusal;
    }
    return std::nullopt;
}

bool WatchedCall::run_again(engine::Variation variation) {
    start(std::move(variation));
    // A varied run that goes astray leaves other results, which is all that is asked of it.
    try {
        for (std::size_t index = 0; index < batches_.size(); ++index) {
            if (index > 0 && batches_[index].launch != batches_[index - 1].launch) {
                program().monitor().end_launch();
            }
            run_batch(batches_[index]);
        }
    } catch (const engine::TooCostly&) {
        return false;
    } catch (const Error& refusal) {
        if (refusal.code() != ErrorCode::unsupported) {
            throw;
        }
        return false;
    }
    return true;
}

void WatchedCall::follow(const WatchedCall& other) {
    batches_ = other.batches_;
    coverage_ = other.coverage_;
}

Arrays WatchedCall::results() {
    Arrays arrays;
    if (coverage_.gives_outputs) {
        for (const Data* output : call().outputs) {
            arrays[output->name] = host_.download_rounded(*output);
        }
        return arrays;
    }
    for (std::size_t index = 0; index < first_bytes_.size(); ++index) {
        if (const BufferPlan& plan = call().buffers[index]; plan.writable) {
            Array bytes = make_storage(plan);
            std::ranges::copy(host_.memory(index).first(plan.bytes()), bytes.bytes().begin());
            for (const Member& member : plan.members) {
                arrays[member.data->name] = gather_member(plan, member, bytes);
            }
        }
    }
    return arrays;
}

} // namespace ulpbench
