// Saved runs, comparisons, tuning and the roofline in the window.
#include "app/desktop/charts/chart_canvas.h"
#include "app/desktop/charts/chart_view.h"
#include "app/desktop/widgets/table_view.h"
#include "tests/app/window/rig/window_rig.h"

#include <QAction>
#include <QDialog>
#include <QDialogButtonBox>
#include <QLineEdit>
#include <QListView>
#include <QPushButton>
#include <QTextBrowser>

#include <gmock/gmock.h>

namespace ulpbench {
namespace {

using testing::HasSubstr;

constexpr const char* long_wait = "for (volatile int k = 0; k < 1000000; k = k + 1) {}";

std::string listed_runs(const WindowRig& rig) {
    rig.settle();
    const QAbstractItemModel& model = *rig.find<QListView>("runs").model();
    std::string rows;
    for (int row = 0; row < model.rowCount(); ++row) {
        rows += model.index(row, 0).data().toString().toStdString() + "\n";
    }
    return rows;
}

void click_run(const WindowRig& rig, int row, Qt::KeyboardModifiers keys = {}) {
    auto& list = rig.find<QListView>("runs");
    QTest::mouseClick(list.viewport(), Qt::LeftButton, keys,
                      list.visualRect(list.model()->index(row, 0)).center());
    rig.settle();
}

TEST(WindowHistory, LabelsSearchesPinsDeletesAndImportsRuns) {
    WindowRig rig;
    rig.launch();
    rig.run();
    rig.run();
    click_run(rig, 1);
    EXPECT_EQ(rig.bench().shown().now().run->id, 1);
    rig.trigger("annotate_run");
    rig.find<QLineEdit>("run_label").setText("<b>old</b>");
    rig.find<QDialog>("run_notes_dialog")
        .findChild<QDialogButtonBox*>()
        ->button(QDialogButtonBox::Save)
        ->click();
    EXPECT_EQ(listed_runs(rig), "2  scale\n1  <b>old</b>\n");
    rig.find<QLineEdit>("runs_search").setText("OLD");
    EXPECT_EQ(listed_runs(rig), "1  <b>old</b>\n");
    rig.trigger("pin_run");
    rig.find<QLineEdit>("runs_search").clear();
    rig.settle();
    click_run(rig, 0);
    EXPECT_EQ(rig.bench().shown().now().baseline->id, 1);
    EXPECT_EQ(rig.chart("Trend", "trend_time").canvas().plot().series.at(0).marks.size(), 2);

    const Path shared = rig.files().path() / "two.ulprun";
    write_archive(shared, Store(rig.store_path()).export_runs({2}));
    rig.trigger("delete_runs");
    EXPECT_EQ(listed_runs(rig), "1  <b>old</b>\n");
    rig.click("banner_button");
    EXPECT_THAT(listed_runs(rig), HasSubstr("2  scale"));
    rig.trigger("delete_runs");
    rig.settle();
    Store(rig.store_path()).purge();
    rig.window().open_path(shared);
    EXPECT_EQ(listed_runs(rig), "3  scale\n1  <b>old</b>\n");
}

TEST(WindowHistory, ComparesAnEditAndBringsTheOldSourceBack) {
    WindowRig rig;
    rig.launch();
    rig.run();
    rig.paste("scale.cpp", WindowRig::kernel_with(long_wait));
    rig.run();
    click_run(rig, 1, Qt::ControlModifier);
    rig.trigger("compare_runs");
    rig.settle();
    EXPECT_THAT(rig.find<QTextBrowser>("comparison_changes").toPlainText().toStdString(),
                HasSubstr(std::string("+") + long_wait));
    rig.click("comparison_ab");
    rig.settle();
    EXPECT_THAT(rig.text_of("comparison_sentences"), HasSubstr("Speed by A/B: 4 slower"));

    click_run(rig, 1);
    rig.trigger("rerun");
    rig.settle();
    EXPECT_EQ(rig.bench().shown().now().run->label, "rerun of run 1");
    rig.trigger("restore_sources");
    rig.settle();
    EXPECT_EQ(rig.editor("scale.cpp").content(), WindowRig::kernel_with(""));
    rig.click("banner_button");
    EXPECT_EQ(rig.editor("scale.cpp").content(), WindowRig::kernel_with(long_wait));
}

TEST(WindowTuning, ShowsTheSearchAndRunsWithItsWinner) {
    WindowRig rig;
    rig.launch();
    rig.paste("scale.cpp", WindowRig::kernel_with(std::string("if (WAITS) ") + long_wait));
    rig.paste("experiment.toml", rig.editor("experiment.toml").content() +
                                     "tune = { WAITS = [1, 0] }\nprecisions = [\"f32\"]\n");
    rig.trigger("tune");
    rig.settle();
    EXPECT_THAT(rig.text_of("tune_sentences"), HasSubstr("WAITS=0 wins"));
    EXPECT_EQ(rig.find<TableView>("tune_candidates").table().rows.size(), 2);
    EXPECT_EQ(rig.chart("Tune", "tune_chart").canvas(1).plot().x.title, "WAITS");
    EXPECT_EQ(format_params(rig.run()->points.at(0).tuning), "WAITS=0");
    EXPECT_THAT(rig.chart("Roofline", "roofline_chart").canvas().plot().empty, HasSubstr("[work]"));
}

} // namespace
} // namespace ulpbench
