// Ticking the devices to run on.
#include "app/desktop/choices/device_ticks.h"
#include "app/desktop/choices/tool_bar.h"
#include "app/desktop/frame/main_window.h"
#include "app/desktop/results/results_pane.h"
#include "app/desktop/widgets/parts.h"
#include "app/desktop/widgets/theme.h"

#include <QAction>
#include <QPushButton>
#include <QToolButton>

namespace ulpbench {
namespace {

class DevicePanel : public QWidget {
public:
    explicit DevicePanel(MainWindow& window) : window_(&window) {
        setFixedWidth(470);
        QVBoxLayout* layout = column_layout(this, 0, 10);
        layout->addWidget(new DeviceTicks(window.bench(), "device_"));
        QHBoxLayout* buttons = row_layout(nullptr);
        layout->addLayout(buttons);
        add_button(buttons, "device_details", "Details");
        add_button(buttons, "find_devices", "Look again");
        add_button(buttons, "setup_wizard", "Check the set-up…");
        add_button(buttons, "hosts", "Hosts…");
        buttons->addStretch();
    }

private:
    void add_button(QHBoxLayout* row, const QString& name, const QString& text) {
        if (QAction* action = window_->action(name)) {
            auto* button = new QPushButton(text);
            connect(button, &QPushButton::clicked, this, [this, action] {
                window()->hide();
                action->trigger();
            });
            row->addWidget(button);
        }
    }

    MainWindow* window_;
};

void warn_of_failed_driver(MainWindow& window) {
    for (const DriverProblem& problem : window.bench().measurer().discovery()->problems) {
        if (problem.kind != DriverProblem::Kind::absent) {
            emit window.bench().noticed(window.bench().setup_notice(
                Tone::warning,
                (problem.kind == DriverProblem::Kind::unreachable ? "" : "A driver failed: ") +
                    describe_problem(problem)));
            return;
        }
    }
}

} // namespace

QWidget* make_device_picker(MainWindow& window) {
    Workbench& bench = window.bench();
    window.add_separator(Menu::run);
    window.add_action(Menu::run, {"device_details", "De&vice details", {}, "device"},
                      [&] { window.results().open_page("Devices", make_device_details(bench)); });
    window.add_action(Menu::run, {"find_devices", "Look &for devices again", {}, "refresh"},
                      [&] { bench.measurer().discover(true); });
    QToolButton* button = popup_button("devices", "device", new DevicePanel(window));
    button->setAccessibleName("Devices");
    button->setToolTip("The devices to run on");
    const auto describe = [&bench, button] {
        std::vector<std::string> names;
        for (const DeviceInfo& device : bench.devices()) {
            names.push_back(device_label(device));
        }
        const char* none = bench.measurer().discovery() ? "No device" : "Looking for devices…";
        set_picker_text(button, names.empty() ? none : short_list(names, "device"));
    };
    QObject::connect(&bench, &Workbench::settings_changed, button, describe);
    QObject::connect(&bench.measurer(), &Measurer::discovered, button,
                     [&window] { warn_of_failed_driver(window); });
    describe();
    return button;
}

} // namespace ulpbench
