// Loading a CSV file of 100 MB, beside a loop of getline and strtod that checks nothing.
#include "core/arrays/array_files.h"

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <fstream>
#include <random>
#include <sys/resource.h>

namespace ulpbench {
namespace {

/// Ten columns, each number with that many decimals.
Path write_large_csv(const TemporaryFolder& folder, std::int64_t decimals) {
    Path path = folder.path() / "large.csv";
    std::mt19937_64 random(1);
    std::uniform_real_distribution uniform(-9.0, 9.0);
    std::string rows;
    for (int cell = 1; cell <= 10'000; ++cell) {
        rows += fmt::format("{:.{}f}{}", uniform(random), decimals, cell % 10 == 0 ? '\n' : ',');
    }
    std::ofstream stream(path);
    for (std::size_t bytes = 0; bytes < 100'000'000; bytes += rows.size()) {
        stream << rows;
    }
    return path;
}

void load_csv(benchmark::State& state) {
    const TemporaryFolder folder(std::filesystem::temp_directory_path());
    const Path path = write_large_csv(folder, state.range(0));
    std::size_t array_bytes = 0;
    for ([[maybe_unused]] auto round : state) {
        array_bytes = read_array(path, {"large.csv"}).array.bytes().size();
    }
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    state.counters["array_MB"] = static_cast<double>(array_bytes) / 1e6;
    state.counters["peak_MB"] = static_cast<double>(usage.ru_maxrss) * 1024 / 1e6;
}

void plain_strtod_loop(benchmark::State& state) {
    const TemporaryFolder folder(std::filesystem::temp_directory_path());
    const Path path = write_large_csv(folder, state.range(0));
    for ([[maybe_unused]] auto round : state) {
        std::ifstream stream(path);
        std::vector<double> values;
        for (std::string line; std::getline(stream, line);) {
            for (char* next = line.data(); next < line.data() + line.size(); ++next) {
                values.push_back(std::strtod(next, &next));
            }
        }
        benchmark::DoNotOptimize(values);
    }
}

// From the smallest array to the largest, since the peak is the whole process's.
BENCHMARK(load_csv)->Arg(16)->Arg(6)->Arg(0)->Unit(benchmark::kMillisecond)->UseRealTime();
BENCHMARK(plain_strtod_loop)->Arg(16)->Arg(6)->Arg(0)->Unit(benchmark::kMillisecond)->UseRealTime();

} // namespace
} // namespace ulpbench

BENCHMARK_MAIN();
