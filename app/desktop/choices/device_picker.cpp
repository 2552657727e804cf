// Ticking the devices to run on.
#include "app/desktop/choices/tool_bar.h"
#include "app/desktop/frame/main_window.h"
#include "app/desktop/results/results_pane.h"
#include "app/desktop/widgets/parts.h"
#include "app/desktop/widgets/theme.h"
#include "core/analysis/device_facts.h"

#include <QAction>
#include <QCheckBox>
#include <QLabel>
#include <QPushButton>
#include <QToolButton>

namespace ulpbench {
namespace {

class DevicePanel : public QWidget {
public:
    explicit DevicePanel(MainWindow& window) : window_(&window), bench_(&window.bench()) {
        setFixedWidth(470);
        QVBoxLayout* layout = column_layout(this, 0, 10);
        layout->addLayout(list_);
        QHBoxLayout* buttons = row_layout(nullptr);
        layout->addLayout(buttons);
        add_button(buttons, "device_details", "Details");
        add_button(buttons, "find_devices", "Look again");
        add_button(buttons, "setup_wizard", "Check the set-up…");
        add_button(buttons, "hosts", "Hosts…");
        buttons->addStretch();
        connect(&bench_->measurer(), &Measurer::discovered, this, &DevicePanel::restore_ticks);
        // Until the drivers have answered, a run goes by the ids that were ticked last.
        choose(bench_->preferences().get("devices/ids").toStringList());
        list_->addWidget(plain_label("Looking for devices…", "muted"));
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

    /// Ids change when drivers come and go, so ticks are kept by name.
    QString identity(const DeviceInfo& device) const {
        const auto& all = bench_->measurer().discovery()->devices;
        const auto kind = [](const DeviceInfo& one) {
            return qt_text(one.id.substr(0, one.id.rfind(':')) + " " + one.name);
        };
        const auto twins_before = std::count_if(
            all.data(), &device, [&](const auto& one) { return kind(one) == kind(device); });
        return kind(device) + " " + QString::number(twins_before);
    }

    void choose(const QStringList& ids) {
        RunSettings settings = bench_->settings();
        settings.devices.clear();
        for (const QString& id : ids) {
            settings.devices.push_back(id.toStdString());
        }
        bench_->set_settings(std::move(settings));
    }

    void restore_ticks() {
        const QStringList names = bench_->preferences().get("devices/names").toStringList();
        QStringList ids;
        for (const DeviceInfo& device : bench_->measurer().discovery()->devices) {
            if (device.unusable.empty() && names.contains(identity(device))) {
                ids << qt_text(device.id);
            }
        }
        choose(ids);
        fill();
    }

    void fill() {
        clear_layout(list_);
        boxes_.clear();
        const Discovery& discovery = *bench_->measurer().discovery();
        const std::vector<DeviceInfo> ticked = bench_->devices();
        for (const DeviceInfo& device : discovery.devices) {
            auto* box = named(new QCheckBox(plain_caption(device_label(device))),
                              qt_text("device_" + device.id), qt_text(device.name));
            box->setEnabled(device.unusable.empty());
            box->setChecked(std::ranges::find(ticked, device.id, &DeviceInfo::id) != ticked.end());
            connect(box, &QCheckBox::clicked, this, [this, box] { take_ticks(box); });
            boxes_.push_back(box);
            list_->addWidget(box);
            add_note(device.unusable.empty() ? device_outline(device) : device.unusable,
                     device.unusable.empty() ? "muted" : "problem")
                ->setContentsMargins(22, 0, 0, 6);
        }
        for (const DriverProblem& problem : discovery.problems) {
            add_note(describe_problem(problem),
                     problem.kind == DriverProblem::Kind::absent ? "muted" : "problem");
        }
    }

    QLabel* add_note(const std::string& text, const char* role) {
        QLabel* note = plain_paragraph(text, role);
        list_->addWidget(note);
        return note;
    }

    void take_ticks(QCheckBox* clicked) {
        if (std::ranges::none_of(boxes_, &QCheckBox::isChecked)) {
            clicked->setChecked(true);
        }
        QStringList ids;
        QStringList names;
        for (std::size_t at = 0; at < boxes_.size(); ++at) {
            if (boxes_[at]->isChecked()) {
                const DeviceInfo& device = bench_->measurer().discovery()->devices[at];
                ids << qt_text(device.id);
                names << identity(device);
            }
        }
        bench_->preferences().set("devices/ids", ids);
        bench_->preferences().set("devices/names", names);
        choose(ids);
    }

    MainWindow* window_;
    Workbench* bench_;
    QVBoxLayout* list_ = column_layout(nullptr, 0, 2);
    std::vector<QCheckBox*> boxes_; ///< One for each device of the discovery.
};

void warn_of_failed_driver(MainWindow& window) {
    for (const DriverProblem& problem : window.bench().measurer().discovery()->problems) {
        if (problem.kind != DriverProblem::Kind::absent) {
            Notice notice{Tone::warning, "A driver failed: " + describe_problem(problem)};
            if (QAction* wizard = window.action("setup_wizard")) {
                notice.button = "Check the set-up";
                notice.pressed = [wizard] { wizard->trigger(); };
            }
            emit window.bench().noticed(notice);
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
