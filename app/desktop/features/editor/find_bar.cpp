#include "app/desktop/features/editor/find_bar.h"

#include "app/desktop/code/code_editor.h"
#include "app/desktop/widgets/parts.h"

#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QToolButton>

namespace ulpbench {
namespace {

QToolButton* search_switch(const QString& text, const QString& meaning) {
    auto* button = named(new QToolButton, "find_" + text, meaning);
    button->setText(text);
    button->setToolTip(meaning);
    button->setCheckable(true);
    return button;
}

} // namespace

FindBar::FindBar(std::function<CodeEditor*()> editor)
    : editor_(std::move(editor)), wanted_(named(new QLineEdit, "find_text", "Find")),
      replacement_(named(new QLineEdit, "replace_text", "Replace with")),
      match_case_(search_switch("Aa", "Match the letter case")),
      whole_words_(search_switch("ab", "Whole words only")), outcome_(plain_label({}, "muted")),
      replace_row_(new QWidget) {
    setProperty("role", "foot");
    setAttribute(Qt::WA_StyledBackground);
    wanted_->setPlaceholderText("Find");
    replacement_->setPlaceholderText("Replace with");
    QHBoxLayout* find_row = row_layout(nullptr, 0, 3);
    find_row->addWidget(wanted_, 1);
    find_row->addWidget(outcome_);
    find_row->addWidget(match_case_);
    find_row->addWidget(whole_words_);
    find_row->addWidget(icon_button("up", "Find the one before", [this] { find_next(false); }));
    find_row->addWidget(icon_button("down", "Find the next", [this] { find_next(true); }));
    find_row->addWidget(icon_button("close", "Close", [this] { dismiss(); }));
    auto* one = named(new QPushButton("Replace"), "replace_one", "Replace");
    auto* all = named(new QPushButton("All"), "replace_all", "Replace all");
    QHBoxLayout* row = row_layout(replace_row_, 0, 3);
    row->addWidget(replacement_, 1);
    row->addWidget(one);
    row->addWidget(all);
    QVBoxLayout* layout = column_layout(this, 5, 4);
    layout->addLayout(find_row);
    layout->addWidget(replace_row_);
    connect(wanted_, &QLineEdit::textEdited, this, [this] { search(true, false); });
    connect(wanted_, &QLineEdit::returnPressed, this, [this] { find_next(true); });
    connect(replacement_, &QLineEdit::returnPressed, this, &FindBar::replace_one);
    connect(one, &QPushButton::clicked, this, &FindBar::replace_one);
    connect(all, &QPushButton::clicked, this, &FindBar::replace_all);
    hide();
}

void FindBar::open(bool with_replace) {
    if (const CodeEditor* editor = editor_()) {
        if (editor->hasSelectedText() && !editor->selectedText().contains('\n')) {
            wanted_->setText(editor->selectedText());
        }
        replace_row_->setVisible(with_replace);
        outcome_->clear();
        show();
        wanted_->selectAll();
        wanted_->setFocus();
    }
}

void FindBar::find_next(bool forwards) {
    search(forwards, forwards);
}

bool FindBar::search(bool forwards, bool past_selection) {
    CodeEditor* editor = editor_();
    if (editor == nullptr) {
        return false;
    }
    int line = 0;
    int index = 0;
    const long from = editor->SendScintilla(past_selection ? CodeEditor::SCI_GETSELECTIONEND
                                                           : CodeEditor::SCI_GETSELECTIONSTART);
    editor->lineIndexFromPosition(static_cast<int>(from), &line, &index);
    const bool found = editor->findFirst(wanted_->text(), false, match_case_->isChecked(),
                                         whole_words_->isChecked(), true, forwards, line, index);
    outcome_->setText(found || wanted_->text().isEmpty() ? "" : "Not found");
    return found;
}

void FindBar::replace_one() {
    if (search(true, false)) {
        editor_()->replace(replacement_->text());
        search(true, true);
    }
}

void FindBar::replace_all() {
    CodeEditor* editor = editor_();
    if (editor == nullptr) {
        return;
    }
    int count = 0;
    editor->beginUndoAction();
    for (bool found = editor->findFirst(wanted_->text(), false, match_case_->isChecked(),
                                        whole_words_->isChecked(), false, true, 0, 0);
         found; found = editor->findNext()) {
        editor->replace(replacement_->text());
        ++count;
    }
    editor->endUndoAction();
    outcome_->setText(QString("%1 replaced").arg(count));
}

void FindBar::dismiss() {
    hide();
    if (CodeEditor* editor = editor_()) {
        editor->setFocus();
    }
}

bool FindBar::event(QEvent* event) {
    if (event->type() == QEvent::KeyPress &&
        static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape) {
        dismiss();
        return true;
    }
    return QWidget::event(event);
}

} // namespace ulpbench
