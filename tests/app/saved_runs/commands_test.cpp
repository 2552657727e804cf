#include "tests/app/saved_runs/fixture.h"

namespace ulpbench {

TEST_F(SavedRuns, AreListedAnnotatedDeletedAndBroughtBack) {
    EXPECT_THAT(refusal({"show", "last"}), HasSubstr("no run has been saved"));
    const json first = ask({"run", "thirds", "--label", "before"});
    ask({"run", "thirds"});
    const auto listed = [&](std::vector<std::string> words) {
        words.insert(words.begin(), "runs");
        return column(ask(words).at("runs"), "run");
    };
    EXPECT_EQ(ask({"show", "previous"}), first);
    EXPECT_EQ(listed({}), json({2, 1}));

    ask({"label", "last", "=1+1"});
    ask({"note", "1", "new 100% driver"});
    ask({"pin", "1"});
    EXPECT_EQ(listed({"100%", "DRIVER"}), json({1}));
    EXPECT_EQ(listed({"--label", "=1"}), json({2}));
    EXPECT_EQ(listed({"--until", "2001-01-01"}), json::array());
    EXPECT_EQ(ask({"show", "baseline"}).at("run"), 1);
    EXPECT_EQ(column(ask({"trend", "2", "n=2"}).at("trends").at(0).at("runs"), "run"),
              json({1, 2}));

    EXPECT_THAT(refusal({"delete", "1", "9"}), HasSubstr("no run 9"));
    ask({"delete", "1", "2"});
    EXPECT_THAT(refusal({"show", "1"}), HasSubstr("undelete 1"));
    ask({"undelete", "1"});
    EXPECT_EQ(column(ask({"purge"}).at("runs"), "run"), json({2}));
    EXPECT_EQ(listed({"--deleted"}), json::array());
    EXPECT_EQ(listed({"--pinned"}), json({1}));
    ask({"check-store"});

    EXPECT_THAT(refusal({"show", "1.5"}), HasSubstr("names no run"));
    EXPECT_THAT(refusal({"runs", "--since", "14/3/2025"}), HasSubstr("2025-03-14"));
    EXPECT_THAT(refusal({"trend", "1", "n=3"}), HasSubstr("no point"));
    EXPECT_THAT(refusal({"compare", "1", "1", "--threshold", "-1"}), HasSubstr("percentage"));
    EXPECT_THAT(refusal({"export", "1", "--output", "runs.pdf"}), HasSubstr(".ulprun"));
}

TEST_F(SavedRuns, ALostPassFailsAComparisonAndShowsTheEdit) {
    ask({"run", "thirds"});
    write_experiment("y[i] = x[i] * real(0.33);");
    ask({"run", "thirds"}, 1);
    const json compared = ask({"compare", "1", "2", "--fail-on-regression"}, 4);
    EXPECT_EQ(column(compared.at("points"), "accuracy"), json({"worse", "worse"}));
    EXPECT_THAT(compared.at("changed").at(0).at("diff"), HasSubstr("+y[i] = x[i] * real(0.33);"));
    ask({"compare", "1", "2"});
    ask({"compare", "2", "1", "--fail-on-regression", "--threshold", "1000000%"});
}

TEST_F(SavedRuns, AComparisonOfNothingDoesNotPassAsNoRegression) {
    ask({"run", "thirds", "--set", "n=1"});
    ask({"run", "thirds", "--set", "n=2"});
    ask({"compare", "1", "2"});
    EXPECT_THAT(refusal({"compare", "1", "2", "--fail-on-regression"}),
                HasSubstr("no points pair up"));
}

TEST_F(SavedRuns, AFaultPartWayStillPrintsTheFinishedPoints) {
    space.write("out/plain.f32.n=2.y.npy/in-the-way", "");
    const json run = ask({"run", "thirds", "--save-outputs", "out"}, 3);
    EXPECT_EQ(column(run.at("points"), "status"), json({"ok"}));
    EXPECT_EQ(column(ask({"resume", "1"}).at("points"), "status"), json({"ok", "ok"}));
}

TEST_F(SavedRuns, TravelAndRepeatAfterTheirFilesAreGone) {
    ask({"run", "thirds", "--set", "n=2"});
    write_experiment("for (volatile int k = 0; k < 100000; k = k + 1) {} y[i] = x[i] / 3;");
    const json slow = ask({"run", "thirds", "--set", "n=2"});
    std::filesystem::remove_all(space.path() / "thirds");
    ask({"export", "1", "--output", "quick.ulprun"});
    ask({"export", "2", "--output", "slow.ulprun"});

    EXPECT_EQ(ask({"import", "slow.ulprun", "--db", "other.db"}).at("runs").size(), 1);
    EXPECT_EQ(ask({"import", "slow.ulprun", "--db", "other.db"}).at("runs").size(), 0);
    const json again = ask({"rerun", "1", "--db", "other.db"});
    EXPECT_EQ(column(again.at("points"), "outputs"), column(slow.at("points"), "outputs"));

    const json point =
        ask({"compare", "quick.ulprun", "last", "--ab", "--db", "other.db"}).at("points").at(0);
    EXPECT_EQ(point.at("speed"), "slower");
    EXPECT_GE(point.at("alternations"), 8);
    EXPECT_THAT(space.cli({"compare", "1", "2", "--ab"}).output,
                testing::HasSubstr("Speed by A/B: 1 slower"));

    ask({"show", "1", "--sources", "restored"});
    EXPECT_EQ(ask({"run", "restored"}).at("points").at(0).at("status"), "ok");
}

TEST_F(SavedRuns, PointsGetTheirShareOfPeakOnceThePeaksAreMeasured) {
    EXPECT_FALSE(ask({"run", "thirds"}).at("points").at(0).contains("peak"));
    const json peaks =
        ask({"run", "device-peaks", "--device", "cpu", "--precision", "f32", "--set", "n=65536"})
            .at("points");
    const double bandwidth = peaks.at(0).at("bytes_per_s");
    const double arithmetic = peaks.at(1).at("flops_per_s");
    for (const json& run : {ask({"show", "1"}), ask({"run", "thirds"})}) {
        const json& point = run.at("points").at(0);
        const double of_memory = point.at("bytes_per_s").get<double>() / bandwidth;
        const double of_arithmetic = point.at("flops_per_s").get<double>() / arithmetic;
        EXPECT_DOUBLE_EQ(point.at("peak").at("share"), std::max(of_memory, of_arithmetic));
        EXPECT_EQ(point.at("peak").at("bound"),
                  of_memory > of_arithmetic ? "memory" : "arithmetic");
    }
    ask({"export", "1", "--output", "report.html"});
    EXPECT_THAT(read_file(space.path() / "report.html"), HasSubstr("Roof of"));
}

} // namespace ulpbench
