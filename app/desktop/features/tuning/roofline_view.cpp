// The points of the selected point's device under its roofs.
#include "app/desktop/base/qt_text.h"
#include "app/desktop/charts/chart_view.h"
#include "app/desktop/features/tuning/tuning.h"
#include "app/desktop/shell/result_view.h"
#include "app/desktop/widgets/parts.h"
#include "core/analysis/plots/roofline.h"
#include "core/results/peaks.h"
#include "core/runner/sweep/repeat.h"

#include <QLabel>
#include <QPushButton>

namespace ulpbench {
namespace {

class RooflineView : public ResultView {
public:
    explicit RooflineView(Workbench& bench) : ResultView(bench) {
        QVBoxLayout* layout = column_layout(this);
        QHBoxLayout* row = control_row({measure_, verdict_});
        row->setStretch(1, 1);
        layout->addLayout(row);
        layout->addWidget(chart_, 1);
        measure_->setToolTip(qt_text("Run " + peaks_experiment() + " on this run's devices"));
        measure_->setEnabled(!bench.session_thread().is_busy());
        connect(&bench.session_thread(), &SessionThread::busy_changed, measure_,
                &QWidget::setDisabled);
        connect(measure_, &QPushButton::clicked, this, [this] { measure_peaks(); });
    }

protected:
    void present(const Shown& shown) override {
        measure_->setVisible(lacks_peaks(*shown.run));
        const auto verdict =
            shown.point ? describe_peak_share(*shown.run, *shown.point) : std::nullopt;
        verdict_->setText(verdict ? qt_text(verdict->text) : "");
        compute(
            [shown] {
                return roofline_plot(*shown.run, shown.point ? shown.selected()->key.device : "");
            },
            [this](Plot plot) { chart_->set_plot(std::move(plot)); });
    }

private:
    /// The run stays in view, and is loaded again once its devices have peaks.
    void measure_peaks() {
        Workbench& owner = bench();
        const auto task = [&owner, file = owner.store_path(),
                           run = owner.shown().now().run](const TaskContext& context) {
            Store store(file);
            const auto progress = [&](const Progress& now) {
                context.progress(
                    {"Measuring " + describe(now.key), now.done, now.total, now.seconds_left});
            };
            const RunOutcome outcome =
                context.session.run(peaks_request(*run, context.session, context.stop), &store,
                                    {.progress = progress}, context.stop);
            if (!outcome.store_error.empty()) {
                throw Error(ErrorCode::store, outcome.store_error);
            }
            if (!outcome.fault.empty()) {
                throw Error(ErrorCode::no_device, outcome.fault);
            }
            return [&owner, id = run->id] {
                owner.announce_store_change();
                owner.show_stored_run(id);
            };
        };
        owner.session_thread().start("Measuring the peaks", &owner, task);
    }

    QPushButton* measure_ =
        named(new QPushButton("Measure the peaks"), "measure_peaks", "Measure the peaks");
    QLabel* verdict_ = named(plain_paragraph(), "roofline_verdict", "Share of peak");
    ChartView* chart_ = linked_chart("roofline_chart");
};

} // namespace

QWidget* make_roofline_view(Workbench& bench) {
    return new RooflineView(bench);
}

} // namespace ulpbench
