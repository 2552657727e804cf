// Runs side by side: what differs, the verdicts, their charts, and the A/B test.
#include "app/desktop/charts/chart_view.h"
#include "app/desktop/features/history/history.h"
#include "app/desktop/shell/connected_widgets.h"
#include "app/desktop/shell/results_pane.h"
#include "app/desktop/shell/shell.h"
#include "app/desktop/widgets/file_dialogs.h"
#include "app/desktop/widgets/parts.h"
#include "app/desktop/widgets/sentence_list.h"
#include "app/desktop/widgets/table_view.h"
#include "app/desktop/widgets/theme.h"
#include "core/analysis/compare/views.h"
#include "core/report/export.h"
#include "core/report/html.h"
#include "core/runner/sweep/repeat.h"
#include "core/store/run_names.h"

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QPushButton>
#include <QSplitter>
#include <QStackedWidget>
#include <QTabBar>
#include <QTextBrowser>
#include <QToolButton>

namespace ulpbench {
namespace {

/// The comparisons point into the runs, so the two stay together and in place.
struct ComparedRuns {
    std::vector<Run> runs;
    std::vector<RunComparison> comparisons;
};
using SharedComparison = std::shared_ptr<ComparedRuns>;

SharedComparison load_compared(Store& store, const std::vector<RunId>& ids,
                               const CompareOptions& options, bool with_data) {
    auto compared = std::make_shared<ComparedRuns>();
    for (const RunId id : ids) {
        compared->runs.push_back(with_data ? store.load_with_data(id) : store.load(id));
    }
    compared->comparisons = compare_with_first(compared->runs, options);
    return compared;
}

struct ComparisonViews {
    std::vector<Sentence> sentences;
    Table table;
    Plot ratio;
    Plot time;
    Plot digits;
    std::string changes;
};

ComparisonViews views_of(const std::vector<RunComparison>& comparisons) {
    ComparisonViews views{{},
                          comparison_table(comparisons),
                          ratio_plot(comparisons),
                          overlay_plot(comparisons, Metric::time),
                          overlay_plot(comparisons, Metric::digits)};
    for (const RunComparison& comparison : comparisons) {
        views.sentences.push_back(summarize(comparison));
        views.changes += "<h4>" + run_name(*comparison.old_run) + " → " +
                         run_name(*comparison.new_run) + "</h4>" + changes_html(comparison);
    }
    if (comparisons.size() == 1) {
        views.sentences.insert(views.sentences.begin(), summarize_changes(comparisons[0]));
    }
    return views;
}

class ComparisonPage : public QWidget {
public:
    ComparisonPage(Workbench& bench, std::vector<RunId> runs)
        : bench_(&bench), runs_(std::move(runs)) {
        make_page(this);
        QVBoxLayout* layout = column_layout(this, 0, 6);
        layout->addLayout(make_controls());
        layout->addLayout(control_row({sentences_}));
        static_cast<QBoxLayout*>(layout->itemAt(1))->setStretch(0, 1);
        QTabBar* tabs = make_tab_bar("comparison_tabs", "Views of the comparison");
        auto* pages = new QStackedWidget;
        const auto add = [&](const QString& title, QWidget* page) {
            tabs->addTab(title);
            pages->addWidget(page);
        };
        add("Verdicts",
            make_splitter(Qt::Vertical, "comparison_parts", {{ratio_, 55}, {table_, 45}}));
        add("Time", time_);
        add("Digits", digits_);
        add("What differs", changes_);
        connect(tabs, &QTabBar::currentChanged, pages, &QStackedWidget::setCurrentIndex);
        layout->addWidget(tabs);
        layout->addWidget(pages, 1);
        changes_->setFrameShape(QFrame::NoFrame);
        compare();
    }

protected:
    void changeEvent(QEvent* event) override {
        if (event->type() == QEvent::StyleChange) {
            show_changes();
        }
    }

private:
    QLayout* make_controls() {
        across_->addItems({"Same points", "Across devices", "Across precisions", "Across kernels"});
        threshold_->setPrefix("Beyond ");
        threshold_->setSuffix("%");
        threshold_->setDecimals(1);
        threshold_->setRange(0, 1000);
        threshold_->setValue(100 * CompareOptions().threshold);
        threshold_->setKeyboardTracking(false);
        threshold_->setToolTip(threshold_->accessibleName());
        connect(threshold_, &QDoubleSpinBox::valueChanged, this, [this] { compare(); });
        auto* alternate = named(new QPushButton("A/B test"), "comparison_ab", "A/B test");
        alternate->setToolTip("Time both sides again, in alternation, to settle small differences");
        alternate->setEnabled(!bench_->session_thread().is_busy());
        connect(&bench_->session_thread(), &SessionThread::busy_changed, alternate,
                &QWidget::setDisabled);
        connect(alternate, &QPushButton::clicked, this, [this] { time_in_alternation(); });
        return control_row(
            {across_, threshold_, alternate,
             icon_button("export", "Export the comparison", [this] { ask_to_export(); })});
    }

