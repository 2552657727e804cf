// Time against error, at the parameters of the selected point.
#include "app/desktop/charts/chart_view.h"
#include "app/desktop/features/results/views.h"
#include "app/desktop/shell/result_view.h"
#include "app/desktop/widgets/parts.h"
#include "core/analysis/plots/plots.h"

#include <QCheckBox>
#include <QLabel>

namespace ulpbench {
namespace {

class TradeOffView : public ResultView {
public:
    explicit TradeOffView(Workbench& bench) : ResultView(bench) {
        QVBoxLayout* layout = column_layout(this);
        layout->addLayout(control_row(
            {round_trip_,
             plain_line("On the front, no other point is both faster and more exact.", "muted")}));
        layout->addWidget(chart_, 1);
    }

protected:
    void present(const Shown& shown) override {
        compute(
            [shown, round_trip = round_trip_->isChecked()] {
                return trade_off_plot(*shown.run,
                                      shown.point ? shown.selected()->key.params : Params(),
                                      round_trip, shown.baseline.get());
            },
            [this](Plot plot) { chart_->set_plot(std::move(plot)); });
    }

private:
    QCheckBox* round_trip_ = transfers_box();
    ChartView* chart_ = linked_chart("trade_off_chart");
};

} // namespace

QWidget* make_trade_off_view(Workbench& bench) {
    return new TradeOffView(bench);
}

} // namespace ulpbench
