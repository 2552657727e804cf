// The conclusions in sentences, over the two main charts.
#include "app/desktop/charts/chart_view.h"
#include "app/desktop/features/results/views.h"
#include "app/desktop/shell/result_view.h"
#include "app/desktop/widgets/parts.h"
#include "app/desktop/widgets/sentence_list.h"
#include "core/analysis/plots/plots.h"
#include "core/backends/list/emulation.h"

#include <QScrollArea>

namespace ulpbench {
namespace {

class SummaryView : public ResultView {
public:
    explicit SummaryView(Workbench& bench)
        : ResultView(bench), sentences_(new SentenceList("summary")), area_(scrolled(sentences_)),
          charts_(linked_chart("summary_charts")) {
        sentences_->point_clicked = [&bench](std::size_t point) { bench.shown().select(point); };
        area_->setFocusPolicy(Qt::TabFocus);
        area_->setAccessibleName("Conclusions");
        QVBoxLayout* layout = column_layout(this);
        layout->addWidget(area_);
        layout->addWidget(make_rule());
        layout->addWidget(charts_, 1);
    }

protected:
    void present(const Shown& shown) override {
        const auto work = [shown] {
            std::vector<Sentence> sentences = summarize(*shown.run);
            if (shown.baseline && shown.point) {
                sentences.insert(std::ranges::find(sentences, Tone::neutral, &Sentence::tone),
                                 describe_change(*shown.run, *shown.baseline));
            }
            std::vector<Plot> plots;
            const bool has_no_times = std::ranges::all_of(shown.run->devices, is_emulated);
            for (const Metric metric : {Metric::time, Metric::digits}) {
                if (metric == Metric::time && has_no_times) {
                    continue;
                }
                plots.push_back(
                    sweep_plot(*shown.run, {.metric = metric, .baseline = shown.baseline.get()}));
            }
            return std::pair(std::move(sentences), std::move(plots));
        };
        compute(work, [this](auto result) {
            sentences_->set_sentences(std::move(result.first));
            charts_->set_plots(std::move(result.second));
            share_height();
        });
    }

    void resizeEvent(QResizeEvent* /*event*/) override { share_height(); }

private:
    void share_height() {
        area_->setFixedHeight(
            std::clamp(sentences_->heightForWidth(width()), 0, height() * 42 / 100));
    }

    SentenceList* sentences_;
    QScrollArea* area_;
    ChartView* charts_;
};

} // namespace

QWidget* make_summary_view(Workbench& bench) {
    return new SummaryView(bench);
}

} // namespace ulpbench
