#include "app/desktop/charts/chart_legend.h"

#include "app/desktop/charts/chart_style.h"
#include "app/desktop/widgets/plain_text.h"
#include "app/desktop/widgets/theme.h"

#include <QKeyEvent>
#include <QPainter>
#include <QToolTip>

namespace ulpbench {
namespace {

constexpr std::string_view baseline_entry = "baseline";
constexpr int swatch_width = 24;
constexpr int legend_margin = 12;

bool is_listed_under(const Series& series, const std::string& entry) {
    return series.name == entry || series.variant == entry ||
           (series.baseline && entry == baseline_entry);
}

} // namespace

bool SeriesFilter::hides(const Series& series) const {
    return std::ranges::any_of(
        hidden, [&](const std::string& entry) { return is_listed_under(series, entry); });
}

bool SeriesFilter::dims(const Series& series) const {
    return !emphasised.empty() && !is_listed_under(series, emphasised);
}

ChartLegend::ChartLegend() {
    setObjectName("legend");
    setAccessibleName("Legend");
    setAccessibleDescription("Arrow keys choose a series, Space hides it, Enter shows it alone");
    setMouseTracking(true);
    setFocusPolicy(Qt::TabFocus);
}

void ChartLegend::set_plots(const std::vector<Plot>& plots) {
    entries_.clear();
    const QFontMetrics metrics(chart_font());
    const auto add = [&](const std::string& name, const Series& look, bool is_bar, bool variant) {
        if (!name.empty() && std::ranges::find(entries_, name, &Entry::name) == entries_.end()) {
            entries_.push_back({name, look, is_bar, variant,
                                swatch_width + 18 + metrics.horizontalAdvance(qt_text(name))});
        }
    };
    for (const Plot& plot : plots) {
        for (const Series& series :
             plot.empty.empty() ? std::span(plot.series) : std::span<const Series>()) {
            const bool is_bar = series.marks.empty();
            add(series.name, look_of_name(series), is_bar, false);
            add(series.variant, look_of_variant(series), is_bar, true);
            if (series.baseline) {
                add(std::string(baseline_entry), {.baseline = true}, is_bar, true);
            }
        }
    }
    std::ranges::stable_sort(entries_, {}, [](const Entry& entry) {
        return std::tuple(entry.is_variant, entry.is_variant ? entry.look.baseline : false,
                          entry.is_variant ? entry.name : "");
    });
    focused_ = focused_ < entries_.size() ? focused_ : 0;
    updateGeometry();
    update();
}

std::vector<std::string> ChartLegend::names() const {
    std::vector<std::string> names;
    names.reserve(entries_.size());
    for (const Entry& entry : entries_) {
        names.push_back(entry.name);
    }
    return names;
}

std::vector<QRect> ChartLegend::layout_for(int width) const {
    const int room = std::max(width - 2 * legend_margin, 60);
    const int height = QFontMetrics(chart_font()).height() + 3;
    int total = 0;
    int widest = 1;
    for (const Entry& entry : entries_) {
        total += entry.width;
        widest = std::max(widest, entry.is_variant ? 0 : entry.width);
    }
    // Names line up in columns once they need more than one row.
    const int column = total <= room ? 0 : room / std::max(room / widest, 1);
    std::vector<QRect> places;
    QPoint next(total <= room ? (room - total) / 2 : 0, 0);
    for (const Entry& entry : entries_) {
        const int wanted = column == 0 || entry.is_variant ? entry.width : column;
        if (next.x() > 0 && next.x() + wanted > room) {
            next = {0, next.y() + height};
        }
        places.emplace_back(next + QPoint(legend_margin, 0), QSize(wanted, height));
        next.rx() += wanted;
    }
    return places;
}

int ChartLegend::heightForWidth(int width) const {
    return entries_.empty() ? 0 : layout_for(width).back().bottom() + 7;
}

void ChartLegend::paint(QPainter& painter, int width) const {
    painter.setRenderHint(QPainter::Antialiasing);
    const std::vector<QRect> places = layout_for(width);
    for (std::size_t at = 0; at < entries_.size(); ++at) {
        const Entry& entry = entries_[at];
        const bool hidden = filter_.hidden.contains(entry.name);
        const QPointF centre(places[at].left() + swatch_width / 2.0,
                             QRectF(places[at]).center().y());
        if (entry.is_bar) {
            paint_bar(painter, entry.look, {centre - QPointF(6, 5), QSizeF(12, 10)}, hidden);
        } else {
            const QPointF half(swatch_width / 2.0, 0);
            painter.setPen(series_pen(entry.look, hidden));
            painter.drawLine(centre - half, centre + half);
            paint_mark(painter, entry.look, centre, 3.3, hidden);
        }
        QFont font = chart_font();
        font.setStrikeOut(hidden);
        painter.setFont(font);
        painter.setPen(hidden ? theme().muted : theme().text);
        const QRect room = places[at].adjusted(swatch_width + 5, 0, 0, 0);
        painter.drawText(
            room, Qt::AlignVCenter | Qt::TextSingleLine,
            QFontMetrics(font).elidedText(qt_text(entry.name), Qt::ElideMiddle, room.width()));
    }
}

void ChartLegend::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    if (hasFocus() && !entries_.empty()) {
        painter.fillRect(place_of(focused_).adjusted(-3, 0, -6, 0), theme().selection);
    }
    paint(painter, width());
}

