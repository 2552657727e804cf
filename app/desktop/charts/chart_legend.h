// A legend in columns. A click or Space hides a series, and a double click shows it alone.
#pragma once

#include "core/analysis/plots/plot.h"

#include <QWidget>

#include <functional>
#include <set>

namespace ulpbench {

/// Which series the user wants to see, by the names of their legend entries.
struct SeriesFilter {
    std::set<std::string> hidden;
    std::string emphasised;

    bool hides(const Series& series) const;
    bool dims(const Series& series) const;
};

class ChartLegend : public QWidget {
public:
    ChartLegend();

    void set_plots(const std::vector<Plot>& plots);
    const SeriesFilter& filter() const { return filter_; }
    std::function<void()> changed;

    std::vector<std::string> names() const;
    QRect place_of(std::size_t entry) const { return layout_for(width()).at(entry); }

    /// From the origin of the painter, for a legend of this width.
    void paint(QPainter& painter, int width) const;
    bool hasHeightForWidth() const override { return true; }
    int heightForWidth(int width) const override;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Entry {
        std::string name;
        Series look;
        bool is_bar = false;
        bool is_variant = false; ///< A precision or the baseline, which cut across the series.
        int width = 0;
    };

    std::vector<QRect> layout_for(int width) const;
    const Entry* entry_at(const QPoint& place) const;
    void emphasise(const Entry* entry);
    void toggle(const Entry& entry);
    void isolate(const Entry& entry);
    void announce();

    std::vector<Entry> entries_;
    SeriesFilter filter_;
    std::size_t focused_ = 0;
};

} // namespace ulpbench
