// Runs side by side: what differs, the verdicts, their charts, and the A/B test.
#include "app/desktop/charts/chart_view.h"
#include "app/desktop/features/history/history.h"
#include "app/desktop/shell/connected_widgets.h"
#include "app/desktop/shell/result_view.h"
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
#include <QEvent>
#include <QLabel>
#include <QPushButton>
#include <QSplitter>
#include <QStackedWidget>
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

struct ComparisonContent {
    Sentence biggest;
    bool has_other_digits = false;
    std::vector<Sentence> sentences;
    Table table;
    Plot ratio;
    Plot time;
    Plot digits;
    std::string changes;
};

ComparisonContent content_of(const std::vector<RunComparison>& comparisons) {
    const Sentence nothing =
        comparisons.back().new_run->complete
            ? Sentence{Tone::warning, "No points pair up."}
            : Sentence{Tone::neutral,
                       "The newer run has not finished, and has no point to compare yet."};
    ComparisonContent views{describe_biggest_change(comparisons.back()).value_or(nothing),
                            std::ranges::any_of(comparisons.back().points,
                                                [](const ComparedPoint& point) {
                                                    return point.accuracy != Accuracy::same;
                                                }),
                            {},
                            brief_comparison_table(comparisons),
                            ratio_plot(comparisons),
                            overlay_plot(comparisons, Metric::time),
                            overlay_plot(comparisons, Metric::digits)};
    for (const RunComparison& comparison : comparisons) {
        views.sentences.push_back(summarize(comparison));
        views.changes += "<h4>" + run_name(*comparison.old_run) + " → " +
                         run_name(*comparison.new_run) + "</h4>" + changes_html(comparison);
    }
    if (comparisons.size() == 1) {
        views.sentences.push_back(summarize_changes(comparisons[0]));
        views.sentences.back().text +=
            " For another pair, select both under Saved runs and press Ctrl+D.";
    }
    return views;
}

class ComparisonView : public ResultView {
public:
    explicit ComparisonView(Workbench& bench) : ResultView(bench) {
        for (QWidget* page : std::array<QWidget*, 4>{ratio_, time_, digits_, changes_}) {
            pages_->addWidget(page);
        }
        charted_->addItems({"Time ratio", "Time", "Digits", "What differs"});
        connect(charted_, &QComboBox::currentIndexChanged, pages_,
                &QStackedWidget::setCurrentIndex);
        changes_->setFrameShape(QFrame::NoFrame);
        QHBoxLayout* headline = control_row({icon_, biggest_});
        headline->setStretch(1, 1);
        QVBoxLayout* layout = column_layout(details_);
        layout->addWidget(sentences_);
        layout->addLayout(make_controls());
        layout->addWidget(
            make_splitter(Qt::Vertical, "comparison_parts", {{pages_, 64}, {table_, 36}}), 1);
        layout = column_layout(this);
        layout->addLayout(headline);
        layout->addWidget(details_, 1000);
        layout->addStretch(1);
        connect(&bench, &Workbench::store_changed, this, [this] {
            subject_.clear();
            refresh();
        });
    }

    /// They stay for as long as one of them is shown.
    void choose(std::vector<RunId> runs) {
        chosen_ = std::move(runs);
        is_awaiting_run_ = !contains(chosen_, bench().shown().now().run->id);
        if (is_awaiting_run_) {
            bench().show_stored_run(chosen_.back());
        }
        subject_.clear();
        refresh();
    }

protected:
    void present(const Shown& shown) override {
        const RunId id = shown.run->id;
        is_awaiting_run_ = is_awaiting_run_ && !contains(chosen_, id);
        if (!contains(chosen_, id) && !is_awaiting_run_) {
            chosen_ = {id};
        }
        if (std::exchange(subject_, chosen_) == chosen_) {
            return;
        }
        bench().with_store(
            this, [runs = chosen_](Store& store) { return runs_to_compare(store, runs); },
            [this](std::vector<RunId> runs) {
                runs_ = std::move(runs);
                compare();
            },
            [this](const Error& error) {
                if (error.code() != ErrorCode::usage) {
                    bench().report(error);
                }
                lead_with({Tone::neutral,
                           "There is no earlier run to compare with. Change the code and run it "
                           "again, or select two of the saved runs."});
                details_->hide();
            });
    }

