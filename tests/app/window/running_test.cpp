// Running an experiment in the window, and reading the results.
#include "app/desktop/charts/chart_canvas.h"
#include "app/desktop/charts/chart_view.h"
#include "app/desktop/features/editor/editor_pane.h"
#include "app/desktop/shell/results_pane.h"
#include "app/desktop/widgets/table_view.h"
#include "app/desktop/widgets/theme.h"
#include "core/base/paths.h"
#include "tests/app/window/rig/window_rig.h"

#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QSplitter>
#include <QSvgRenderer>
#include <QTextBrowser>

#include <gmock/gmock.h>

namespace ulpbench {
namespace {

using testing::HasSubstr;

void add_to_experiment(const WindowRig& rig, const std::string& text) {
    const Path file = rig.files().path() / "scale/experiment.toml";
    write_file(file, read_file(file) + text);
}

void close_popup() {
    QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_Escape);
}

TEST(WindowRunning, RunsWhatWasPickedAndFindsEverythingAgainAfterARestart) {
    WindowRig rig;
    rig.files().write("scale/scale.cl",
                      "__kernel void scale(__global const real* x, __global real* y)"
                      "{ y[get_global_id(0)] = x[get_global_id(0)] / 3; }");
    add_to_experiment(rig, "[[kernel]]\nname = 'device'\nsource = 'scale.cl'\nentry = 'scale'\n"
                           "args = ['x', 'y']\nglobal = ['n']\n");
    rig.launch();
    rig.click("devices");
    for (const DeviceInfo& device : rig.bench().devices()) {
        if (device.platform.find("Portable") == std::string::npos) {
            rig.click("device_" + QString::fromStdString(device.id));
        }
    }
    close_popup();
    rig.click("precision_f64");
    rig.click("sizes");
    QTest::keyClicks(&rig.find<QLineEdit>("param_n"), "1,000");
    EXPECT_THAT(rig.text_of("param_mistake"), HasSubstr("comma"));
    rig.find<QLineEdit>("param_n").clear();
    QTest::keyClicks(&rig.find<QLineEdit>("param_n"), "10^3");
    QTest::keyClick(&rig.find<QLineEdit>("param_n"), Qt::Key_R, Qt::ControlModifier);
    rig.settle();
    EXPECT_EQ(QApplication::activePopupWidget(), nullptr);
    const auto run = rig.bench().shown().now().run;
    ASSERT_NE(run, nullptr);
    ASSERT_EQ(run->points.size(), 1U);
    const PointKey key = run->points[0].key;
    EXPECT_EQ(key, (PointKey{"device", key.device, Precision::f32, {{"n", 1000}}}));
    EXPECT_EQ(run->points[0].status, Status::ok);

    rig.paste("scale.cl", "// unsaved");
    rig.trigger("theme_dark");
    rig.window().results().show_view("Table");
    rig.trigger("show_side_bar");
    rig.quit();
    apply_theme(false);
    rig.launch(false);
    EXPECT_EQ(rig.window().editor().current_editor()->content(), "// unsaved");
    EXPECT_EQ(rig.bench().shown().now().run->uuid, run->uuid);
    EXPECT_EQ(rig.bench().settings().devices, std::vector{key.device});
    EXPECT_EQ(rig.bench().settings().params, run->settings.params);
    EXPECT_EQ(rig.bench().settings().precisions, std::vector{Precision::f32});
    EXPECT_EQ(rig.window().results().current_title(), "Table");
    EXPECT_TRUE(rig.find<QWidget>("side_bar").isHidden());
    EXPECT_TRUE(theme().dark);
}

TEST(WindowRunning, EveryViewSharesTheSelectedPointAndChartsExport) {
    WindowRig rig;
    rig.launch();
    const auto run = rig.run();
    ChartView& timing = rig.chart("Timing", "timing_chart");
    ChartCanvas& canvas = timing.canvas();
    ASSERT_EQ(canvas.plot().series.size(), 2U);
    const Mark mark = canvas.plot().series[0].marks.at(1);
    EXPECT_EQ(mark.y, run->points.at(*mark.point).time->median_s);
    QTest::mouseClick(&canvas, Qt::LeftButton, {}, canvas.layer().place_of(mark).toPoint());
    EXPECT_EQ(rig.bench().shown().now().point, mark.point);
    QTest::keyClick(&canvas, Qt::Key_Left);
    EXPECT_EQ(rig.bench().shown().now().point, 0U);
    rig.settle();

    QTest::mouseClick(&timing.legend(), Qt::LeftButton, {}, timing.legend().place_of(0).center());
    EXPECT_TRUE(timing.legend().filter().hides(canvas.plot().series[0]));
    QTest::keyClick(&timing.legend(), Qt::Key_Space);
    for (const std::string name : {"chart.png", "chart.svg", "chart.csv"}) {
        canvas.export_to((rig.files().path() / name).c_str());
    }
    rig.settle();
    EXPECT_EQ(QImage((rig.files().path() / "chart.png").c_str()).width(), 1800);
    EXPECT_TRUE(QSvgRenderer(QString((rig.files().path() / "chart.svg").c_str())).isValid());
    EXPECT_THAT(read_file(rig.files().path() / "chart.csv"), HasSubstr("10000"));
    canvas.export_to((rig.files().path() / "missing/chart.png").c_str());
    rig.settle();
    EXPECT_THAT(rig.text_of("banner_text"), HasSubstr("cannot write"));

    EXPECT_TRUE(rig.chart("Accuracy", "heat_chart").canvas().plot().heat);
    EXPECT_FALSE(rig.find<TableView>("worst_elements").table().rows.empty());
    EXPECT_THAT(rig.chart("Trade-off", "trade_off_chart").canvas().plot().title,
                HasSubstr("n=100"));
    rig.window().results().show_view("Table");
    rig.settle();
    auto& table = rig.find<TableView>("points");
    EXPECT_EQ(table.currentIndex().row(), 0);
    QTest::keyClick(&table, Qt::Key_Down);
    EXPECT_EQ(rig.bench().shown().now().point, 1U);
    QTest::keyClick(&table, Qt::Key_C, Qt::ControlModifier);
    EXPECT_EQ(QApplication::clipboard()->text().count('\n'), 5);

    rig.trigger("explain");
    rig.settle();
    EXPECT_GT(rig.find<TableView>("variations").table().rows.size(), 2U);
}

TEST(WindowRunning, StopsAHungKernelAndSurvivesACrashingOne) {
    WindowRig rig;
    rig.launch();
    const Path started = rig.files().path() / "started";
    rig.paste("scale.cpp", "extern \"C\" int creat(const char*, unsigned), pause();\n" +
                               WindowRig::kernel_with("creat(\"" + started.string() +
                                                      "\", 0600); for (;;) pause();"));
    rig.editor("scale.cpp").setFocus();
    QTest::keyClick(&rig.editor("scale.cpp"), Qt::Key_R, Qt::ControlModifier);
    WindowRig::wait_until([&] { return std::filesystem::exists(started); });
    QTest::keyClick(&rig.editor("scale.cpp"), Qt::Key_Escape);
    rig.settle();
    EXPECT_FALSE(rig.bench().shown().now().run->complete);
    EXPECT_TRUE(rig.bench().shown().now().run->points.empty());

    rig.paste("scale.cpp", WindowRig::kernel_with("if (n > 100) __builtin_trap();"));
    const auto run = rig.run();
    EXPECT_TRUE(run->complete);
    EXPECT_THAT(rig.text_of("summary"), testing::StartsWith("plain f64 n=10000"));
    EXPECT_THAT(rig.text_of("summary"), HasSubstr("2 of 4 points passed"));
    EXPECT_THAT(rig.text_of("verdict"), HasSubstr("crashed"));
    EXPECT_TRUE(rig.chart("Timing", "timing_chart").canvas().plot().series[0].marks.at(1).failed);
}

TEST(WindowRunning, AnExperimentOpenedDuringARunSaysWhyItMustWait) {
    WindowRig rig;
    rig.launch();
    rig.paste("scale.cpp", "extern \"C\" int pause();\n" + WindowRig::kernel_with("pause();"));
    rig.trigger("run");
    WindowRig::wait_until([&] { return rig.bench().shown().now().run != nullptr; });
    rig.bench().experiment().open("first-kernel");
    WindowRig::wait_until([&] { return rig.text_of("welcome_text").starts_with("Another"); });
    rig.trigger("stop");
    rig.settle();
    EXPECT_THAT(rig.text_of("welcome_text"), testing::StartsWith("Run it"));
}

TEST(WindowRunning, ExplainsAPointWhoseDataFileIsGone) {
    WindowRig rig;
    const Path data = rig.files().write("scale/x.csv", "1\n2\n4\n");
    rig.files().write("scale/experiment.toml", R"(budget = 0.01
precisions = ["f32"]
params.n = 3
data.x = { file = "x.csv" }
data.y = { shape = ["n"], output = true }
kernel = [{ source = "scale.cpp", entry = "scale", args = ["n", "x", "y"] }]
)");
    rig.launch();
    rig.run();
    std::filesystem::remove(data);
    rig.trigger("explain");
    rig.settle();
    EXPECT_GT(rig.find<TableView>("variations").table().rows.size(), 2U);
}

TEST(WindowRunning, CheckMemoryFindsARace) {
    if (!find_program("oclgrind")) {
        GTEST_SKIP() << "Oclgrind is not installed";
    }
    WindowRig rig;
    rig.files().write("scale/race.cl", "__kernel void race(__global real* y) {\n"
                                       "    y[0] = get_global_id(0);\n}\n");
    add_to_experiment(rig, "[[kernel]]\nname = 'race'\nsource = 'race.cl'\nentry = 'race'\n"
                           "args = ['y']\nglobal = [8]\n");
    rig.launch();
    rig.click("kernels");
    rig.click("only_race");
    close_popup();
    rig.click("precision_f64");
    rig.run();
    rig.trigger("check_memory");
    rig.settle();
    EXPECT_THAT(rig.text_of("memory_problems"), HasSubstr("race.cl:2"));
}

TEST(WindowRunning, UsersTextStaysTextAndControlsHaveNames) {
    WindowRig rig;
    const std::string name = "<h1>a&b</h1>";
    add_to_experiment(rig, "[[kernel]]\nname = '" + name +
                               "'\nsource = 'scale.cpp'\n"
                               "entry = 'scale'\nargs = ['n', 'x', 'y']\n");
    rig.files().write("scale/README.md", name);
    rig.launch();
    rig.run();
    for (const char* tab : {"Timing", "Accuracy", "Data", "Mend", "Trade-off", "Table",
                            "Before and after", "Summary"}) {
        rig.window().results().show_view(tab);
        rig.settle();
    }
    rig.window().editor().show_tab("About");
    rig.settle();
    EXPECT_EQ(rig.find<QTextBrowser>("readme").toPlainText().toStdString(), name);
    EXPECT_THAT(rig.text_of("summary"), HasSubstr(name));
    for (const QWidget* widget : rig.window().findChildren<QWidget*>()) {
        const auto* label = qobject_cast<const QLabel*>(widget);
        const auto* button = qobject_cast<const QAbstractButton*>(widget);
        EXPECT_FALSE(widget->toolTip().contains("<h1>"));
        EXPECT_FALSE(label && label->text().contains("<h1>") &&
                     label->textFormat() != Qt::PlainText);
        EXPECT_FALSE(button && button->text().contains("a&b"));
        const bool takes_keys = (widget->focusPolicy() & Qt::TabFocus) != 0 &&
                                widget->isVisible() && widget->focusProxy() == nullptr;
        EXPECT_FALSE(takes_keys && widget->accessibleName().isEmpty() &&
                     (!button || button->text().isEmpty()))
            << widget->metaObject()->className() << widget->objectName().toStdString();
    }
    EXPECT_LE(rig.window().minimumSizeHint().width(), 1280);
    EXPECT_LE(rig.window().minimumSizeHint().height(), 720);

    rig.trigger("manual");
    rig.settle();
    EXPECT_THAT(rig.text_of("manual_pages"), HasSubstr("Work in the window"));
}

// The program itself, on a real X server. It is killed, as it might be by its user.
TEST(WindowProgram, OpensUnderXRunsAndKeepsEditsThroughAKill) {
    if (!find_program("xvfb-run") || !find_program("xdotool")) {
        GTEST_SKIP() << "needs xvfb-run and xdotool";
    }
    WindowRig rig;
    const ProcessResult result = run_process(
        {{"xvfb-run", "--auto-servernum", "--server-args=-screen 0 1280x720x24 -nolisten tcp",
          "bash", source_folder() / "tests/app/window/type_and_kill.sh", program_path("ulpbench"),
          rig.files().path() / "scale", rig.store_path()},
         {{"QT_QPA_PLATFORM", "xcb"}}},
        Seconds(120));
    ASSERT_TRUE(result.succeeded()) << result.output << result.errors;
    rig.launch(false);
    EXPECT_THAT(rig.editor("scale.cpp").content(), HasSubstr("// 12345"));
    EXPECT_NE(rig.bench().shown().now().run, nullptr);
}

TEST(Emulating, ItIsTickedByHandAndToldItsHardware) {
    WindowRig rig;
    rig.launch();
    rig.click("devices");
    auto& warp_size = rig.find<QComboBox>("warp_size");
    EXPECT_FALSE(warp_size.isEnabled());
    const std::vector<DeviceInfo> usual = rig.bench().devices();
    rig.click("device_emulator:0");
    for (const DeviceInfo& device : usual) {
        rig.click("device_" + QString::fromStdString(device.id));
    }
    QTest::keyClick(&warp_size, Qt::Key_Down);
    close_popup();
    const auto run = rig.run();
    ASSERT_EQ(run->devices.size(), 1U);
    EXPECT_EQ(run->devices[0].warp_size, 64U);
    EXPECT_EQ(run->points.at(0).status, Status::ok) << run->points[0].message;
    EXPECT_THAT(rig.text_of("summary"), testing::HasSubstr("takes no times"));
    rig.chart("Timing", "timing_chart");
    rig.chart("Trade-off", "trade_off_chart");

    rig.quit();
    rig.launch(false);
    EXPECT_EQ(rig.bench().devices().at(0).warp_size, 64U);
}

} // namespace
} // namespace ulpbench
