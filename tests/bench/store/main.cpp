// Listing, searching and opening in a store of 10,000 runs and a million points.
// usage: bench_store [FILE]     FILE keeps the store, of about 7 GB, for the next time.

#include "core/store/store.h"
#include "tests/support/made_up_run.h"

#include <SQLiteCpp/Database.h>
#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <random>

namespace ulpbench {
namespace {

constexpr int stored_runs = 10'000;
constexpr int points_per_run = 100;

/// One run goes in through Store. The rest are copies of its rows, which take minutes less.
void fill_store(const Path& file) {
    Run run = made_up_run();
    for (int n = 1; n <= points_per_run; ++n) {
        run.points.push_back(made_up_point(made_up_key(n), 1e-6 * n));
    }
    Store(file).begin_run(run);
    SQLite::Database database(file.string(), SQLite::OPEN_READWRITE);
    database.exec("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN");
    for (int id = 2; id <= stored_runs; ++id) {
        database.exec(fmt::format(
            "INSERT INTO runs SELECT {0}, uuid || {0}, title, experiment, 'trial {0}', notes, 0, "
            "1, started + {0}, NULL, host, devices, platforms, kernels, planned, points, failures "
            "FROM runs WHERE id = 1;"
            "INSERT INTO run_bodies SELECT {0}, body FROM run_bodies WHERE run = 1;"
            "INSERT INTO run_files SELECT {0}, hash FROM run_files WHERE run = 1;"
            "INSERT INTO points SELECT NULL, {0}, series, device_id, tuning, status, median_s, "
            "low_s, high_s, digits, body FROM points WHERE run = 1",
            id));
    }
    database.exec("COMMIT; PRAGMA journal_mode = WAL");
}

/// Each turn opens the store anew, as a command does.
void add_benchmark(const char* name, const Path& file,
                   const std::function<std::size_t(Store&)>& action) {
    benchmark::RegisterBenchmark(name,
                                 [=](benchmark::State& state) {
                                     while (state.KeepRunning()) {
                                         Store store(file);
                                         state.counters["rows"] =
                                             static_cast<double>(action(store));
                                     }
                                 })
        ->Unit(benchmark::kMillisecond)
        ->UseRealTime();
}

} // namespace
} // namespace ulpbench

int main(int argc, char** argv) {
    using namespace ulpbench;
    benchmark::Initialize(&argc, argv);
    const TemporaryFolder scratch;
    const Path file = argc > 1 ? argv[1] : scratch.path() / "runs.db";
    if (!std::filesystem::exists(file)) {
        fill_store(file);
    }
    fmt::print("{} bytes of file for each point\n",
               std::filesystem::file_size(file) / (stored_runs * points_per_run));

    std::mt19937 random(1);
    const Run first = Store(file).load(1);
    add_benchmark("list_all", file, [](Store& store) { return store.list().size(); });
    add_benchmark("search", file,
                  [](Store& store) { return store.list({.search = "card trial 777"}).size(); });
    add_benchmark("open_run", file, [&](Store& store) {
        return store.load(static_cast<RunId>(1 + random() % stored_runs)).points.size();
    });
    add_benchmark("trend", file,
                  [&](Store& store) { return store.trend(first, made_up_key(7)).size(); });
    benchmark::RunSpecifiedBenchmarks();
}
