// Elements compared a second, with every figure and plot, beside the plain loop in binary128.
#include "core/accuracy/compare.h"
#include "core/base/machine.h"

#include <benchmark/benchmark.h>

#include <random>

namespace ulpbench {
namespace {

struct ComparedArrays {
    ComparedArrays(ElementType type, std::size_t rows)
        : reference(ElementType::f128, {rows, 4096}) {
        std::mt19937_64 random(1);
        std::uniform_real_distribution uniform(-1.0, 1.0);
        std::ranges::generate(reference.as<Wide>(), [&] { return Wide(uniform(random)) * 1.1; });
        output = reference.converted(type);
    }

    Array reference;
    Array output;
};

void compare(benchmark::State& state, ElementType type) {
    const ComparedArrays arrays(type, state.range(0));
    const Comparison comparison{.output = &arrays.output,
                                .reference = &arrays.reference,
                                .inputs = {{"x", &arrays.output}, {"y", &arrays.output}}};
    for ([[maybe_unused]] auto round : state) {
        benchmark::DoNotOptimize(compare_output(comparison));
    }
    state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(arrays.output.size()));
}

/// The peer finds only the largest ULP error.
void plain_binary128_loop(benchmark::State& state) {
    const ComparedArrays arrays(ElementType::f32, state.range(0));
    const auto largest_error = [&](std::size_t first, std::size_t last) {
        double largest = 0;
        for (; first < last; ++first) {
            largest =
                std::max(largest, ulp_error(arrays.output.as<float>()[first],
                                            arrays.reference.as<Wide>()[first], ElementType::f32));
        }
        benchmark::DoNotOptimize(largest);
    };
    for ([[maybe_unused]] auto round : state) {
        parallel_for(arrays.output.size(), 4096, largest_error);
    }
    state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(arrays.output.size()));
}

BENCHMARK_CAPTURE(compare, f32, ElementType::f32)->Arg(410)->Arg(4096)->UseRealTime();
BENCHMARK_CAPTURE(compare, f64, ElementType::f64)->Arg(4096)->UseRealTime();
BENCHMARK_CAPTURE(compare, f16, ElementType::f16)->Arg(410)->UseRealTime();
BENCHMARK(plain_binary128_loop)->Arg(410)->UseRealTime();

} // namespace
} // namespace ulpbench

BENCHMARK_MAIN();
