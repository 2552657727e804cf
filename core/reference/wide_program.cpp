#include "core/reference/wide_program.h"

#include "core/base/clock.h"
#include "core/base/machine.h"
#include "core/reference/wide_device.h"

#include <fmt/format.h>

#include <cstring>

namespace ulpbench {
namespace {

/// Enough work to be worth handing to another thread.
constexpr Operations share_operations = 5e4;

HostBuild wide_build(const Call& call, const WidenedSource& source) {
    HostBuild build{.text = source.text,
                    .flags = {"-O1", "-fpermissive", "-fwrapv", "-fno-strict-aliasing",
                              "-Wno-narrowing", "-Wno-attributes", "-Wno-psabi",
                              "-Wfloat-conversion", "-Ulinux", "-Uunix", "-lquadmath"},
                    .files = call.source.files};
    if (source.has_openmp) {
        build.flags.insert(build.flags.end(), {"-fopenmp", "-foffload=disable", "-latomic"});
    } else {
        build.flags.insert(build.flags.end(),
                           {"-fnon-call-exceptions", "-mtls-dialect=gnu2",
                            "-Wl,--wrap=__addtf3,--wrap=__subtf3,--wrap=__multf3,--wrap=__divtf3"});
    }
    if (source.waits) {
        build.flags.push_back(fmt::format("-Werror=stack-usage={}", work_item_frame_bytes));
    }
    return build;
}

/// A function that the preludes lack would silently take and give doubles.
void refuse_narrowing(const BuildReport& report, const SourceFiles& files) {
    for (const Diagnostic& diagnostic : report.diagnostics) {
        const std::string& text = diagnostic.message;
        const bool narrows = std::ranges::any_of(
            std::array{"to 'float'", "to 'double'", "to 'long double'"},
            [&](const char* target) { return text.find(target) != std::string::npos; });
        if (narrows && files.contains(diagnostic.file)) {
            throw Error(ErrorCode::unsupported, "a function here has no binary128 form",
                        diagnostic.file, diagnostic.line);
        }
    }
}

/// The addresses of a launch's arguments, with local memory for one group at a time.
class WideArguments {
public:
    explicit WideArguments(const BoundLaunch& launch) : pointers_(launch.arguments.size()) {
        for (const BoundArgument& argument : launch.arguments) {
            const void*& pointer = pointers_[addresses_.size()];
            if (const auto* image = dynamic_cast<const WideImage*>(argument.buffer)) {
                pointer = &image->image();
            } else if (argument.buffer != nullptr) {
                pointer = static_cast<const HostBuffer*>(argument.buffer)->data();
            } else if (argument.local_bytes > 0) {
                pointer = local_.emplace_back(argument.local_bytes / sizeof(Wide)).data();
            }
            addresses_.push_back(pointer != nullptr
                                     ? static_cast<void*>(&pointer)
                                     : const_cast<std::byte*>(argument.value.data()));
        }
    }

