// Time or energy against error, at the parameters of the selected point.
#include "app/desktop/charts/chart_view.h"
#include "app/desktop/features/results/views.h"
#include "app/desktop/shell/result_view.h"
#include "app/desktop/widgets/parts.h"
#include "core/analysis/plots/plots.h"

#include <QComboBox>
#include <QLabel>

namespace ulpbench {
namespace {

constexpr std::array trade_off_costs{Metric::time, Metric::round_trip, Metric::energy};

class TradeOffView : public ResultView {
public:
    explicit TradeOffView(Workbench& bench) : ResultView(bench) {
        QVBoxLayout* layout = column_layout(this);
        layout->addLayout(control_row(
            {cost_,
             plain_line("On the front, no other point is both cheaper and more exact.", "muted")}));
        layout->addWidget(chart_, 1);
    }

protected:
    void present(const Shown& shown) override {
        compute(
            [shown, cost = trade_off_costs.at(cost_->currentIndex())] {
                return trade_off_plot(*shown.run,
                                      shown.point ? shown.selected()->key.params : Params(), cost,
                                      shown.baseline.get());
            },
            [this](Plot plot) { chart_->set_plot(std::move(plot)); });
    }

private:
    QComboBox* cost_ = metric_box("trade_off_cost", trade_off_costs);
    ChartView* chart_ = linked_chart("trade_off_chart");
};

} // namespace

QWidget* make_trade_off_view(Workbench& bench) {
    return new TradeOffView(bench);
}

} // namespace ulpbench
