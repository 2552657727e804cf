// The side bar's list of saved runs.
#include "app/desktop/frame/features.h"
#include "app/desktop/frame/main_window.h"
#include "app/desktop/widgets/parts.h"
#include "app/desktop/widgets/theme.h"
#include "core/analysis/compare_views.h"
#include "core/base/dates.h"

#include <QListWidget>

#include <fmt/format.h>

namespace ulpbench {
namespace {

class RunsList : public QListWidget {
public:
    explicit RunsList(Workbench& bench) : bench_(&bench) {
        named(this, "runs", "Saved runs");
        setProperty("role", "side");
        setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        const auto open = [&bench](QListWidgetItem* item) {
            bench.show_stored_run(item->data(Qt::UserRole).toLongLong());
        };
        connect(this, &QListWidget::itemClicked, this, open);
        connect(this, &QListWidget::itemActivated, this, open);
        connect(&bench, &Workbench::store_changed, this, &RunsList::reload);
        reload();
    }

private:
    void reload() {
        bench_->with_store(
            this, [](Store& store) { return store.list({.limit = 200}); },
            [this](const std::vector<RunSummary>& runs) { fill(runs); });
    }

    void fill(const std::vector<RunSummary>& runs) {
        clear();
        for (const RunSummary& run : runs) {
            const Cell outcome = outcome_cell(run);
            auto* item = new QListWidgetItem(
                tone_icon(outcome.tone), qt_text(fmt::format("{}  {}", run.id, run.title)), this);
            item->setData(Qt::UserRole, static_cast<qlonglong>(run.id));
            item->setToolTip(plain_tip(format_date(run.started) + "\n" + outcome.text));
        }
    }

    Workbench* bench_;
};

} // namespace

void install_history(MainWindow& window) {
    window.add_side_section("Saved runs", new RunsList(window.bench()));
}

} // namespace ulpbench