    void** data() { return addresses_.data(); }

private:
    std::vector<const void*> pointers_;
    std::vector<void*> addresses_;
    std::vector<std::vector<Wide>> local_;
};

} // namespace

Positions listed(const std::vector<std::size_t>& positions) {
    return {positions.size(), [&positions](std::size_t index) { return positions[index]; }};
}

WideProgram::WideProgram(const Call& call, const WidenedSource& source)
    : call_(call), source_(source), code_(wide_build(call, source), source.entries) {
    refuse_narrowing(code_.report(), call.source.files);
}

std::vector<Parameter> WideProgram::parameters(std::size_t entry) {
    std::vector<Parameter> found = code_.entry(entry).parameters;
    // C++ has no address spaces, so the experiment says which pointers are local.
    const Launch& launch = *std::ranges::find(call_.launches, entry, &Launch::entry);
    for (std::size_t index = 0; index < std::min(found.size(), launch.arguments.size()); ++index) {
        if (found[index].type.ends_with("wide::Image")) {
            found[index].kind = Parameter::Kind::image;
        } else if (launch.arguments[index].kind == Argument::Kind::local &&
                   found[index].kind == Parameter::Kind::pointer) {
            found[index].kind = Parameter::Kind::local;
        }
    }
    return found;
}

void WideProgram::set_constant(const std::string& symbol, std::span<const std::byte> bytes) {
    const auto& target = *code_.library().get<wide::Symbol>("ulpbench_symbol_" + symbol);
    if (bytes.size() > target.bytes) {
        throw Error(ErrorCode::experiment, fmt::format("'{}' is smaller than its data", symbol));
    }
    std::memcpy(const_cast<void*>(target.address), bytes.data(), bytes.size());
}

Elapsed WideProgram::run(const std::vector<BoundLaunch>& launches, std::size_t repeats) {
    const Stopwatch watch;
    for (std::size_t done = 0; done < repeats * launches.size(); ++done) {
        const BoundLaunch& launch = launches[done % launches.size()];
        run_groups(launch, {group_count(launch.geometry)},
                   100 * static_cast<Operations>(group_size(launch.geometry)));
    }
    return {watch.seconds()};
}

BuildReport WideProgram::report(bool /*with_assembly*/) {
    return code_.report();
}

Operations WideProgram::on_all_cores(std::size_t count, Operations each, const Share& share) {
    constexpr auto limit = static_cast<std::size_t>(most_operations);
    const auto own_thread = code_.library().get<wide::Thread*()>("ulpbench_thread");
    const auto grain = static_cast<std::size_t>(share_operations / std::max(each, 1.0)) + 1;
    const auto run_share = [&](std::size_t first, std::size_t last) {
        wide::Thread& thread = *own_thread();
        thread.operations = 0;
        // No exception may leave an OpenMP region, so there only the worker's time limit holds.
        thread.allowance = source_.has_openmp ? SIZE_MAX : limit - std::min(spent_.load(), limit);
        share(thread, first, last);
        const std::size_t spent = spent_ += thread.operations;
        if (spent > limit && !source_.has_openmp) {
            throw wide::TooCostly{};
        }
    };
    const Operations before = spent();
    if (source_.has_atomics) {
        for (std::size_t first = 0; first < count; first += grain) {
            run_share(first, std::min(first + grain, count));
        }
    } else {
        parallel_for(count, grain, run_share);
    }
    return (spent() - before) / static_cast<Operations>(std::max<std::size_t>(count, 1));
}

WorkItemStacks WideProgram::borrow_stacks() {
    const std::scoped_lock lock(mutex_);
    if (idle_stacks_.empty()) {
        return {};
    }
    WorkItemStacks stacks = std::move(idle_stacks_.back());
    idle_stacks_.pop_back();
    return stacks;
}

Operations WideProgram::run_groups(const BoundLaunch& launch, const Positions& groups,
                                   Operations each) {
    const auto invoke = code_.entry(launch.entry).invoke;
    return on_all_cores(groups.count, each, [&](auto& thread, std::size_t first, std::size_t last) {
        WideArguments arguments(launch);
        const std::function<void()> kernel = [&] { invoke(arguments.data(), nullptr); };
        WorkItemStacks stacks = borrow_stacks();
        for (std::size_t index = first; index < last; ++index) {
            enter_group(thread, launch.geometry, groups.at(index));
            source_.waits ? run_waiting_items(thread, kernel, stacks)
                          : run_independent_items(thread, kernel);
        }
        const std::scoped_lock lock(mutex_);
        idle_stacks_.push_back(std::move(stacks));
    });
}

Operations WideProgram::evaluate(const BoundLaunch& launch, const Positions& indices,
                                 Operations each, std::span<Wide> results) {
    const HostEntry& entry = code_.entry(launch.entry);
    const ElementType index_type = entry.parameters.at(0).element.value_or(ElementType::i64);
    return on_all_cores(
        indices.count, each, [&](auto& thread, std::size_t first, std::size_t last) {
            WideArguments arguments(launch);
            // An integer of any width starts with the same bytes, which spares a slow conversion.
            std::size_t position = 0;
            Wide room = 0;
            const bool is_integer = !is_floating(index_type);
            arguments.data()[0] = is_integer ? static_cast<void*>(&position) : &room;
            for (std::size_t index = first; index < last; ++index) {
                position = indices.at(index);
                if (!is_integer) {
                    store_element(index_type, static_cast<Wide>(position), &room);
                }
                entry.invoke(arguments.data(), &results[index]);
                ++thread.operations;
            }
        });
}

} // namespace ulpbench