    void changeEvent(QEvent* event) override {
        if (event->type() == QEvent::StyleChange) {
            show_changes();
        }
    }

private:
    void lead_with(const Sentence& sentence) {
        icon_->set_icon(sentence.tone == Tone::neutral ? themed_icon("compare")
                                                       : tone_icon(sentence.tone));
        biggest_->setText(qt_text(sentence.text));
    }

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
        alternate->setEnabled(!bench().session_thread().is_busy());
        connect(&bench().session_thread(), &SessionThread::busy_changed, alternate,
                &QWidget::setDisabled);
        connect(alternate, &QPushButton::clicked, this, [this] { time_in_alternation(); });
        return control_row(
            {charted_, across_, threshold_, alternate,
             icon_button("export", "Export the comparison", [this] { ask_to_export(); })});
    }

    CompareOptions options() const {
        return {static_cast<Across>(across_->currentIndex()), threshold_->value() / 100};
    }

    void compare() {
        bench().with_store(
            this,
            [runs = runs_, options = options()](Store& store) {
                return load_compared(store, runs, options, false);
            },
            [this](const SharedComparison& compared) { show_comparison(compared); });
    }

    void time_in_alternation() {
        const auto task = [this, file = bench().store_path(), runs = runs_,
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
                show_comparison(compared);
            };
        };
        bench().session_thread().start("A/B test", this, task);
    }

    void show_comparison(const SharedComparison& compared) {
        compared_ = compared;
        bench().background().submit(
            this, [compared] { return content_of(compared->comparisons); },
            [this](ComparisonContent views) {
                lead_with(views.biggest);
                details_->show();
                if (!has_chosen_chart_) {
                    charted_->setCurrentText(views.has_other_digits ? "Digits" : "Time ratio");
                }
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
                    bench().background().submit(
                        this,
                        [file, compared = compared_] {
                            export_comparisons(file, compared->comparisons);
                        },
                        [this, file] {
                            emit bench().noticed({Tone::good, "Saved " + file.string()});
                        });
                }
            });
    }

    std::vector<RunId> chosen_;
    std::vector<RunId> subject_; ///< What was chosen when `runs_` were last looked for.
    std::vector<RunId> runs_;
    bool is_awaiting_run_ = false; ///< One of the chosen is about to be shown.
    bool has_chosen_chart_ = false;
    SharedComparison compared_;
    QString changes_markup_;
    IconLabel* icon_ = new IconLabel({}, 22);
    QLabel* biggest_ =
        named(plain_paragraph({}, "headline"), "comparison_headline", "What changed most");
    QWidget* details_ = new QWidget;
    QStackedWidget* pages_ = new QStackedWidget;
    QComboBox* charted_ =
        choice_box("comparison_chart", "What is shown", [this] { has_chosen_chart_ = true; });
    QComboBox* across_ = choice_box("comparison_across", "Which points are held against each other",
                                    [this] { compare(); });
    QDoubleSpinBox* threshold_ =
        named(new QDoubleSpinBox, "comparison_threshold", "The least change in time that counts");
    SentenceList* sentences_ = new SentenceList("comparison_sentences");
    TableView* table_ = named(new TableView, "comparison_table", "Verdicts");
    ChartView* ratio_ = make_chart(bench(), "comparison_ratio");
    ChartView* time_ = make_chart(bench(), "comparison_time");
    ChartView* digits_ = make_chart(bench(), "comparison_digits");
    QTextBrowser* changes_ = named(new QTextBrowser, "comparison_changes", "What differs");
};

} // namespace

QWidget* make_comparison_view(Workbench& bench) {
    return new ComparisonView(bench);
}

void open_comparison(Shell& shell, const std::vector<RunId>& runs) {
    if (QWidget* page = shell.results().show_view(comparison_title)) {
        static_cast<ComparisonView*>(page)->choose(runs);
    }
}

} // namespace ulpbench
