#include "app/desktop/choices/tool_bar.h"

#include "app/desktop/frame/main_window.h"
#include "app/desktop/widgets/parts.h"
#include "core/base/hash.h"

#include <QAction>
#include <QPushButton>
#include <QToolButton>

namespace ulpbench {
namespace {

QString choices_key(Workbench& bench) {
    return qt_text("choices/" + hash_of(bench.experiment().file().string()));
}

void remember_choices(Workbench& bench) {
    const RunSettings& settings = bench.settings();
    QStringList precisions;
    QStringList kernels;
    QVariantMap params;
    for (const Precision precision : settings.precisions) {
        precisions << qt_text(name_of(precision));
    }
    for (const std::string& kernel : settings.kernels) {
        kernels << qt_text(kernel);
    }
    for (const auto& [name, values] : settings.params) {
        params[qt_text(name)] = QVariantList(values.begin(), values.end());
    }
    bench.preferences().set(choices_key(bench), QVariantMap{{"precisions", precisions},
                                                            {"kernels", kernels},
                                                            {"params", params},
                                                            {"cold", settings.cold},
                                                            {"timeout_s", settings.timeout_s}});
}

void recall_choices(Workbench& bench) {
    const QVariantMap kept = bench.preferences().get(choices_key(bench)).toMap();
    RunSettings settings{.devices = bench.settings().devices, .cold = kept["cold"].toBool()};
    settings.timeout_s = kept.value("timeout_s", settings.timeout_s).toDouble();
    for (const QString& name : kept["precisions"].toStringList()) {
        if (const auto precision = from_name<Precision>(name.toStdString())) {
            settings.precisions.push_back(*precision);
        }
    }
    for (const QString& kernel : kept["kernels"].toStringList()) {
        settings.kernels.push_back(kernel.toStdString());
    }
    const QVariantMap params = kept["params"].toMap();
    for (auto param = params.begin(); param != params.end(); ++param) {
        auto& values = settings.params.emplace_back(param.key().toStdString(), 0).second;
        for (const QVariant& value : param->toList()) {
            values.push_back(value.toDouble());
        }
    }
    bench.set_settings(std::move(settings));
}

/// Drops the choices of kernels and parameters that an edit has removed.
void prune_choices(Workbench& bench) {
    if (const auto& experiment = bench.experiment().experiment()) {
        RunSettings settings = bench.settings();
        std::erase_if(settings.kernels, [&](const std::string& kernel) {
            return experiment->find_kernel(kernel) == nullptr;
        });
        std::erase_if(settings.params, [&](const auto& param) {
            return find_named(experiment->params, param.first) == nullptr;
        });
        bench.set_settings(std::move(settings));
    }
}

QPushButton* button_for(QAction* action) {
    auto* button = new QPushButton(action->iconText());
    button->setObjectName(action->objectName() + "_button");
    button->setFocusPolicy(Qt::TabFocus);
    button->setToolTip(action->iconText() + " (" + action->shortcut().toString() + ")");
    button->setEnabled(action->isEnabled());
    button->setMinimumWidth(72);
    button->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
    QObject::connect(action, &QAction::enabledChanged, button, &QWidget::setEnabled);
    QObject::connect(button, &QPushButton::clicked, action, &QAction::trigger);
    return button;
}

QWidget* make_baseline_chip(Workbench& bench) {
    QToolButton* name = icon_button("pin", "Show the baseline", [&bench] {
        bench.show_stored_run(bench.shown().baseline()->id);
    });
    name->setObjectName("baseline");
    name->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    auto* chip = new QWidget;
    QHBoxLayout* layout = row_layout(chip, 0, 0);
    layout->addWidget(name);
    layout->addWidget(icon_button("close", "Unpin the baseline", [&bench] {
        bench.with_store(
            &bench,
            [run = bench.shown().baseline()->id](Store& store) { store.set_pinned(run, false); },
            [&bench] { bench.announce_store_change(); });
    }));
    chip->hide();
    QObject::connect(&bench.shown(), &ShownRun::changed, chip, [&bench, chip, name] {
        const auto& baseline = bench.shown().baseline();
        name->setText(baseline ? QString("Baseline: run %1").arg(baseline->id) : "");
        chip->setVisible(baseline != nullptr);
    });
    return chip;
}

} // namespace

QWidget* make_tool_bar(MainWindow& window) {
    Workbench& bench = window.bench();
    auto* bar = new QWidget;
    bar->setProperty("role", "bar");
    QHBoxLayout* layout = row_layout(bar, 0, 8);
    layout->setContentsMargins(8, 4, 8, 8);
    QPushButton* run = button_for(window.action("run"));
    run->setProperty("role", "primary");
    layout->addWidget(run);
    layout->addWidget(button_for(window.action("stop")));
    layout->addSpacing(8);
    layout->addWidget(make_device_picker(window));
    layout->addWidget(make_precision_picker(bench));
    layout->addWidget(make_kernel_picker(bench));
    layout->addWidget(make_size_picker(bench));
    layout->addStretch();
    layout->addWidget(make_baseline_chip(bench));
    // A popup is a window of its own, in which Ctrl+R should work too.
    for (QWidget* popup : bar->findChildren<QWidget*>()) {
        if (popup->property("role") == "popup") {
            popup->addAction(window.action("run"));
            QObject::connect(window.action("run"), &QAction::triggered, popup, &QWidget::hide);
        }
    }

    OpenExperiment* open = &bench.experiment();
    QObject::connect(open, &OpenExperiment::opened, bar, [&bench] { recall_choices(bench); });
    QObject::connect(open, &OpenExperiment::loaded, bar, [&bench] { prune_choices(bench); });
    QObject::connect(&bench, &Workbench::settings_changed, bar, [&bench] {
        if (!bench.experiment().file().empty()) {
            remember_choices(bench);
        }
    });
    return bar;
}

} // namespace ulpbench
