#include "app/desktop/features/history/runs_model.h"

#include "app/desktop/widgets/plain_text.h"
#include "app/desktop/widgets/theme.h"
#include "core/analysis/compare/views.h"
#include "core/base/dates.h"

#include <QPainter>
#include <QStyledItemDelegate>

#include <fmt/format.h>

namespace ulpbench {
namespace {

class RunDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*at*/) const override {
        return {0, 2 * option.fontMetrics.height() + 2 * margin};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& at) const override {
        const RunSummary& run = static_cast<const RunsModel*>(at.model())->runs().at(at.row());
        const Cell outcome = outcome_cell(run);
        if (option.state.testFlag(QStyle::State_Selected)) {
            painter->fillRect(option.rect, theme().selection);
        }
        QRect line = option.rect.adjusted(margin + 2, margin, -margin, 0);
        line.setHeight(option.fontMetrics.height());
        const QRect icon(line.left(), line.center().y() - 7, 16, 16);
        (run.pinned ? themed_icon("pin", Tone::lesson) : tone_icon(outcome.tone))
            .paint(painter, icon);
        line.setLeft(icon.right() + 6);
        const auto write = [&](const QString& text, const QColor& colour) {
            painter->setPen(colour);
            painter->drawText(line, Qt::AlignVCenter,
                              option.fontMetrics.elidedText(text, Qt::ElideRight, line.width()));
            line.translate(0, line.height());
        };
        write(at.data().toString(), theme().text);
        const std::string subject = run.label.empty() ? "" : run.experiment + " · ";
        write(qt_text(subject + (outcome.tone == Tone::neutral ? "" : outcome.text + " · ") +
                      format_date(run.started)),
              theme().muted);
    }

private:
    static constexpr int margin = 4;
};

} // namespace

void RunsModel::set_runs(std::vector<RunSummary> runs) {
    beginResetModel();
    runs_ = std::move(runs);
    endResetModel();
}

int RunsModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(runs_.size());
}

QVariant RunsModel::data(const QModelIndex& at, int role) const {
    const RunSummary& run = runs_.at(at.row());
    if (role == Qt::DisplayRole) {
        return qt_text(fmt::format("{}  {}", run.id,
                                   first_line(run.label.empty() ? run.experiment : run.label)));
    }
    if (role == Qt::ToolTipRole) {
        return plain_tip(fmt::format("Run {}{}: {}\n{}{}{}, {}\n{}{}{}", run.id,
                                     run.pinned ? ", the baseline" : "", run.title, run.label,
                                     run.label.empty() ? "" : "\n", format_date(run.started),
                                     outcome_cell(run).text, fmt::join(run.devices, "\n"),
                                     run.notes.empty() ? "" : "\n\n", run.notes));
    }
    return {};
}

QAbstractItemDelegate* make_run_delegate(QObject* owner) {
    return new RunDelegate(owner);
}

} // namespace ulpbench
