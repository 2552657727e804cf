#include "core/engine/module/program.h"

#include "core/base/clock.h"
#include "core/base/machine.h"
#include "core/engine/module/dispatch.h"
#include "core/engine/pairs/pair_run.h"
#include "core/engine/runtime/group.h"

#include <fmt/format.h>

#include <list>
#include <set>

namespace ulpbench::engine {
namespace {

/// What one thread takes on at a time, in additions.
constexpr double share_of_work = 1e6;
constexpr std::size_t most_items_at_once = std::size_t{1} << 19;

std::uint64_t in_units(double additions) {
    return static_cast<std::uint64_t>(std::min(additions * units_per_addition, 0x1p63));
}

Format format_for(ElementType type) {
    const FloatFormat wanted = float_format(type);
    for (const Format format :
         {Format::e4m3, Format::e5m2, Format::bf16, Format::f16, Format::f32, Format::f64}) {
        if (layout_of(format).fraction_bits + 1 == wanted.bits) {
            return format;
        }
    }
    return Format::f128;
}

class EngineProgram : public EmulatedProgram {
public:
    EngineProgram(const BuildRequest& request, const Settings& settings)
        : kernel_(request, settings), files_(request.files),
          allowance_(in_units(settings.allowance)) {}

    std::vector<Parameter> parameters(std::size_t entry) override {
        return kernel_.entries.at(entry).parameters;
    }

    void set_constant(const std::string& symbol, std::span<const std::byte> bytes) override {
        const auto found = kernel_.variables.find(symbol);
        if (found == kernel_.variables.end()) {
            throw Error(ErrorCode::experiment,
                        fmt::format("the source has no __constant__ symbol '{}'", symbol));
        }
        if (bytes.size() > found->second.size()) {
            throw Error(ErrorCode::experiment,
                        fmt::format("the symbol '{}' has {} bytes, and its data has {}", symbol,
                                    found->second.size(), bytes.size()));
        }
        initialise();
        std::ranges::copy(bytes, found->second.begin());
        if (kernel_.context.shadow) {
            kernel_.context.shadow->copy(found->second.data(), bytes.data(), bytes.size());
        }
    }

    Elapsed run(const std::vector<BoundLaunch>& launches, std::size_t repeats) override {
        const Stopwatch watch;
        for (std::size_t done = 0; done < repeats * launches.size(); ++done) {
            const BoundLaunch& launch = launches[done % launches.size()];
            const Dispatch dispatch(launch, kernel_);
            run_groups(launch, {dispatch.groups}, 30.0 * dispatch.shape.items);
        }
        return {watch.seconds()};
    }

    BuildReport report(bool /*with_assembly*/) override {
        return build_report(kernel_.log, files_);
    }

    double run_groups(const BoundLaunch& launch, const Positions& groups, double each) override {
        initialise();
        const Dispatch dispatch(launch, kernel_);
        if (kernel_.monitor) {
            kernel_.monitor->memory.regions().set_local(dispatch.local_arrays);
        }
        const auto kernel = [&] { dispatch.call(dispatch.arguments.data(), nullptr); };
        return on_all_cores(groups.count, each, [&](std::size_t first, std::size_t last) {
            if (kernel_.synchronises_grid) {
                run_together(dispatch, kernel, groups);
                return;
            }
            Group group(kernel_.context, dispatch.shape, kernel_.items_wait, kernel);
            for (std::size_t position = first; position < last; ++position) {
                group.start(groups.at(position));
                group.run();
            }
        });
    }

    double evaluate(const BoundLaunch& launch, const Positions& indices, double each,
                    std::span<Wide> results) override {
        initialise();
        const ElementType index_type = *kernel_.entries.at(launch.entry).parameters.at(0).element;
        return on_all_cores(indices.count, each, [&](std::size_t first, std::size_t last) {
            Dispatch dispatch(launch, kernel_);
            Wide index = 0;
            dispatch.arguments[0] = &index;
            run_alone([&] {
                for (std::size_t position = first; position < last; ++position) {
                    const std::size_t at = indices.at(position);
                    // An integer of any width starts with its low bytes.
                    is_floating(index_type) ? store_element(index_type, at, &index)
                                            : void(std::memcpy(&index, &at, sizeof at));
                    dispatch.call(dispatch.arguments.data(), &results[position]);
                }
            });
        });
    }

    double spent() const override { return static_cast<double>(spent_) / units_per_addition; }

    void forget_spent() override { spent_ = 0; }

    void allow(double additions) override { allowance_ = in_units(additions); }

