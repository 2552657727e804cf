// The searches of the shown run: their progress, time against each name, and the Pareto front.
#include "app/desktop/charts/chart_view.h"
#include "app/desktop/features/tuning/tuning.h"
#include "app/desktop/shell/connected_widgets.h"
#include "app/desktop/shell/result_view.h"
#include "app/desktop/widgets/parts.h"
#include "app/desktop/widgets/sentence_list.h"
#include "app/desktop/widgets/table_view.h"
#include "core/analysis/tuning_views.h"

#include <QComboBox>
#include <QPushButton>
#include <QSpinBox>
#include <QSplitter>

namespace ulpbench {
namespace {

constexpr const char* tuning_hint =
    "Tune tries the values that a kernel lists, as in tune = { TILE = [8, 16, 32] }, on the "
    "devices and precisions of the tool bar. Later runs use the fastest that pass the check.";

struct SearchViews {
    Sentence sentence;
    std::vector<Plot> plots;
    Table table;
    std::vector<std::size_t> ranked;
};

class TuneView : public ResultView {
public:
    explicit TuneView(Workbench& bench) : ResultView(bench) {
        QVBoxLayout* layout = column_layout(this, 0, 4);
        layout->addLayout(
            control_row({make_start_button(), make_budget_field(), searches_, charted_}));
        QHBoxLayout* words = control_row({sentences_});
        words->setStretch(0, 1);
        layout->addLayout(words);
        layout->addWidget(details_, 1000);
        layout->addStretch(1);
        chart_->point_clicked = [this](std::size_t candidate) {
            chart_->set_selected(candidate);
            table_->select_row(std::ranges::find(ranked_, candidate) - ranked_.begin());
        };
        table_->row_selected = [this](std::size_t row) { chart_->set_selected(ranked_.at(row)); };
    }

protected:
    void present(const Shown& shown) override {
        const std::vector<TuningSearch>& searches = shown.run->searches;
        for (QWidget* part : std::initializer_list<QWidget*>{details_, charted_}) {
            part->setVisible(!searches.empty());
        }
        searches_->setVisible(searches.size() > 1);
        if (searches.empty()) {
            compute([run = shown.run] { return describe_tuning(*run); },
                    [this](std::vector<Sentence> sentences) {
                        sentences.push_back({Tone::lesson, tuning_hint});
                        sentences_->set_sentences(std::move(sentences));
                    });
            return;
        }
        const std::size_t at = offer_choices(*shown.run);
        compute(
            [run = shown.run, at, name = static_cast<std::size_t>(charted_->currentIndex())] {
                const TuningSearch& search = run->searches[at];
                return SearchViews{summarize(*run, search),
                                   {search_progress_plot(search),
                                    name < search.space.size()
                                        ? tuned_name_plot(search, search.space[name].first)
                                        : candidate_front_plot(search)},
                                   candidate_table(search),
                                   ranked_candidates(search)};
            },
            [this](SearchViews views) {
                sentences_->set_sentences({views.sentence});
                chart_->set_plots(std::move(views.plots));
                ranked_ = std::move(views.ranked);
                table_->set_table(std::move(views.table));
            });
    }

private:
    QWidget* make_start_button() {
        auto* start = named(new QPushButton("Tune"), "tune_start", "Tune the open experiment");
        start->setEnabled(!bench().session_thread().is_busy());
        connect(&bench().session_thread(), &SessionThread::busy_changed, start,
                &QWidget::setDisabled);
        connect(start, &QPushButton::clicked, this, [this] { start_tuning(bench()); });
        return start;
    }

    QWidget* make_budget_field() {
        auto* budget = named(new QSpinBox, "tune_budget", "Budget in seconds");
        budget->setToolTip("Seconds for all searches together. With 0, a small space is tried "
                           "whole and a large one gets a minute.");
        budget->setRange(0, 99'999);
        budget->setSingleStep(10);
        budget->setSuffix(" s");
        budget->setSpecialValueText("No budget");
        budget->setValue(bench().preferences().get(tuning_budget_key).toInt());
        connect(budget, &QSpinBox::valueChanged, this,
                [this](int seconds) { bench().preferences().set(tuning_budget_key, seconds); });
        return budget;
    }

    /// Returns the chosen search, which is the newest whenever one begins.
    std::size_t offer_choices(const Run& run) {
        std::vector<std::string> labels;
        labels.reserve(run.searches.size());
        for (const TuningSearch& search : run.searches) {
            labels.push_back(point_label(run, search.key));
        }
        const bool has_begun_one = run.uuid.empty() && std::ssize(labels) != searches_->count();
        set_choices(searches_, labels);
        if (has_begun_one) {
            searches_->setCurrentIndex(searches_->count() - 1);
        }
        const auto at = static_cast<std::size_t>(searches_->currentIndex());
        labels.clear();
        for (const auto& [name, values] : run.searches.at(at).space) {
            labels.push_back("Time against " + name);
        }
        labels.emplace_back("Time against error");
        set_choices(charted_, labels);
        return at;
    }

    QComboBox* searches_ =
        choice_box("tune_search", "The search that is shown", [this] { refresh(); });
    QComboBox* charted_ = choice_box("tune_charted", "The second chart", [this] { refresh(); });
    SentenceList* sentences_ = new SentenceList("tune_sentences");
    ChartView* chart_ = make_chart(bench(), "tune_chart");
    TableView* table_ = named(new TableView, "tune_candidates", "Candidates");
    QSplitter* details_ = make_splitter(Qt::Vertical, "tune_parts", {{chart_, 60}, {table_, 40}});
    std::vector<std::size_t> ranked_; ///< The candidate of each row.
};

} // namespace

QWidget* make_tune_view(Workbench& bench) {
    return new TuneView(bench);
}

} // namespace ulpbench
