#include "app/desktop/shell/result_view.h"

#include "app/desktop/charts/chart_view.h"
#include "app/desktop/shell/connected_widgets.h"
#include "app/desktop/widgets/parts.h"

#include <QCheckBox>
#include <QComboBox>

namespace ulpbench {

ResultView::ResultView(Workbench& bench) : bench_(&bench) {
    make_page(this);
    connect(&bench.shown(), &ShownRun::changed, this, &ResultView::refresh);
}

void ResultView::refresh() {
    const Shown shown = bench_->shown().now();
    is_stale_ = !isVisible() || !shown.run;
    if (is_stale_) {
        computing_.cancel();
    } else {
        present(shown);
    }
}

ChartView* ResultView::linked_chart(const QString& name) {
    auto* chart = make_chart(*bench_, name);
    ShownRun* shown = &bench_->shown();
    chart->point_clicked = [shown](std::size_t point) { shown->select(point); };
    chart->set_selected(shown->now().point);
    connect(shown, &ShownRun::changed, chart,
            [chart, shown] { chart->set_selected(shown->now().point); });
    return chart;
}

QComboBox* ResultView::refreshing_box(const QString& name, const QString& spoken) {
    return choice_box(name, spoken, [this] { refresh(); });
}

QComboBox* ResultView::metric_box(const QString& name, std::span<const Metric> metrics) {
    QComboBox* box = refreshing_box(name, "The metric");
    for (const Metric metric : metrics) {
        box->addItem(qt_text(metric_info(metric).name));
        box->setItemData(box->count() - 1, plain_tip(metric_info(metric).meaning), Qt::ToolTipRole);
    }
    const auto explain = [box] { box->setToolTip(box->currentData(Qt::ToolTipRole).toString()); };
    connect(box, &QComboBox::currentIndexChanged, box, explain);
    explain();
    return box;
}

QCheckBox* ResultView::transfers_box() {
    auto* box = named(new QCheckBox("With transfers"), "with_transfers", "With transfers");
    box->setToolTip(plain_tip(metric_info(Metric::round_trip).meaning));
    connect(box, &QCheckBox::toggled, this, &ResultView::refresh);
    return box;
}

void ResultView::showEvent(QShowEvent* /*event*/) {
    if (is_stale_) {
        refresh();
    }
}

} // namespace ulpbench
