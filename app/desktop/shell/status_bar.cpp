#include "app/desktop/shell/status_bar.h"

#include "app/desktop/state/workbench.h"
#include "app/desktop/widgets/parts.h"
#include "core/base/dates.h"
#include "core/base/text.h"

#include <QLabel>
#include <QProgressBar>
#include <QStatusBar>

#include <fmt/format.h>

namespace ulpbench {
namespace {

std::string resting_status(Workbench& bench) {
    const auto run = bench.shown().now().run;
    if (!run) {
        return bench.session_thread().discovery() ? "Ready" : "Looking for devices…";
    }
    return fmt::format("{}{} · {} · {}{} · {}", run->id == 0 ? "Unsaved run" : "Run ",
                       run->id == 0 ? "" : std::to_string(run->id), run->title,
                       format_count(run->points.size(), "point"),
                       run->complete ? "" : fmt::format(" of {}, stopped", run->planned),
                       format_date(run->started));
}

std::string progress_count(const TaskProgress& now) {
    std::string count = now.total == 0 ? "" : fmt::format("{} of {}", now.done, now.total);
    if (!now.seconds_left || *now.seconds_left < 1) {
        return count;
    }
    const bool is_long = *now.seconds_left > 120;
    return fmt::format("{}, {:.0f} {} left", count, *now.seconds_left / (is_long ? 60 : 1),
                       is_long ? "min" : "s");
}

} // namespace

QStatusBar* make_status_bar(Workbench& bench) {
    auto* bar = new QStatusBar;
    QLabel* text = named(plain_line({}, "muted"), "status", "Status");
    QLabel* count = plain_label({}, "muted");
    auto* progress = named(new QProgressBar, "progress", "Progress");
    progress->setTextVisible(false);
    progress->setFixedWidth(180);
    bar->setSizeGripEnabled(false);
    bar->setContentsMargins(6, 0, 8, 0);
    bar->addWidget(text, 1);
    bar->addPermanentWidget(count);
    bar->addPermanentWidget(progress);

    const auto rest = [=, &bench] {
        const bool is_busy = bench.session_thread().is_busy();
        progress->setVisible(is_busy);
        count->setVisible(is_busy);
        if (!is_busy) {
            text->setText(qt_text(resting_status(bench)));
        }
    };
    QObject::connect(&bench.session_thread(), &SessionThread::busy_changed, bar, rest);
    QObject::connect(&bench.session_thread(), &SessionThread::discovered, bar, rest);
    QObject::connect(&bench.shown(), &ShownRun::changed, bar, rest);
    QObject::connect(&bench.session_thread(), &SessionThread::progressed, bar,
                     [=](const TaskProgress& now) {
                         text->setText(qt_text(now.text));
                         count->setText(qt_text(progress_count(now)));
                         // A bar with no range is animated, which would take time from a CPU
                         // kernel.
                         progress->setRange(0, std::max(static_cast<int>(now.total), 1));
                         progress->setValue(static_cast<int>(now.done));
                     });
    rest();
    return bar;
}

} // namespace ulpbench
