// Find and replace, below the editor.
#pragma once

#include <QWidget>

#include <functional>

class QLabel;
class QLineEdit;
class QToolButton;

namespace ulpbench {

class CodeEditor;

class FindBar : public QWidget {
public:
    /// `editor` gives the one to search; null if none is shown.
    explicit FindBar(std::function<CodeEditor*()> editor);

    void open(bool with_replace);
    /// From the selection on, and round the end.
    void find_next(bool forwards);

protected:
    bool event(QEvent* event) override;

private:
    bool search(bool forwards, bool past_selection);
    void replace_one();
    void replace_all();
    void dismiss();

    std::function<CodeEditor*()> editor_;
    QLineEdit* wanted_;
    QLineEdit* replacement_;
    QToolButton* match_case_;
    QToolButton* whole_words_;
    QLabel* outcome_;
    QWidget* replace_row_;
};

} // namespace ulpbench
