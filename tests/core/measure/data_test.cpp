// A point's arrays as tiles and files, its digits step by step, and the lines of its assembly.
#include "core/analysis/listing.h"
#include "core/inspect/compile.h"
#include "core/inspect/point_data.h"
#include "tests/core/measure/rig.h"

#include <cmath>

namespace ulpbench {
namespace {

using testing::ElementsAre;

class PointArrays : public OnEachBackend {
protected:
    static ulpbench::Run measure(Case given) {
        const Workspace space;
        given.x = "fill = 'i'";
        given.settings.precisions = {Precision::f32, Precision::f64};
        return shared_session().run(request_for(space, GetParam(), given), nullptr, {}, {}).run;
    }

    static PointData data_of(const ulpbench::Run& run) {
        return {shared_session(), run, 0, {}, {}};
    }

    static std::vector<PointTile> tiles(const PointData& data, const TileRequest& request) {
        return data.tiles(shared_session(), request, {});
    }
};

TEST_P(PointArrays, TilesHaveEachPrecisionsValuesAndWhatStandsOut) {
    const auto run =
        measure({{{"k", "y[i] = i == 57 ? (x[i] - 57) / (x[i] - 57) : x[i] / 3;"}}, "x[i] / 3"});
    const PointData data = data_of(run);
    EXPECT_FALSE(data.has_steps());
    const auto outputs = tiles(data, {"y", DataPart::output, {0, 1, 1, 3}, 1, 3, true});
    ASSERT_EQ(outputs.size(), 2U);
    EXPECT_THAT(outputs[0].tile.texts, ElementsAre("0.33333334", "0.6666667", "1"));
    EXPECT_EQ(outputs[1].tile.texts.at(0), "0.3333333333333333");
    EXPECT_THAT(tiles(data, {"y", DataPart::reference, {0, 1}, 1, 1, true})[0].tile.texts.at(0),
                testing::HasSubstr("3333333333333333333"));
    EXPECT_NEAR(tiles(data, {"y", DataPart::difference, {0, 1}})[0].tile.cells.at(0).high,
                static_cast<double>(1.0F / 3) - 1.0 / 3, 1e-16);

    const std::vector<TileCell> cells =
        tiles(data, {"y", DataPart::output, {0, 0, 1, 1000}, 1, 4})[1].tile.cells;
    ASSERT_EQ(cells.size(), 4U);
    EXPECT_EQ(std::tuple(cells[0].low, cells[0].high, cells[0].extreme), std::tuple(0, 8, 24));
    EXPECT_EQ(cells[2].holds, TileCell::Holds::nan);
    EXPECT_EQ(cells[2].extreme, 57U);
    EXPECT_EQ(cells[2].low, 50.0 / 3);
    EXPECT_EQ(tiles(data, {"x", DataPart::input, {0, 99}})[0].tile.cells.at(0).low, 99);
    EXPECT_THROW(tiles(data, {"x", DataPart::output}), Error);
}

TEST_P(PointArrays, ASampledReferenceHasGapsAndIsSavedWithThem) {
    const Workspace space;
    // Without `exp`, a GPU would compute every element.
    const auto run = measure({.bodies = {{"k", "y[i] = 2 * x[i];"}},
                              .reference = "({ real s = 0; for (int k = 0; k < 400000; ++k) s += "
                                           "x[i]; s / 200000 * exp(0 * s); })",
                              .sizes = "20000"});
    const std::size_t checked = run.points.at(0).outputs.at(0).second.checked;
    ASSERT_LT(checked, 20000U);
    const PointData data = data_of(run);
    const TileRequest request{"y", DataPart::reference, {0, 0, 1, 20000}, 1, 20000};
    const DataTile tile = tiles(data, request).at(1).tile;
    EXPECT_EQ(tile.known, checked);
    const Array saved =
        read_array(data.save(shared_session(), request, space.path() / "y.npy", {}).at(1),
                   {"y.npy"})
            .array;
    std::size_t agreeing = 0;
    for (std::size_t at = 0; at < saved.size(); ++at) {
        const auto value = static_cast<double>(saved.at(at));
        const bool is_known = tile.cells.at(at).holds == TileCell::Holds::numbers;
        agreeing += (is_known ? value == 2.0 * static_cast<double>(at) : std::isnan(value)) ? 1 : 0;
    }
    EXPECT_EQ(agreeing, 20000U);
}

TEST_P(PointArrays, EachCountOfStepsIsHeldToItsOwnTrueValue) {
    const auto run = measure({.bodies = {{"k", "y[i] += (real)1 / 10;"}},
                              .reference = "",
                              .y = "fill = 1",
                              .kernel_keys = "steps = [{ repeat = '5 * n', steps = [{}] }]"});
    const auto found = data_of(run).digits_by_step(shared_session(), [](const Progress&) {}, {});
    ASSERT_EQ(found.size(), 20U);
    EXPECT_EQ(found[9].steps, 500U);
    EXPECT_GT(least_digits(found[0].result), 7);
    EXPECT_LT(least_digits(found[9].result), 6);
    EXPECT_EQ(least_digits(found[9].result), least_digits(run.points.at(found[9].point)));
    EXPECT_GT(least_digits(found[10].result), 15);
}

TEST_P(PointArrays, AssemblyTellsItsLinesOfSource) {
    const Workspace space;
    const RunRequest request =
        request_for(space, GetParam(), {{{"k", "y[i] = x[i] / (x[i] + 3);"}}});
    const CompileJob job{choose_point(shared_session(), request, {}, nullptr, {}).job, true};
    const BuildReport report = compile_point(shared_session(), job, {});
    ASSERT_TRUE(report.succeeded) << report.log;
    if (report.assembly.empty()) {
        GTEST_SKIP() << "this driver gives no assembly";
    }
    const Listing listing = read_listing(report.assembly, job.snapshot.files);
    const std::size_t division = listing.text.find("div");
    ASSERT_NE(division, std::string::npos);
    const auto line = std::ranges::count(listing.text.substr(0, division), '\n');
    EXPECT_EQ(listing.origins.at(line).line, body_line) << report.assembly;
}

ON_EACH_BACKEND(PointArrays);

} // namespace
} // namespace ulpbench
