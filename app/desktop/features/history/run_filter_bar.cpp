#include "app/desktop/features/history/run_filter_bar.h"

#include "app/desktop/widgets/parts.h"
#include "core/base/dates.h"

#include <QCheckBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QToolButton>

namespace ulpbench {
namespace {

std::string typed_filter(const QLineEdit* field) {
    return field->text().trimmed().toStdString();
}

} // namespace

RunFilterBar::RunFilterBar(const std::function<void()>& changed) {
    const auto edited = [this, changed] {
        button_->setText(filters_set() == 0 ? "" : QString::number(filters_set()));
        changed();
    };
    auto* panel = new QWidget;
    auto* form = new QFormLayout(panel);
    form->setContentsMargins({});
    const auto field = [&](const QString& name, const QString& title, const QString& hint) {
        auto* line = named(new QLineEdit, "runs_" + name, title);
        line->setPlaceholderText(hint);
        line->setClearButtonEnabled(true);
        connect(line, &QLineEdit::textChanged, this, edited);
        if (name != "search") {
            form->addRow(title, line);
        }
        return line;
    };
    const auto box = [&](const QString& name, const QString& title) {
        auto* check = named(new QCheckBox(title), "runs_" + name, title);
        connect(check, &QCheckBox::toggled, this, edited);
        form->addRow(check);
        return check;
    };
    search_ = field("search", "Search the saved runs", "Search");
    search_->setToolTip("Words of a run's number, experiment, label, notes, devices or kernels");
    device_ = field("device", "Device", "A piece of its name");
    label_ = field("label", "Label", "A piece of it");
    since_ = field("since", "First day", "YYYY-MM-DD");
    until_ = field("until", "Last day", "YYYY-MM-DD");
    open_only_ = box("open_only", "Only the open experiment");
    pinned_ = box("pinned", "Only baselines");
    deleted_ = box("deleted", "Deleted runs");
    button_ = popup_button("runs_filters", "sliders", panel);
    button_->setAccessibleName("Filter the saved runs");
    button_->setToolTip(button_->accessibleName());
    QHBoxLayout* row = row_layout(this, 0, 4);
    row->setContentsMargins(6, 0, 6, 4);
    row->addWidget(search_, 1);
    row->addWidget(button_);
}

RunFilter RunFilterBar::filter(const std::string& open_experiment) const {
    return {.search = typed_filter(search_),
            .experiment = open_only_->isChecked() ? open_experiment : "",
            .device = typed_filter(device_),
            .label = typed_filter(label_),
            .since = start_of_day(typed_filter(since_)),
            .before = start_of_day(typed_filter(until_), 1),
            .only_pinned = pinned_->isChecked(),
            .deleted = deleted_->isChecked()};
}

int RunFilterBar::filters_set() const {
    const RunFilter set = filter("open");
    const std::array are_set{
        !set.experiment.empty(), !set.device.empty(), !set.label.empty(), set.since.has_value(),
        set.before.has_value(),  set.only_pinned,     set.deleted};
    return static_cast<int>(std::ranges::count(are_set, true));
}

bool RunFilterBar::narrows() const {
    return filters_set() > 0 || !typed_filter(search_).empty();
}

} // namespace ulpbench