    bool may_run_in_pairs() const override { return !kernel_.for_pairs.empty(); }

    bool run_in_pairs(const PairRequest& request) override {
        initialise();
        return run_pairs(kernel_, request);
    }

    Monitor& monitor() override { return kernel_.monitor.value(); }

    Tracer& tracer() override { return kernel_.tracer.value(); }

    bool groups_interact() const override {
        return kernel_.has_atomics || kernel_.synchronises_grid;
    }

    bool groups_wait() const override { return kernel_.synchronises_grid; }

    void read(const std::byte* start, std::size_t stride, ElementType type,
              std::span<Wide> values) override {
        const ShadowMemory& shadow = kernel_.context.shadow.value();
        with_format(format_for(type), [&](auto format) {
            parallel_for(values.size(), 65536, [&](std::size_t first, std::size_t last) {
                for (std::size_t index = first; index < last; ++index) {
                    values[index] =
                        shadow.load<decltype(format)::value>(start + index * stride).value;
                }
            });
        });
    }

    void write(std::byte* start, std::size_t stride, ElementType type,
               std::span<const Wide> values) override {
        ShadowMemory& shadow = kernel_.context.shadow.value();
        with_format(format_for(type), [&](auto format) {
            for (std::size_t index = 0; index < values.size(); ++index) {
                shadow.store<decltype(format)::value>(start + index * stride, values[index]);
            }
        });
    }

    void forget(std::span<const std::byte> memory) override {
        if (kernel_.context.shadow) {
            kernel_.context.shadow->release(memory.data(), memory.size());
        }
    }

    std::vector<SourceLine> narrowed_lines() const override {
        std::set<SourceLine> lines;
        for (const Site& site : kernel_.context.sites) {
            if (site.narrowed) {
                lines.insert({site.file, site.line});
            }
        }
        return {lines.begin(), lines.end()};
    }

private:
    void run_alone(const std::function<void()>& code) {
        Group group(kernel_.context, {.local_size = {1, 1, 1}, .groups = {1, 1, 1}, .items = 1},
                    true, code);
        group.start(0);
        group.run();
    }

    /// Not before it is asked to run: building a kernel must not run any of it.
    void initialise() {
        if (!std::exchange(initialised_, true)) {
            on_all_cores(1, 1, [&](std::size_t, std::size_t) { run_alone(kernel_.initialise); });
            if (kernel_.monitor) {
                kernel_.monitor->end_launch();
            }
        }
    }

    void run_together(const Dispatch& dispatch, const std::function<void()>& kernel,
                      const Positions& positions) {
        if (positions.count * dispatch.shape.items > most_items_at_once) {
            throw Error(ErrorCode::unsupported,
                        fmt::format("it synchronises a grid of more than {} threads, which no GPU "
                                    "holds at once",
                                    most_items_at_once));
        }
        std::list<Group> groups;
        for (std::size_t position = 0; position < positions.count; ++position) {
            groups.emplace_back(kernel_.context, dispatch.shape, true, kernel)
                .start(positions.at(position));
        }
        while (!groups.empty()) {
            groups.remove_if([](Group& group) { return group.run(); });
            if (kernel_.monitor) {
                kernel_.monitor->memory.order().order_all();
            }
        }
    }

    /// Returns the mean cost.
    double on_all_cores(std::size_t count, double each,
                        const std::function<void(std::size_t, std::size_t)>& share) {
        const std::uint64_t before = spent_;
        const double grain = groups_interact() || kernel_.monitor ||
                                     (kernel_.tracer && kernel_.tracer->needs_one_core())
                                 ? static_cast<double>(count)
                                 : share_of_work / std::max(each, 1.0);
        parallel_for(count, static_cast<std::size_t>(std::max(grain, 1.0)),
                     [&](std::size_t first, std::size_t last) {
                         Thread& thread = this_thread();
                         thread.cost = 0;
                         thread.allowance = allowance_ - std::min(allowance_, spent_.load());
                         share(first, last);
                         spent_ += thread.cost;
                     });
        return static_cast<double>(spent_ - before) / units_per_addition /
               static_cast<double>(std::max<std::size_t>(count, 1));
    }

    CompiledKernel kernel_;
    SourceFiles files_;
    std::uint64_t allowance_;
    std::atomic<std::uint64_t> spent_ = 0;
    bool initialised_ = false;
};

} // namespace

std::unique_ptr<EmulatedProgram> make_program(const BuildRequest& request,
                                              const Settings& settings) {
    return std::make_unique<EngineProgram>(request, settings);
}

} // namespace ulpbench::engine
