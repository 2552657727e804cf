// The selected point in every saved run that measured it.
#include "app/desktop/charts/chart_view.h"
#include "app/desktop/features/history/history.h"
#include "app/desktop/shell/connected_widgets.h"
#include "app/desktop/shell/result_view.h"
#include "app/desktop/widgets/parts.h"
#include "core/analysis/compare/views.h"

#include <QLabel>

namespace ulpbench {
namespace {

class TrendView : public ResultView {
public:
    explicit TrendView(Workbench& bench) : ResultView(bench) {
        QVBoxLayout* layout = column_layout(this);
        layout->addLayout(control_row({plain_line(
            "The selected point in all saved runs. Click a mark to open its run.", "muted")}));
        for (ChartView* chart : {time_, digits_}) {
            chart->point_clicked = [this](std::size_t at) {
                this->bench().show_stored_run(runs_.at(at));
            };
            layout->addWidget(chart, 1);
        }
        connect(&bench, &Workbench::store_changed, this, &ResultView::refresh);
    }

protected:
    void present(const Shown& shown) override {
        struct Found {
            std::vector<RunId> runs;
            Plot time{.empty = "No point has been measured yet."};
            Plot digits = time;
        };
        const auto find = [shown](Store& store) {
            Found found;
            if (const Point* point = shown.selected()) {
                const std::vector<TrendSample> samples = store.trend(*shown.run, point->key);
                const std::string name = point_label(*shown.run, point->key);
                std::ranges::transform(samples, std::back_inserter(found.runs), &TrendSample::run);
                found.time = trend_plot(samples, name, Metric::time);
                found.digits = trend_plot(samples, name, Metric::digits);
            }
            return found;
        };
        bench().with_store(this, find, [this, id = shown.run->id](Found found) {
            runs_ = std::move(found.runs);
            time_->set_plot(std::move(found.time));
            digits_->set_plot(std::move(found.digits));
            for (ChartView* chart : {time_, digits_}) {
                chart->set_selected(std::ranges::find(runs_, id) - runs_.begin());
            }
        });
    }

private:
    ChartView* time_ = make_chart(bench(), "trend_time");
    ChartView* digits_ = make_chart(bench(), "trend_digits");
    std::vector<RunId> runs_; ///< Of each mark.
};

} // namespace

QWidget* make_trend_view(Workbench& bench) {
    return new TrendView(bench);
}

} // namespace ulpbench
