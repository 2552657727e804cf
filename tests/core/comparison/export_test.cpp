#include "core/base/error.h"
#include "core/report/export.h"
#include "tests/support/made_up_run.h"
#include "tests/support/workspace.h"

#include <gmock/gmock.h>

#include <cmath>

namespace ulpbench {
namespace {

using testing::HasSubstr;
using testing::Not;

std::string exported_as(const std::string& name, const std::vector<Run>& runs) {
    const Workspace workspace;
    export_runs(workspace.path() / name, {runs});
    return read_file(workspace.path() / name);
}

/// Every text that a user chooses is `text`.
Run run_saying(const std::string& text) {
    Run run = made_up_run();
    run.title = run.label = run.notes = run.host = run.x_axis = run.devices[0].name = text;
    run.snapshot.files[text] = text + run.uuid;
    for (const double n : {10, 100}) {
        run.points.push_back(made_up_point({text, "cuda:0", Precision::f32, {{text, n}}}, n));
        run.points.back().outputs[0].first = run.points.back().message = text;
    }
    return run;
}

} // namespace

TEST(Export, UsersTextStaysTextInHtml) {
    const std::string text = "<b>'\"&</svg><script>";
    const std::string html = exported_as("a.HTML", {run_saying(text), run_saying(text)});
    EXPECT_THAT(html, HasSubstr("&lt;b&gt;&#39;&quot;&amp;&lt;/svg&gt;&lt;script&gt;"));
    EXPECT_THAT(html, HasSubstr("<svg"));
    EXPECT_THAT(html, HasSubstr("Verdicts"));
    for (const char* forbidden : {"<b>", "<script", "http", "src=", "href="}) {
        EXPECT_EQ(html.find(forbidden), std::string::npos) << forbidden;
    }
}

TEST(Export, UsersTextStaysTextInCsv) {
    const std::string csv = exported_as("a.csv", {run_saying("=1+1"), run_saying("@SUM(1)")});
    EXPECT_THAT(csv, HasSubstr("'=1+1"));
    EXPECT_THAT(csv, Not(testing::ContainsRegex("(^|[,\n])\"?[=@]")));
    EXPECT_EQ(std::ranges::count(csv, '\n'), 5);
}

TEST(Export, AParameterNamedLikeAColumnGetsAHeadingOfItsOwn) {
    const std::string csv = exported_as("a.csv", {run_saying("samples"), run_saying("run")});
    EXPECT_THAT(csv.substr(0, csv.find('\n')),
                testing::AllOf(HasSubstr(",params.samples,"), HasSubstr(",params.run"),
                               HasSubstr(",checked,samples,")));
}

TEST(Export, SpecialValuesSurvive) {
    auto run = made_up_run();
    run.points = {made_up_point(made_up_key(-0.0), 1)};
    ErrorMetrics& metrics = *run.points[0].outputs[0].second.metrics;
    metrics.max_ulp = INFINITY;
    metrics.scaled = NAN;
    metrics.worst.value = -0.0;
    EXPECT_THAT(exported_as("a.json", {run}),
                testing::AllOf(HasSubstr("\"max_ulp\": \"inf\""), HasSubstr("\"scaled\": \"nan\""),
                               HasSubstr("\"value\": -0.0")));
    EXPECT_THAT(exported_as("a.csv", {run}),
                testing::AllOf(HasSubstr(",inf,"), HasSubstr(",nan,"), HasSubstr(",-0,")));
    EXPECT_THAT(exported_as("a.html", {run}), Not(testing::ContainsRegex(" d='[^']*(nan|inf)")));
}

TEST(Export, ARunWithNoPointsHasAReport) {
    EXPECT_THAT(exported_as("a.html", {made_up_run(), made_up_run()}), HasSubstr("axpy.cu"));
    EXPECT_THROW(exported_as("a.pdf", {made_up_run()}), Error);
}

TEST(Export, SourcesStayInsideTheirFolder) {
    const Workspace workspace;
    auto run = made_up_run();
    run.snapshot.files["../../common.h"] = "shared";
    run.snapshot.files[workspace.path() / "absolute.h"] = "elsewhere";
    run.snapshot.data = {{"data/x.csv", "", "hash"}};
    const Path folder = workspace.path() / "restored";
    const Path home = export_sources(folder, run, {{"hash", "1,2"}}).parent_path();

    EXPECT_EQ(read_file(home / "../../common.h"), "shared");
    EXPECT_EQ(read_file(home / "data/x.csv"), "1,2");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(workspace.path()), {}), 1);
    EXPECT_THROW(export_sources(folder, run, {}), Error);
}

} // namespace ulpbench
