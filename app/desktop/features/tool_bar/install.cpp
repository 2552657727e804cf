#include "app/desktop/features/tool_bar/install.h"

#include "app/desktop/features/tool_bar/kept_choices.h"
#include "app/desktop/features/tool_bar/pickers.h"
#include "app/desktop/shell/shell.h"
#include "app/desktop/widgets/parts.h"

#include <QAction>
#include <QPushButton>
#include <QToolButton>

namespace ulpbench {
namespace {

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

void install_tool_bar(Shell& shell, const std::vector<DeviceButton>& device_buttons) {
    Workbench& bench = shell.bench();
    QAction* run = shell.add_action(MenuGroup::run, {"run", "&Run", {"Ctrl+R"}, "run"}, [&] {
        finish_typing();
        bench.run();
    });
    QAction* stop = shell.add_action(MenuGroup::run, {"stop", "&Stop", {"Esc"}, "stop"},
                                     [&] { bench.session_thread().stop(); });
    stop->setEnabled(false);
    QObject::connect(&bench.session_thread(), &SessionThread::busy_changed, &shell, [=](bool busy) {
        run->setEnabled(!busy);
        stop->setEnabled(busy);
    });

    auto* bar = new QWidget;
    bar->setProperty("role", "bar");
    QHBoxLayout* layout = row_layout(bar, 0, 8);
    layout->setContentsMargins(8, 4, 8, 8);
    QPushButton* run_button = button_for(run);
    run_button->setProperty("role", "primary");
    layout->addWidget(run_button);
    layout->addWidget(button_for(stop));
    layout->addSpacing(8);
    layout->addWidget(make_device_picker(shell, device_buttons));
    layout->addWidget(make_precision_picker(bench));
    layout->addWidget(make_kernel_picker(bench));
    layout->addWidget(make_size_picker(bench));
    layout->addStretch();
    layout->addWidget(make_baseline_chip(bench));
    // A popup is a window of its own, in which Ctrl+R should work too.
    for (QWidget* popup : bar->findChildren<QWidget*>()) {
        if (popup->property("role") == "popup") {
            popup->addAction(run);
            QObject::connect(run, &QAction::triggered, popup, &QWidget::hide);
        }
    }
    keep_choices(bench);
    shell.add_top_bar(bar);
}

} // namespace ulpbench
