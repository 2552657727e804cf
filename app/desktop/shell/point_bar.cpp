#include "app/desktop/shell/point_bar.h"

#include "app/desktop/widgets/parts.h"
#include "app/desktop/widgets/theme.h"
#include "core/analysis/point_choices.h"

#include <QComboBox>
#include <QLabel>
#include <QToolButton>

namespace ulpbench {
namespace {

/// The first line of a source that a point's errors or findings blame.
std::optional<Diagnostic> blamed_line(const Point* point) {
    if (point == nullptr) {
        return std::nullopt;
    }
    for (const Diagnostic& diagnostic : point->build.diagnostics) {
        if (diagnostic.severity == Severity::error && diagnostic.line > 0) {
            return diagnostic;
        }
    }
    for (const Finding& finding : point->findings) {
        if (finding.line > 0 && finding.code != FindingCode::rewritten) {
            return Diagnostic{.file = finding.file, .line = finding.line, .column = 1};
        }
    }
    return std::nullopt;
}

} // namespace

PointBar::PointBar(Workbench& bench)
    : ResultView(bench), icon_(new IconLabel), verdict_(named(plain_line(), "verdict", "Verdict")),
      show_line_(icon_button("code", "Show the line",
                             [&bench] {
                                 if (const auto at = blamed_line(bench.shown().now().selected())) {
                                     emit bench.line_wanted(at->file, at->line, at->column);
                                 }
                             })),
      buttons_(row_layout(nullptr)) {
    setProperty("role", "foot");
    show_line_->setObjectName("show_line");
    show_line_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    QHBoxLayout* choosers = row_layout(nullptr);
    add_chooser(kernels_, "point_kernel", "Kernel and device of the selected point", choosers);
    add_chooser(precisions_, "point_precision", "Precision of the selected point", choosers);
    add_chooser(params_, "point_params", "Parameters of the selected point", choosers);
    choosers->addStretch();
    buttons_->addSpacing(2);
    buttons_->addWidget(icon_);
    buttons_->addWidget(verdict_, 1);
    buttons_->addWidget(show_line_);
    QVBoxLayout* layout = column_layout(this, 0, 2);
    layout->setContentsMargins(8, 7, 6, 2);
    layout->addLayout(choosers);
    layout->addLayout(buttons_);
}

void PointBar::add_button(QAction* action) {
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    buttons_->addWidget(button);
}

void PointBar::add_chooser(Chooser& chooser, const QString& name, const QString& spoken,
                           QHBoxLayout* row) {
    chooser.box = choice_box(name, spoken, [this, &chooser] {
        bench().shown().select(chooser.choices.at(chooser.box->currentIndex()).second);
    });
    row->addWidget(chooser.box);
}

void PointBar::fill(Chooser& chooser, const Named<std::size_t>& choices, std::size_t point) {
    constexpr std::ptrdiff_t reach = 100;
    const auto current = std::ranges::find(choices, point, &Named<std::size_t>::value_type::second);
    const std::ptrdiff_t before = std::min(current - choices.begin(), reach);
    chooser.choices.assign(current - before, current + std::min(choices.end() - current, reach));
    std::vector<std::string> labels;
    for (const auto& choice : chooser.choices) {
        labels.push_back(choice.first);
    }
    set_choices(chooser.box, labels);
    chooser.box->setCurrentIndex(static_cast<int>(before));
    chooser.box->setVisible(!chooser.box->currentText().isEmpty());
}

void PointBar::present(const Shown& shown) {
    const Point* point = shown.selected();
    if (point == nullptr) {
        return;
    }
    icon_->set_icon(tone_icon(status_tone(*point)));
    verdict_->setText(qt_text(point_verdict(*point)));
    verdict_->setToolTip(plain_tip(std::string(status_meaning(point->status)) +
                                   (point->message.empty() ? "" : "\n" + point->message)));
    const auto line = blamed_line(point);
    show_line_->setVisible(line && shown.run->snapshot.name == bench().experiment().name());
    compute([shown] { return point_choices(*shown.run, *shown.point); },
            [this, index = *shown.point](const PointChoices& choices) {
                fill(kernels_, choices.kernels, index);
                fill(precisions_, choices.precisions, index);
                fill(params_, choices.params, index);
            });
}

} // namespace ulpbench
