#include "app/desktop/base/qt_text.h"
#include "app/desktop/root/main_window.h"
#include "core/base/text.h"

#include <QAction>
#include <QApplication>
#include <QCommandLineParser>

#include <clocale>
#include <iostream>

int main(int argc, char** argv) {
    using namespace ulpbench;
    survive_file_size_limit();
    QCoreApplication::setApplicationName("ulpbench");
    QCoreApplication::setApplicationVersion(qt_text(version()));
    const bool has_display =
        std::ranges::any_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                            [](const char* name) { return !qEnvironmentVariableIsEmpty(name); });
    // Without a display a QApplication aborts, and --help should still work.
    const std::unique_ptr<QCoreApplication> application =
        has_display ? std::make_unique<QApplication>(argc, argv)
                    : std::make_unique<QCoreApplication>(argc, argv);
    // Qt takes on the user's locale, in which the C library may want a decimal comma.
    std::setlocale(LC_NUMERIC, "C");

    QCommandLineParser parser;
    parser.setApplicationDescription(
        "How fast is a compute kernel, and how many of its digits are right?");
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addOption({"db", "The store of runs.", "FILE", qt_text(default_store_path().string())});
    parser.addPositionalArgument("EXPERIMENT", "A .toml file, a folder, an example or a source.",
                                 "[EXPERIMENT]");
    parser.process(*application);
    if (!has_display) {
        std::cerr << "ulpbench: there is no display; ulpbench-cli does the same without one\n";
        return 2;
    }

    QGuiApplication::setDesktopFileName("ulpbench");
    MainWindow window(parser.value("db").toStdString(),
                      parser.positionalArguments().value(0).toStdString());
    window.show();
    if (window.is_first_launch()) {
        window.action("setup_wizard")->trigger();
    }
    return QApplication::exec();
}
