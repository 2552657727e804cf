// The time of a widened reference, compiling included, and the memory of a whole point.
#include "core/experiment/file/load.h"
#include "core/reference/reference.h"
#include "tests/support/workspace.h"

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <sys/resource.h>

namespace ulpbench {
namespace {

constexpr const char* scaled_sum = "y[i] += 2.5f * x[i];";
constexpr const char* damped_wave = "y[i] += sin(x[i]) * exp(-x[i] * x[i]);";
constexpr const char* neighbours = "__local float tile[64]; tile[i % 64] = x[i];"
                                   "barrier(CLK_LOCAL_MEM_FENCE); y[i] += tile[63 - i % 64];";

Path write_experiment(const Workspace& folder, const char* body, const std::string& other_body) {
    constexpr std::string_view kernel =
        "__kernel void k(__global const float* x, __global float* y) {{"
        "const int i = get_global_id(0); {} }}";
    folder.write("first.cl", fmt::format(kernel, body));
    folder.write("other.cl", fmt::format(kernel, other_body));
    return folder.write("experiment.toml", R"toml(
        params.n = [64]
        data.x = { shape = ["n"], fill = "uniform(-1, 1)" }
        data.y = { shape = ["n"], fill = "uniform(-1, 1)", output = true }
        kernel = [{ source = "first.cl", entry = "k", args = ["x", "y"], global = ["n"], local = [64] },
                  { source = "other.cl", entry = "k", args = ["x", "y"], global = ["n"], local = [64] }]
    )toml");
}

/// Returns how many references were computed, and not just loaded.
int count_computed(benchmark::State& state, const Path& file) {
    const Experiment experiment = load_experiment(file, {}, engine::list_kernels)->experiment;
    const Problem problem(experiment, {{"n", state.range(0)}});
    int computed = 0;
    const Reference reference =
        find_reference({problem, Precision::f32, {experiment.find_data("y")}, "first", {[&](auto&) {
                            ++computed;
                        }}});
    if (reference.outputs.at("y").kernel != "first" || reference.outputs.at("y").indices) {
        state.SkipWithError("the first kernel was not widened whole");
    }
    return computed;
}

void cold(benchmark::State& state, const char* body) {
    const Workspace folder;
    const Path file = write_experiment(folder, body, "");
    const PrivateHome empty_caches;
    for ([[maybe_unused]] auto round : state) {
        state.counters["computed"] = count_computed(state, file);
    }
}

void after_editing_another_kernel(benchmark::State& state) {
    const Workspace folder;
    const PrivateHome empty_caches;
    count_computed(state, write_experiment(folder, damped_wave, ""));
    const Path file = write_experiment(folder, damped_wave, "y[i] = 0;");
    for ([[maybe_unused]] auto round : state) {
        state.counters["computed"] = count_computed(state, file);
    }
}

/// The peak is that of the largest process so far, so sizes must ascend.
void whole_point(benchmark::State& state) {
    const Workspace folder;
    const PrivateHome empty_caches;
    write_experiment(folder, scaled_sum, "");
    for ([[maybe_unused]] auto round : state) {
        if (!folder
                 .cli({"run", ".", "--kernel", "first", "--device", "opencl:portable", "--set",
                       fmt::format("n={}", state.range(0))})
                 .succeeded()) {
            state.SkipWithError("the run failed");
        }
    }
    rusage children{};
    getrusage(RUSAGE_CHILDREN, &children);
    state.counters["peak_MB"] = static_cast<double>(children.ru_maxrss) * 1024 / 1e6;
    state.counters["f32_data_MB"] = static_cast<double>(state.range(0)) * 2 * sizeof(float) / 1e6;
}

void once(benchmark::internal::Benchmark* benchmark) {
    benchmark->Iterations(1)->UseRealTime()->Unit(benchmark::kMillisecond);
}

// Forked children start from this process's memory, so they go before it has grown.
BENCHMARK(whole_point)->Apply(once)->Arg(1'000'000)->Arg(10'000'000);
BENCHMARK_CAPTURE(cold, scaled_sum, scaled_sum)->Apply(once)->Arg(1'000'000)->Arg(10'000'000);
BENCHMARK_CAPTURE(cold, damped_wave, damped_wave)->Apply(once)->Arg(1'000'000)->Arg(10'000'000);
BENCHMARK_CAPTURE(cold, barrier, neighbours)->Apply(once)->Arg(1'000'000)->Arg(10'000'000);
BENCHMARK(after_editing_another_kernel)->Apply(once)->Arg(1'000'000);

} // namespace
} // namespace ulpbench

BENCHMARK_MAIN();
