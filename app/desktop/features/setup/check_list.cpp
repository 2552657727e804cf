#include "app/desktop/features/setup/check_list.h"

#include "app/desktop/widgets/parts.h"
#include "app/desktop/widgets/theme.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QLabel>
#include <QPushButton>
#include <fmt/format.h>

namespace ulpbench {
namespace {

QPushButton* fix_button(const QString& name, const QString& text) {
    auto* button = named(new QPushButton(text), name, text);
    button->setAutoDefault(false);
    return button;
}

QLayout* command_row(const doctor::Check& check, const CheckList::Apply& apply) {
    const std::string commands = fmt::format("{}", fmt::join(check.fix.commands, "\n"));
    QHBoxLayout* row = row_layout(nullptr);
    QLabel* text = plain_paragraph(commands);
    text->setFont(code_font());
    row->addWidget(text, 1);
    QPushButton* copy = fix_button(qt_text("copy_" + check.id), "Copy");
    QObject::connect(copy, &QPushButton::clicked, copy, [copy, commands] {
        QGuiApplication::clipboard()->setText(qt_text(commands));
        copy->setText("Copied");
    });
    row->addWidget(copy, 0, Qt::AlignTop);
    if (apply && !check.fix.environment.empty()) {
        QPushButton* use = fix_button(qt_text("apply_" + check.id), "Use now");
        use->setToolTip("Until this window closes. To keep it, put the command in your profile.");
        // Queued, since checking again removes this button.
        QObject::connect(
            use, &QPushButton::clicked, use,
            [apply, changes = check.fix.environment] { apply(changes); }, Qt::QueuedConnection);
        row->addWidget(use, 0, Qt::AlignTop);
    }
    return row;
}

QWidget* check_card(const doctor::Check& check, const CheckList::Apply& apply) {
    auto* card = new QFrame;
    card->setProperty("role", "card");
    QHBoxLayout* row = row_layout(card, 10, 10);
    auto* icon = new IconLabel(tone_icon(health_tone(check.status)), 18);
    icon->setAccessibleName(qt_text(name_of(check.status)));
    row->addWidget(icon, 0, Qt::AlignTop);
    QVBoxLayout* words = column_layout(nullptr, 0, 4);
    row->addLayout(words, 1);
    words->addWidget(
        plain_paragraph(check.summary, check.status >= doctor::Health::warning ? "heading" : ""));
    if (!check.evidence.empty()) {
        words->addWidget(
            plain_paragraph(fmt::format("{}", fmt::join(check.evidence, "\n")), "muted"));
    }
    if (!check.fix.advice.empty()) {
        words->addWidget(plain_paragraph(check.fix.advice));
    }
    if (!check.fix.commands.empty()) {
        words->addLayout(command_row(check, apply));
    }
    return card;
}

} // namespace

Tone health_tone(doctor::Health health) {
    constexpr std::array tones{Tone::good, Tone::neutral, Tone::warning, Tone::problem};
    return tones.at(static_cast<std::size_t>(health));
}

CheckList::CheckList() : cards_(column_layout(this, 0, 6)) {}

void CheckList::show_checks(const doctor::Checks& checks, const Apply& apply) {
    clear_layout(cards_);
    for (const doctor::Check& check : checks) {
        cards_->addWidget(check_card(check, apply));
    }
    cards_->addStretch();
}

void CheckList::show_message(const std::string& text) {
    clear_layout(cards_);
    cards_->addWidget(plain_paragraph(text, "muted"));
    cards_->addStretch();
}

} // namespace ulpbench