const ChartLegend::Entry* ChartLegend::entry_at(const QPoint& place) const {
    const std::vector<QRect> places = layout_for(width());
    const auto found =
        std::ranges::find_if(places, [&](const QRect& entry) { return entry.contains(place); });
    return found == places.end() ? nullptr : &entries_[found - places.begin()];
}

bool ChartLegend::event(QEvent* event) {
    if (event->type() == QEvent::Leave || event->type() == QEvent::FocusOut) {
        emphasise(nullptr);
    } else if (event->type() == QEvent::ToolTip) {
        const auto* help = static_cast<QHelpEvent*>(event);
        const Entry* entry = entry_at(help->pos());
        const std::string use = "\nClick to hide or show it; double-click to show it alone.";
        QToolTip::showText(help->globalPos(), entry == nullptr ? "" : plain_tip(entry->name + use));
        return true;
    }
    return QWidget::event(event);
}

void ChartLegend::mouseMoveEvent(QMouseEvent* event) {
    const Entry* entry = entry_at(event->pos());
    setCursor(entry == nullptr ? Qt::ArrowCursor : Qt::PointingHandCursor);
    emphasise(entry);
}

void ChartLegend::mousePressEvent(QMouseEvent* event) {
    if (const Entry* entry = entry_at(event->pos())) {
        toggle(*entry);
    }
}

void ChartLegend::mouseDoubleClickEvent(QMouseEvent* event) {
    if (const Entry* entry = entry_at(event->pos())) {
        toggle(*entry); // Takes back the first click.
        isolate(*entry);
    }
}

void ChartLegend::keyPressEvent(QKeyEvent* event) {
    const int key = entries_.empty() ? 0 : event->key();
    const bool forwards = key == Qt::Key_Right || key == Qt::Key_Down;
    if (key == Qt::Key_Space) {
        toggle(entries_[focused_]);
    } else if (key == Qt::Key_Return || key == Qt::Key_Enter) {
        isolate(entries_[focused_]);
    } else if (forwards || key == Qt::Key_Left || key == Qt::Key_Up) {
        focused_ = (focused_ + (forwards ? 1 : entries_.size() - 1)) % entries_.size();
        emphasise(&entries_[focused_]);
        update();
    } else {
        QWidget::keyPressEvent(event);
    }
}

void ChartLegend::emphasise(const Entry* entry) {
    const bool shows = entry != nullptr && !filter_.hidden.contains(entry->name);
    const std::string name = shows ? entry->name : "";
    if (std::exchange(filter_.emphasised, name) != name) {
        announce();
    }
}

void ChartLegend::toggle(const Entry& entry) {
    if (filter_.hidden.erase(entry.name) == 0) {
        filter_.hidden.insert(entry.name);
    }
    filter_.emphasised.clear();
    announce();
}

void ChartLegend::isolate(const Entry& entry) {
    std::set<std::string> others;
    for (const Entry& other : entries_) {
        if (&other != &entry && other.is_variant == entry.is_variant && !entry.look.baseline) {
            others.insert(other.name);
        }
    }
    filter_.hidden = filter_.hidden == others ? std::set<std::string>() : others;
    announce();
}

void ChartLegend::announce() {
    update();
    if (changed) {
        changed();
    }
}

} // namespace ulpbench
