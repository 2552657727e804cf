// Choosing precisions and kernels.
#include "app/desktop/features/tool_bar/pickers.h"
#include "app/desktop/state/workbench.h"
#include "app/desktop/widgets/parts.h"

#include <QCheckBox>
#include <QPushButton>
#include <QToolButton>

#include <fmt/format.h>

namespace ulpbench {
namespace {

std::vector<Precision> wanted_precisions(Workbench& bench) {
    const auto& experiment = bench.experiment().experiment();
    return bench.settings().precisions.empty() && experiment ? experiment->precisions
                                                             : bench.settings().precisions;
}

void show_precision(Workbench& bench, QToolButton* button, Precision precision) {
    std::vector<std::string> lacking;
    const std::vector<DeviceInfo> devices = bench.devices();
    for (const DeviceInfo& device : devices) {
        if (!contains(device.precisions, precision)) {
            lacking.push_back(device_label(device));
        }
    }
    button->setEnabled(devices.empty() || lacking.size() < devices.size());
    button->setChecked(button->isEnabled() && contains(wanted_precisions(bench), precision));
    button->setToolTip(plain_tip(
        lacking.empty()
            ? fmt::format("Run in {}", name_of(precision))
            : fmt::format("There is no {} on {}", name_of(precision), fmt::join(lacking, " or "))));
}

/// Switches one item on or off, but never the last one off. All of `usual` is written as none.
template <class Item>
std::vector<Item> toggled(std::vector<Item> chosen, const Item& item,
                          const std::vector<Item>& usual) {
    if (!contains(chosen, item)) {
        chosen.push_back(item);
    } else if (chosen.size() > 1) {
        std::erase(chosen, item);
    }
    return std::ranges::is_permutation(chosen, usual) ? std::vector<Item>() : chosen;
}

class KernelPanel : public QWidget {
public:
    explicit KernelPanel(Workbench& bench) : bench_(&bench) {
        column_layout(this, 0, 2);
        connect(&bench, &Workbench::settings_changed, this, &KernelPanel::fill);
    }

    std::string caption() const {
        const auto& chosen = bench_->settings().kernels;
        return chosen.empty() ? "All kernels" : short_list(chosen, "kernel");
    }

private:
    void choose(std::vector<std::string> kernels) {
        RunSettings settings = bench_->settings();
        settings.kernels = std::move(kernels);
        bench_->set_settings(std::move(settings));
    }

    void add_row(const std::string& name) {
        auto* box =
            named(new QCheckBox(plain_caption(name)), qt_text("kernel_" + name), qt_text(name));
        connect(box, &QCheckBox::clicked, this, [this, name] {
            const auto& chosen = bench_->settings().kernels;
            choose(toggled(chosen.empty() ? names_ : chosen, name, names_));
        });
        auto* only = named(new QToolButton, qt_text("only_" + name), qt_text("Only " + name));
        only->setText("only");
        only->setProperty("role", "link");
        connect(only, &QToolButton::clicked, this, [this, name] { choose({name}); });
        QHBoxLayout* row = row_layout(nullptr, 0, 24);
        row->addWidget(box, 1);
        row->addWidget(only);
        static_cast<QVBoxLayout*>(layout())->addLayout(row);
        boxes_.push_back(box);
    }

    void rebuild() {
        clear_layout(layout());
        boxes_.clear();
        for (const std::string& name : names_) {
            add_row(name);
        }
        auto* all = new QPushButton("All kernels");
        connect(all, &QPushButton::clicked, this, [this] { choose({}); });
        static_cast<QVBoxLayout*>(layout())->addSpacing(6);
        layout()->addWidget(all);
    }

    void fill() {
        const auto& experiment = bench_->experiment().experiment();
        std::vector<std::string> names;
        for (std::size_t at = 0; experiment && at < experiment->kernels.size(); ++at) {
            names.push_back(experiment->kernels[at].name);
        }
        if (std::exchange(names_, names) != names) {
            rebuild();
        }
        const std::vector<DeviceInfo> devices = bench_->devices();
        const auto& chosen = bench_->settings().kernels;
        for (std::size_t at = 0; at < names_.size(); ++at) {
            const Kernel& kernel = experiment->kernels[at];
            const bool has_device = std::ranges::any_of(devices, [&](const DeviceInfo& device) {
                return kernel.runs_on(device.driver.backend);
            });
            boxes_[at]->setChecked(chosen.empty() || contains(chosen, kernel.name));
            boxes_[at]->setText(
                plain_caption(has_device || kernel.is_library()
                                  ? kernel.name
                                  : fmt::format("{}  (needs {})", kernel.name,
                                                backend_label(usual_backend(*kernel.language)))));
        }
    }

    Workbench* bench_;
    std::vector<std::string> names_;
    std::vector<QCheckBox*> boxes_;
};

} // namespace

QWidget* make_precision_picker(Workbench& bench) {
    auto* picker = new QWidget;
    QHBoxLayout* layout = row_layout(picker, 0, 2);
    for (const Precision precision : all_precisions) {
        const QString name = qt_text(name_of(precision));
        auto* button = named(new QToolButton, "precision_" + name, "Run in " + name);
        button->setText(name);
        button->setCheckable(true);
        button->setProperty("role", "toggle");
        button->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
        layout->addWidget(button);
        QObject::connect(button, &QToolButton::clicked, &bench, [&bench, precision] {
            const auto& experiment = bench.experiment().experiment();
            RunSettings settings = bench.settings();
            settings.precisions =
                toggled(wanted_precisions(bench), precision,
                        experiment ? experiment->precisions : std::vector<Precision>());
            bench.set_settings(std::move(settings));
        });
        QObject::connect(&bench, &Workbench::settings_changed, button,
                         [&bench, button, precision] { show_precision(bench, button, precision); });
    }
    return picker;
}

QWidget* make_kernel_picker(Workbench& bench) {
    auto* panel = new KernelPanel(bench);
    QToolButton* button = popup_button("kernels", "code", panel);
    button->setAccessibleName("Kernels");
    button->setToolTip("The kernels to run");
    const auto describe = [button, panel] { set_picker_text(button, panel->caption()); };
    QObject::connect(&bench, &Workbench::settings_changed, button, describe);
    describe();
    return button;
}

} // namespace ulpbench
