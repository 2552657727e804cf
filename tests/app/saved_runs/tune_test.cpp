#include "core/runner/tuning/candidate_order.h"
#include "tests/app/saved_runs/fixture.h"

#include <numeric>

namespace ulpbench {
namespace {

// Only WAY 0 and 1 are right, and 0 is slow by far more than any noise.
constexpr const char* ways_to_divide = R"(
#if WAY == 0
for (volatile int k = 0; k < 100000; k = k + 1) {}
#elif WAY == 3
__builtin_trap();
#elif WAY == 4
#error no such way
#endif
y[i] = WAY == 2 ? 0 : x[i] / 3;)";

json read_json(const Path& file) {
    return json::parse(read_file(file));
}

} // namespace

TEST_F(SavedRuns, OnlyACandidateThatPassesWinsAndLaterRunsUseIt) {
    const std::string keys = "tune = { WAY = [0, 1, 2, 3, 4, 5] }\n";
    write_experiment(ways_to_divide, keys + "where = [\"WAY < 5\"]");
    const json tuned = ask({"tune", "thirds"});
    const json& search = tuned.at("searches").at(0);
    std::map<int, std::string> statuses;
    for (const json& candidate : search.at("candidates")) {
        statuses[candidate.at("values").at("WAY")] = candidate.at("status");
    }
    EXPECT_EQ(statuses,
              (decltype(statuses){
                  {0, "ok"}, {1, "ok"}, {2, "inaccurate"}, {3, "crashed"}, {4, "build_error"}}));
    const json winner{{"WAY", 1}};
    const json both = json::array({winner, winner});
    const json neither = json::array({nullptr, nullptr});
    const auto tunings = [&](const std::vector<std::string>& words) {
        return column(ask(words).at("points"), "tuning");
    };
    EXPECT_EQ(search.at("winner"), winner);
    EXPECT_EQ(column(tuned.at("points"), "tuning"), both);
    EXPECT_EQ(tunings({"run", "thirds", "--untuned"}), neither);
    EXPECT_EQ(tunings({"rerun", "last"}), neither);
    EXPECT_EQ(tunings({"explain", "thirds"}).at(0), winner);
    EXPECT_THAT(space.cli({"run", "thirds"}).output, HasSubstr("uses WAY=1, which tuning found"));
    EXPECT_EQ(tunings({"run", "thirds", "--precision", "f64"}), neither);

    ask({"export", "1", "--output", "thirds.t4.json"});
    const json results = read_json(space.path() / "thirds.t4.json").at("results");
    EXPECT_THAT(
        column(results, "invalidity"),
        testing::UnorderedElementsAre("correct", "correct", "correctness", "runtime", "compile"));
    EXPECT_EQ(results.at(0).at("configuration"), json({{"WAY", 0}}));

    // A winner is not used where a condition forbids it, nor for another source, nor once deleted.
    write_experiment(ways_to_divide, keys + "where = [\"WAY < n\"]");
    EXPECT_EQ(tunings({"run", "thirds"}), json::array({nullptr, winner}));
    write_experiment(ways_to_divide + std::string(";"), keys);
    EXPECT_EQ(tunings({"run", "thirds"}), neither);
    write_experiment(ways_to_divide, keys);
    ask({"delete", "1"});
    EXPECT_EQ(tunings({"run", "thirds"}), neither);
    EXPECT_EQ(tunings({"rerun", "4"}), both);
}

TEST_F(SavedRuns, ACandidateThatStraysDoesNotWinWithRightResults) {
    // The byte after a block of one is the allocator's padding, so the results stay right.
    const std::string body = "for (volatile int k = 0; k < (WAY == 0) * 100000; k = k + 1) {}\n"
                             "volatile char* block = new char[1]; block[WAY > 0] = 1;\n"
                             "delete[] block; y[i] = x[i] / 3;";
    const auto search = [&](const std::string& ways, const std::string& flag, int exit_code) {
        write_experiment(body, "tune = { WAY = " + ways + " }");
        return ask({"tune", "thirds", flag}, exit_code).at("searches").at(0);
    };
    const json checked = search("[0, 1, 2]", "--quiet", 0);
    EXPECT_EQ(checked.at("winner").at("WAY"), 0);
    EXPECT_EQ(column(checked.at("candidates"), "status"), json({"ok", "wrong", "wrong"}));
    EXPECT_FALSE(search("[1, 2]", "--quiet", 1).contains("winner"));
    EXPECT_EQ(search("[0, 1]", "--no-fault-checks", 0).at("winner").at("WAY"), 1);
}

TEST_F(SavedRuns, UntunedValuesThatAreWrongDoNotJudgeTheOthers) {
    write_experiment("if (i >= 1 - WAY) y[i] = x[i] / 3;", "tune = { WAY = [0, 1] }");
    const json search = ask({"tune", "thirds"}).at("searches").at(0);
    EXPECT_EQ(column(search.at("candidates"), "status"), json({"wrong", "ok"}));
    EXPECT_EQ(search.at("winner").at("WAY"), 1);
}

TEST_F(SavedRuns, TuningSaysWhenNothingCanWin) {
    EXPECT_THAT(refusal({"tune", "thirds"}), HasSubstr("tune = {"));
    write_experiment(ways_to_divide, "tune = { WAY = [2, 4] }");
    EXPECT_THAT(refusal({"tune", "thirds", "--budget", "0"}), HasSubstr("above 0"));
    EXPECT_FALSE(ask({"tune", "thirds"}, 1).at("searches").at(0).contains("winner"));
}

TEST_F(SavedRuns, ABudgetEndsALargeSearchWithAWinner) {
    write_experiment("y[i] = x[i] / 3;", "tune = { A = [1, 2, 3, 4, 5, 6, 7], B = [1, 2, 3, 4, 5, "
                                         "6, 7], C = [1, 2, 3, 4, 5, 6, 7] }");
    const json search = ask({"tune", "thirds", "--budget", "0.01"}).at("searches").at(0);
    EXPECT_EQ(search.at("allowed"), 343);
    EXPECT_LE(search.at("candidates").size(), 8);
    EXPECT_TRUE(search.contains("winner"));
}

TEST(CandidateOrder, FindsAValleyEarlyAndGivesEveryCombinationOnce) {
    std::vector<std::size_t> allowed(625);
    std::iota(allowed.begin(), allowed.end(), 0);
    std::erase_if(allowed, [](std::size_t combination) { return combination % 7 == 0; });
    constexpr std::size_t best = 3 * 125 + 1 * 25 + 4 * 5 + 2;
    for (std::uint64_t seed = 1; seed <= 3; ++seed) {
        CandidateOrder order({5, 5, 5, 5}, allowed, seed);
        std::vector<std::size_t> given;
        while (const auto next = order.next()) {
            double seconds = 1;
            for (std::size_t stride = 1; stride < 625; stride *= 5) {
                seconds *= 1 + 0.3 * std::abs(static_cast<int>(*next / stride % 5) -
                                              static_cast<int>(best / stride % 5));
            }
            if (given.size() < 60) {
                order.record(*next, *next % 11 == 0 ? std::nullopt : std::optional(seconds));
            }
            given.push_back(*next);
        }
        EXPECT_LT(std::ranges::find(given, best) - given.begin(), 60) << seed;
        std::ranges::sort(given);
        EXPECT_EQ(given, allowed);
    }
}

} // namespace ulpbench
