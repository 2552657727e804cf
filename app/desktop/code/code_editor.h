// One text in an editor, with compiler messages under their lines.
#pragma once

#include "app/desktop/code/syntax.h"
#include "core/results/finding.h"

#include <Qsci/qsciscintilla.h>

namespace ulpbench {

class CodeEditor : public QsciScintilla {
public:
    enum class Use { edit, read };

    CodeEditor(Syntax syntax, Use use);

    /// The very bytes, whether or not they are UTF-8.
    std::string content() const;
    /// Replaces only the part that differs, as one step that can be undone.
    void set_content(const std::string& text);
    /// Hears of every change but those of `set_content`.
    std::function<void()> edited;

    void show_diagnostics(std::vector<Diagnostic> diagnostics);
    /// Both count from 1.
    void go_to(int line, int column);
    void toggle_comment();
    /// In points above the usual size.
    void set_zoom(int points);

protected:
    bool event(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void apply_look();
    void fit_margin();
    void mark_diagnostics();
    long position_of(int line, int column) const;

    Syntax syntax_;
    std::vector<Diagnostic> diagnostics_;
    int marked_columns_ = 0;
    bool is_being_set_ = false;
};

} // namespace ulpbench
