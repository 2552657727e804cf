#include "app/desktop/charts/chart_view.h"

#include "app/desktop/charts/chart_canvas.h"
#include "app/desktop/widgets/parts.h"

#include <QScrollArea>

namespace ulpbench {

ChartView::ChartView(const QString& name, FileSaver save)
    : save_(std::move(save)), legend_(new ChartLegend), legend_area_(scrolled(legend_)),
      row_(row_layout(nullptr, 0, 0)) {
    setObjectName(name);
    make_page(this);
    setMinimumSize(170, 140);
    auto* layout = column_layout(this);
    layout->addLayout(row_, 1);
    layout->addWidget(legend_area_);
    legend_->changed = [this] {
        for (ChartCanvas* canvas : canvases_) {
            canvas->redraw();
        }
    };
    set_plot({.empty = " "});
}

void ChartView::set_plot(Plot plot) {
    std::vector<Plot> plots;
    plots.push_back(std::move(plot));
    set_plots(std::move(plots));
}

void ChartView::set_plots(std::vector<Plot> plots) {
    legend_->set_plots(plots);
    // A few bars need width for their labels more than they need height.
    const bool stacks =
        !plots.empty() && is_category_axis(plots[0].y) && plots[0].series.size() <= 4;
    row_->setDirection(stacks ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight);
    while (canvases_.size() < plots.size()) {
        ChartCanvas* canvas = canvases_.emplace_back(new ChartCanvas(*legend_, save_));
        canvas->set_selected(selected_);
        canvas->point_clicked = [this](std::size_t point) {
            if (point_clicked) {
                point_clicked(point);
            }
        };
        row_->addWidget(canvas, 1);
    }
    for (std::size_t at = 0; at < canvases_.size(); ++at) {
        canvases_[at]->setVisible(at < plots.size());
        canvases_[at]->set_plot(at < plots.size() ? std::move(plots[at]) : Plot{.empty = " "});
    }
    fit_legend();
}

void ChartView::set_selected(std::optional<std::size_t> point) {
    selected_ = point;
    for (ChartCanvas* canvas : canvases_) {
        canvas->set_selected(point);
    }
}

void ChartView::resizeEvent(QResizeEvent* /*event*/) {
    fit_legend();
}

void ChartView::fit_legend() {
    // A long legend scrolls, so that the charts keep most of the room.
    legend_area_->setFixedHeight(std::min(legend_->heightForWidth(width()), height() * 35 / 100));
}

} // namespace ulpbench
