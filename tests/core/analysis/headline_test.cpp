// The headline, the scoreboard, the notes beside lines, and what changed most between two runs.
#include "core/analysis/compare/views.h"
#include "core/analysis/line_notes.h"
#include "core/analysis/listing.h"
#include "core/analysis/summary/headline.h"
#include "core/analysis/summary/problems.h"
#include "core/analysis/summary/scoreboard.h"
#include "tests/support/made_up_run.h"

#include <gmock/gmock.h>

namespace ulpbench {
namespace {

using testing::HasSubstr;

Point point_of(const std::string& kernel, double n, double seconds, double digits = 7) {
    PointKey key = made_up_key(n);
    key.kernel = kernel;
    return made_up_point(key, seconds, digits);
}

/// Line 2 of k.cl rounds most, and `line` cancels.
Point lossy_point(const std::string& kernel, double n, double digits, int line) {
    Point point = point_of(kernel, n, 1e-6, digits);
    point.status = Status::inaccurate;
    point.trace = Trace{.digits = digits,
                        .most_digits = 7.2,
                        .params = point.key.params,
                        .lines = {{"k.cl", 2, 0.75}, {"k.cl", line, 0.25, 0, 21, true, true}}};
    return point;
}

Run run_with(std::vector<Point> points) {
    Run run = made_up_run();
    run.snapshot.files = {{"experiment.toml", ""}, {"k.cl", "a\nb\nc\nd\ne\n"}};
    run.points = std::move(points);
    return run;
}

TEST(Headline, IsAboutTheWorstPointAndNamesItsLine) {
    EXPECT_EQ(headline_of(run_with({lossy_point("plain", 1, 0, 4)})).text(),
              "f32 fails: 0.0 right digits. Line 4 cancels 21 bits.");
    auto run = run_with(
        {point_of("plain", 1, 1e-3), lossy_point("quick", 1, 3, 4), lossy_point("quick", 2, 1, 4)});
    EXPECT_EQ(headline_of(run).title, "quick in f32 fails at n=2: 1.0 right digits.");
    EXPECT_EQ(leading_point(run), 2U);

    run.points.push_back({made_up_key(2), Status::crashed, "It trapped"});
    EXPECT_EQ(headline_of(run).text(), "plain in f32 crashed at n=2. It trapped.");
}

TEST(Headline, APassWithAFaultOrWithNoCheckIsNoCleanPass) {
    auto run = run_with({point_of("plain", 1, 1e-3, 6.5), point_of("plain", 2, 2e-3, 6.1)});
    EXPECT_EQ(headline_of(run).title, "Both points pass: at least 6.1 right digits in f32.");
    run.points[0].status = Status::unchecked;
    EXPECT_EQ(headline_of(run).tone, Tone::warning);
    run.points[1].findings.push_back({FindingCode::race, "k.cl:3: a race.", "k.cl", 3});
    EXPECT_EQ(headline_of(run).text(), "f32 passes at n=2, but with a warning. k.cl:3: a race.");
    EXPECT_LE(digest_of(run, nullptr).notes.size(), 3U);
}

TEST(Headline, TellsOfTheOtherPrecisionOfRoundedInputsAndOfARaceBehindARead) {
    auto run = run_with({point_of("plain", 1, 1e-6, 6.1), lossy_point("plain", 1, 6.5, 4)});
    run.points[1].key.precision = Precision::f64;
    run.points[0].outputs[0].second.versus_f64 = {.digits = 4.4};
    EXPECT_THAT(headline_of(run).cause,
                HasSubstr("f32 passes its own, looser limit, with 6.1 digits. But f32 agrees"));
    run.points[1].status = Status::ok;
    EXPECT_THAT(headline_of(run).cause, HasSubstr("f32 agrees with f64 to only 4.4 digits"));

    for (Point& point : run.points) {
        point.status = Status::wrong;
        point.message = "k.cl:4: it reads s[1]. Give it a value.";
        point.findings = {{FindingCode::unwritten_read, point.message, "k.cl", 4},
                          {FindingCode::race, "k.cl:2: put a barrier.", "k.cl", 2}};
    }
    EXPECT_EQ(
        headline_of(run).text(),
        "plain is wrong. k.cl:4: it reads s[1]. A race may be the cause. k.cl:2: put a barrier.");
    EXPECT_EQ(blamed_line(run.points[0], nullptr).value_or(Diagnostic()).line, 2);
}

TEST(Scoreboard, TimesWithinTheNoiseAreATie) {
    const auto run = run_with({point_of("one", 1, 1e-3), point_of("other", 1, 1.03e-3)});
    for (const ScoreRow& row : scoreboard_of(run, 0, nullptr).rows) {
        EXPECT_EQ(row.scores.at(0).value_or(Score()).place, "tied first");
    }
}

TEST(Headline, OnlyFailuresOfOneCauseShareASentence) {
    const auto run = run_with({lossy_point("k", 1, 2, 4),
                               lossy_point("k", 2, 1, 4),
                               lossy_point("k", 3, 3, 5),
                               {made_up_key(1), Status::crashed, "It trapped"},
                               {made_up_key(2), Status::crashed, "It ran out of stack"}});
    const std::vector<Sentence> failures = describe_failures(run);
    ASSERT_EQ(failures.size(), 4U);
    EXPECT_THAT(failures[2].text, HasSubstr("n=2"));
    EXPECT_THAT(failures[2].text, HasSubstr("1 more like it"));
    EXPECT_THAT(failures[3].text, HasSubstr("k.cl:5"));
}

TEST(Scoreboard, OnlyAKernelThatPassesEverywhereCanBeTheFastest) {
    const auto run = run_with({lossy_point("wrong", 1, 1, 4), point_of("fragile", 1, 1e-5),
                               lossy_point("fragile", 2, 1, 4), point_of("plain", 1, 2e-3),
                               point_of("slow", 1, 3e-3)});
    const auto baseline = run_with({point_of("plain", 1, 1.6e-3, 6)});
    std::vector<std::string> cells;
    for (const ScoreRow& row : scoreboard_of(run, 0, &baseline).rows) {
        cells.push_back(describe(row.scores.at(0).value_or(Score())));
    }
    EXPECT_THAT(cells, testing::ElementsAre("inaccurate, 1 µs, 1.0 digits",
                                            "ok, 10 µs, 7.0 digits, fails at n=2",
                                            "ok, 2 ms, 7.0 digits, fastest, +25% time, +1.0 digits",
                                            "ok, 3 ms, 7.0 digits"));
}

TEST(BeforeAndAfter, LeadsWithTheDigitsOfAPointThatFailed) {
    const auto before = run_with({lossy_point("plain", 1, 0, 4)});
    const auto after = run_with({point_of("plain", 1, 1.1e-6, 6.7)});
    EXPECT_THAT(describe_change(after, before).text,
                HasSubstr("f32: 0.0 → 6.7 digits, 1.1x the time"));
    EXPECT_EQ(describe_change(after, before).tone, Tone::good);
    EXPECT_EQ(describe_change(before, after).tone, Tone::problem);
    EXPECT_EQ(brief_comparison_table({compare_runs(before, after)}).rows.at(0).at(1).text,
              "0.0 → 6.7 digits");
}

TEST(BeforeAndAfter, SaysThatAPointWhichGainedDigitsStillFails) {
    const Sentence change = describe_change(run_with({lossy_point("plain", 1, 2.6, 4)}),
                                            run_with({lossy_point("plain", 1, 0, 4)}));
    EXPECT_THAT(change.text, HasSubstr("It still fails."));
    EXPECT_EQ(change.tone, Tone::warning);
}

TEST(BeforeAndAfter, APassThatOnlyALooserLimitGivesIsNoGain) {
    const auto before = run_with({lossy_point("plain", 1, 4.5, 4)});
    auto after = run_with({point_of("plain", 1, 1e-6, 4.5)});
    EXPECT_EQ(compare_runs(before, after).points.at(0).accuracy, Accuracy::better);
    after.points[0].outputs[0].second.limits.min_digits = 4;
    EXPECT_EQ(compare_runs(before, after).points.at(0).accuracy, Accuracy::same);
}

TEST(LineNotes, FollowTheirLinesThroughAnEditAndLeaveTheEditedOnes) {
    const auto run = run_with({lossy_point("plain", 1, 0, 4)});
    const auto lines_in = [&](const std::string& text) {
        std::vector<std::tuple<int, bool, bool>> lines;
        for (const LineNote& note :
             line_notes(run, run.points[0], run.points.data(), "k.cl", text)) {
            lines.emplace_back(note.line, note.cancels, note.is_stale);
        }
        return lines;
    };
    using Lines = std::vector<std::tuple<int, bool, bool>>;
    EXPECT_EQ(lines_in("a\nb\nc\nd\ne\n"), (Lines{{2, false, false}, {4, true, false}}));
    EXPECT_EQ(lines_in("a\nb\nnew\nc\nd\ne\n"), (Lines{{2, false, true}, {5, true, true}}));
    EXPECT_EQ(lines_in("a\nb\nc\nD\ne\n"), (Lines{{2, false, true}}));
    EXPECT_EQ(lines_in(""), Lines());
}

TEST(Listing, TakesALibrarysInstructionsToTheLineThatCallsIt) {
    const Listing listing = read_listing("\t.loc\t1 7 5\n\tadd.f32 a, b;\n"
                                         "\t.loc\t2 99 3, function_name $L, inlined_at 1 8 5\n"
                                         "\tex2.f32 a, a;\n\t.loc\t2 98 3\n\tret;\n}\n"
                                         "\t.file\t1 \"/tmp/k.cu\"\n\t.file\t2 \"math_k.cu\"\n"
                                         "\t.section\t.debug_str\n\t{\n.b8 0\n\t}\n",
                                         {{"k.cu", ""}});
    EXPECT_EQ(listing.text, "\tadd.f32 a, b;\n\tex2.f32 a, a;\n\tret;\n}\n");
    EXPECT_EQ(listing.origins, (std::vector<SourceLine>{{"k.cu", 7}, {"k.cu", 8}, {}, {}}));
}

TEST(LineNotes, TheTimeStandsBesideTheError) {
    ulpbench::Run run;
    run.snapshot.files["k.cl"] = "a\nb\nc\n";
    const Point point{.trace = Trace{.lines = {{"k.cl", 2, 1}}}};
    const Profile profile{.lines = {{"k.cl", 2, 0.7}, {"k.cl", 3, 0.2}, {"other.h", 1, 0.1}}};
    const std::vector<LineNote> notes =
        line_notes(run, point, &point, "k.cl", "a\nb\nc\n", &profile);
    ASSERT_EQ(notes.size(), 2);
    EXPECT_EQ(std::tuple(notes[0].line, notes[0].share, notes[0].time_share),
              std::tuple(2, 1, 0.7));
    EXPECT_EQ(std::tuple(notes[1].share, notes[1].time_share), std::tuple(std::nullopt, 0.2));
}

} // namespace
} // namespace ulpbench
