#include "app/desktop/features/history/runs_list.h"

#include "app/desktop/features/history/run_filter_bar.h"
#include "app/desktop/features/history/runs_model.h"
#include "app/desktop/widgets/parts.h"

#include <QAction>
#include <QLabel>
#include <QListView>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QTimer>
#include <QToolButton>

namespace ulpbench {

RunsList::RunsList(Workbench& bench)
    : bench_(&bench), filters_(new RunFilterBar([this] { reload(); })), model_(new RunsModel(this)),
      view_(named(new QListView, "runs", "Saved runs")), empty_(plain_paragraph({}, "muted")),
      buttons_(row_layout(nullptr, 3, 1)) {
    view_->setModel(model_);
    view_->setItemDelegate(make_run_delegate(this));
    view_->setProperty("role", "side");
    view_->setUniformItemSizes(true);
    view_->setSelectionMode(QListView::ExtendedSelection);
    view_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    view_->setContextMenuPolicy(Qt::ActionsContextMenu);
    empty_->setMargin(8);
    buttons_->addStretch();
    QVBoxLayout* layout = column_layout(this);
    layout->addWidget(filters_);
    layout->addWidget(empty_);
    layout->addWidget(view_, 1);
    layout->addLayout(buttons_);

    connect(view_->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            &RunsList::take_selection);
    connect(&bench.shown(), &ShownRun::changed, this, &RunsList::follow_shown_run);
    connect(&bench, &Workbench::store_changed, this, &RunsList::reload);
    connect(&bench.experiment(), &OpenExperiment::opened, this, &RunsList::reload);
    // The command line and Python add runs too.
    auto* watch = new QTimer(this);
    connect(watch, &QTimer::timeout, this, &RunsList::reload_if_changed);
    watch->start(std::chrono::seconds(1));
    reload();
}

std::vector<RunSummary> RunsList::selected() const {
    std::vector<RunSummary> runs;
    for (const QModelIndex& row : view_->selectionModel()->selectedIndexes()) {
        runs.push_back(model_->runs().at(row.row()));
    }
    std::ranges::sort(runs, {},
                      [](const RunSummary& run) { return std::pair(run.started, run.id); });
    return runs;
}

void RunsList::add_run_action(QAction* action) {
    view_->addAction(action);
    if (!action->icon().isNull()) {
        auto* button = new QToolButton;
        button->setDefaultAction(action);
        button->setAccessibleName(action->iconText());
        buttons_->insertWidget(buttons_->count() - 1, button);
    }
}

void RunsList::reload() {
    const RunFilter filter = filters_->filter(bench_->experiment().name());
    bench_->with_store(
        this, [filter](Store& store) { return store.list(filter); },
        [this, deleted = filter.deleted](std::vector<RunSummary> runs) {
            shows_deleted_ = deleted;
            fill(std::move(runs));
        },
        [this](const Error& failure) {
            fill({});
            empty_->setText(qt_text(failure.describe()));
        });
}

void RunsList::reload_if_changed() {
    if (!isVisible() || !bench_->is_idle()) {
        return;
    }
    bench_->with_store(
        this, [](Store& store) { return store.revision(); },
        [this](std::int64_t revision) {
            if (std::exchange(revision_, revision) != revision) {
                reload();
            }
        },
        [](const Error& /*shown_by_reload*/) {});
}

void RunsList::fill(std::vector<RunSummary> runs) {
    empty_->setText(filters_->narrows() ? "No run matches." : "Every run is saved here.");
    empty_->setVisible(runs.empty());
    const int scrolled_to = view_->verticalScrollBar()->value();
    model_->set_runs(std::move(runs));
    select(chosen_);
    view_->doItemsLayout();
    view_->verticalScrollBar()->setValue(scrolled_to);
}

void RunsList::select(const std::vector<RunId>& runs) {
    const QScopedValueRollback selecting(is_selecting_, true);
    QItemSelectionModel* selection = view_->selectionModel();
    selection->clearSelection();
    for (int row = 0; row < model_->rowCount({}); ++row) {
        if (contains(runs, model_->runs()[row].id)) {
            selection->setCurrentIndex(model_->index(row), QItemSelectionModel::Select);
        }
    }
    if (selection_changed) {
        selection_changed();
    }
}

void RunsList::follow_shown_run() {
    const auto run = bench_->shown().now().run;
    const RunId id = run ? run->id : 0;
    if (std::exchange(followed_, id) != id && !contains(chosen_, id)) {
        chosen_ = {id};
        select(chosen_);
    }
}

void RunsList::take_selection() {
    if (is_selecting_) {
        return;
    }
    chosen_.clear();
    std::ranges::transform(selected(), std::back_inserter(chosen_), &RunSummary::id);
    if (chosen_.size() == 1 && !shows_deleted_) {
        bench_->show_stored_run(chosen_[0]);
    }
    selection_changed();
}

} // namespace ulpbench