    CompareOptions options() const {
        return {static_cast<Across>(across_->currentIndex()), threshold_->value() / 100};
    }

    void compare() {
        bench_->with_store(
            this,
            [runs = runs_, options = options()](Store& store) {
                return load_compared(store, runs, options, false);
            },
            [this](const SharedComparison& compared) { present(compared); });
    }

    void time_in_alternation() {
        const auto task = [this, file = bench_->store_path(), runs = runs_,
                           options = options()](const TaskContext& context) {
            Store store(file);
            const SharedComparison compared = load_compared(store, runs, options, true);
            const auto progress = [&](const Progress& now) {
                context.progress({"Alternating " + describe(now.key), now.done, now.total});
            };
            settle_by_alternation(compared->comparisons, context.session, progress, context.stop);
            return [this, compared] {
                const QSignalBlocker quiet(threshold_);
                across_->setCurrentIndex(static_cast<int>(compared->comparisons[0].options.across));
                threshold_->setValue(100 * compared->comparisons[0].options.threshold);
                present(compared);
            };
        };
        bench_->session_thread().start("A/B test", this, task);
    }

    void present(const SharedComparison& compared) {
        compared_ = compared;
        bench_->background().submit(
            this, [compared] { return views_of(compared->comparisons); },
            [this](ComparisonViews views) {
                sentences_->set_sentences(std::move(views.sentences));
                table_->set_table(std::move(views.table));
                ratio_->set_plot(std::move(views.ratio));
                time_->set_plot(std::move(views.time));
                digits_->set_plot(std::move(views.digits));
                changes_markup_ = qt_text(views.changes);
                show_changes();
            });
    }

    void show_changes() {
        changes_->document()->setDefaultStyleSheet(
            QString(".good { color: %1 } .problem { color: %2 } .lesson { color: %3 }")
                .arg(theme().good.name(), theme().problem.name(), theme().lesson.name()));
        changes_->setHtml(changes_markup_);
    }

    void ask_to_export() {
        ask_where_to_save(
            this, "Export the comparison", "comparison.html",
            {"Report with charts (*.html)", "Spreadsheet (*.csv)", "JSON (*.json)"},
            [this](const QString& name) {
                const Path file = name.toStdString();
                if (compared_) {
                    bench_->background().submit(
                        this,
                        [file, compared = compared_] {
                            export_comparisons(file, compared->comparisons);
                        },
                        [this, file] {
                            emit bench_->noticed({Tone::good, "Saved " + file.string()});
                        });
                }
            });
    }

    Workbench* bench_;
    std::vector<RunId> runs_;
    SharedComparison compared_;
    QString changes_markup_;
    QComboBox* across_ = choice_box("comparison_across", "Which points are held against each other",
                                    [this] { compare(); });
    QDoubleSpinBox* threshold_ =
        named(new QDoubleSpinBox, "comparison_threshold", "The least change in time that counts");
    SentenceList* sentences_ = new SentenceList("comparison_sentences");
    TableView* table_ = named(new TableView, "comparison_table", "Verdicts");
    ChartView* ratio_ = make_chart(*bench_, "comparison_ratio");
    ChartView* time_ = make_chart(*bench_, "comparison_time");
    ChartView* digits_ = make_chart(*bench_, "comparison_digits");
    QTextBrowser* changes_ = named(new QTextBrowser, "comparison_changes", "What differs");
};

} // namespace

void open_comparison(Shell& shell, const std::vector<RunId>& runs) {
    shell.bench().with_store(
        &shell, [runs](Store& store) { return runs_to_compare(store, runs); },
        [&shell](const std::vector<RunId>& compared) {
            shell.results().open_page("Compare", new ComparisonPage(shell.bench(), compared));
        });
}

} // namespace ulpbench
