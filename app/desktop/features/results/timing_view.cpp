// Speed against a parameter, over the breakdown and the samples of the selected point.
#include "app/desktop/charts/chart_view.h"
#include "app/desktop/features/results/views.h"
#include "app/desktop/shell/result_view.h"
#include "app/desktop/widgets/parts.h"
#include "core/analysis/plots/plots.h"

#include <QCheckBox>
#include <QComboBox>
#include <QSplitter>

namespace ulpbench {
namespace {

constexpr std::array speed_metrics{Metric::time, Metric::flops, Metric::bytes, Metric::speed_up};

class TimingView : public ResultView {
public:
    explicit TimingView(Workbench& bench)
        : ResultView(bench), metric_(metric_box("timing_metric", speed_metrics)),
          over_(refreshing_box("timing_over", "The kernel that speed-ups are measured against")),
          x_axis_(refreshing_box("timing_axis", "The parameter along the x axis")),
          round_trip_(transfers_box()), sweep_(linked_chart("timing_chart")),
          breakdown_(linked_chart("breakdown_chart")), samples_(linked_chart("samples_chart")) {
        QVBoxLayout* layout = column_layout(this);
        layout->addLayout(control_row({metric_, over_, x_axis_, round_trip_}));
        QSplitter* details = make_splitter(Qt::Horizontal, {}, {{breakdown_, 1}, {samples_, 1}});
        layout->addWidget(make_splitter(Qt::Vertical, {}, {{sweep_, 63}, {details, 37}}), 1);
    }

protected:
    void present(const Shown& shown) override {
        const SweepOptions options{speed_metrics.at(metric_->currentIndex()),
                                   round_trip_->isChecked(), x_axis_->currentText().toStdString(),
                                   over_->currentIndex() > 0 ? over_->currentText().toStdString()
                                                             : "",
                                   shown.baseline.get()};
        compute([shown, options] { return prepare(shown, options); },
                [this, options](Prepared prepared) {
                    set_choices(x_axis_, prepared.axes);
                    set_choices(over_, prepared.series);
                    x_axis_->setVisible(prepared.axes.size() > 1);
                    over_->setVisible(options.metric == Metric::speed_up);
                    sweep_->set_plot(std::move(prepared.sweep));
                    breakdown_->set_plot(std::move(prepared.breakdown));
                    samples_->set_plot(std::move(prepared.samples));
                });
    }

private:
    struct Prepared {
        std::vector<std::string> axes;
        std::vector<std::string> series;
        Plot sweep;
        Plot breakdown{.empty = " "};
        Plot samples{.empty = " "};
    };

    static Prepared prepare(const Shown& shown, SweepOptions options) {
        const Run& run = *shown.run;
        Prepared prepared{swept_params(run)};
        options.x_axis = contains(prepared.axes, options.x_axis) ? options.x_axis : "";
        prepared.series = series_names(run, options.x_axis);
        prepared.series.insert(prepared.series.begin(), "Over the slowest on a CPU");
        prepared.sweep = sweep_plot(run, options);
        if (shown.point) {
            prepared.breakdown = breakdown_plot(run, *shown.point, options.baseline);
            prepared.samples = samples_plot(run, *shown.point, options.baseline);
        }
        return prepared;
    }

    QComboBox* metric_;
    QComboBox* over_;
    QComboBox* x_axis_;
    QCheckBox* round_trip_;
    ChartView* sweep_;
    ChartView* breakdown_;
    ChartView* samples_;
};

} // namespace

QWidget* make_timing_view(Workbench& bench) {
    return new TimingView(bench);
}

} // namespace ulpbench
