// ULPBENCH_KILLS sets the number of kills; docs/performance.md quotes 100.
#include "core/base/paths.h"
#include "core/base/text.h"
#include "core/store/store.h"
#include "tests/app/saved_runs/fixture.h"

#include <fmt/format.h>

#include <csignal>
#include <fstream>
#include <numeric>
#include <random>
#include <thread>

namespace ulpbench {
namespace {

/// Of the processes that have this text in their environment.
std::size_t count_processes_with(const std::string& text) {
    std::size_t count = 0;
    for (const auto& entry : std::filesystem::directory_iterator("/proc")) {
        std::string environment;
        std::getline(std::ifstream(entry.path() / "environ"), environment, '\xFF');
        count += environment.find(text) == std::string::npos ? 0 : 1;
    }
    return count;
}

std::size_t count_survivors(const std::string& mark) {
    for (const Stopwatch watch; count_processes_with(mark) > 0 && watch.seconds() < 20;) {
        std::this_thread::sleep_for(Seconds(0.05));
    }
    return count_processes_with(mark);
}

/// Kills the program alone, `delay_s` after it has reported `points`. Returns all its reports.
std::vector<std::string> reports_until_killed(const Command& command, std::size_t points,
                                              double delay_s) {
    ChildProcess child(command, ChildProcess::Group::own);
    std::string output;
    std::string errors;
    while (split(errors, '\n').size() < points && child.exchange(Seconds(1), output, errors)) {
    }
    std::this_thread::sleep_for(Seconds(delay_s));
    kill(child.id(), SIGKILL);
    while (child.exchange(Seconds(1), output, errors)) {
    }
    std::vector<std::string> reports = split(errors, '\n');
    std::erase_if(reports, [](const std::string& line) { return !line.starts_with('['); });
    return reports;
}

} // namespace

TEST_F(SavedRuns, KillsLoseNoReportedPointAndLeaveNoProcess) {
    constexpr std::size_t planned = 30;
    std::vector<int> sizes(planned);
    std::iota(sizes.begin(), sizes.end(), 1);
    const std::string file = space.path() / "killed.db";
    const std::string mark = "KILL_TEST=" + file;
    const int kills = std::stoi(environment_variable("ULPBENCH_KILLS").value_or("6"));
    std::mt19937 random(1);
    std::size_t reported = 0;
    RunId unfinished = 0;
    for (int turn = 0; turn < kills; ++turn) {
        // One kill in three comes during the start-up or the build of a new source.
        const bool is_early = turn % 3 == 0;
        std::vector<std::string> words{program_path("ulpbench-cli"), "resume",
                                       std::to_string(unfinished), "--db", file};
        if (is_early || unfinished == 0) {
            write_experiment(fmt::format("y[i] = x[i] / 3; static_assert({} >= 0);", turn));
            words = {words[0],
                     "run",
                     "thirds",
                     "--db",
                     file,
                     "--set",
                     fmt::format("n={}", fmt::join(sizes, ","))};
        }
        const double delay_s = std::uniform_real_distribution(0.0, is_early ? 0.3 : 0.02)(random);
        const auto reports = reports_until_killed({words, {{"KILL_TEST", file}}, space.path()},
                                                  is_early ? 0 : 1 + random() % 8, delay_s);
        ASSERT_EQ(count_survivors(mark), 0) << "kill " << turn;

        Store store(file);
        store.check_integrity();
        const std::vector<RunSummary> last = store.list({.limit = 1});
        const auto points = last.empty() ? std::vector<Point>() : store.load(last[0].id).points;
        for (const std::string& report : reports) {
            EXPECT_TRUE(std::ranges::any_of(points, [&](const Point& point) {
                return report.find(describe(point.key) + ": ok") != std::string::npos;
            })) << report;
        }
        reported += reports.size();
        unfinished = last.empty() || last[0].complete ? 0 : last[0].id;
    }
    fmt::print("{} kills, {} points reported\n", kills, reported);
    EXPECT_GT(reported, 0);
    const json resumed = ask({"resume", "last", "--db", file});
    EXPECT_EQ(resumed.at("complete"), true);
    EXPECT_EQ(resumed.at("points").size(), planned);
}

} // namespace ulpbench
