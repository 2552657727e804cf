// Markdown, set in the colours of the theme. HTML in it stays text.
#pragma once

#include <QTextBrowser>

namespace ulpbench {

class MarkdownView : public QTextBrowser {
public:
    /// Web links open in the browser; `anchorClicked` tells of all links.
    MarkdownView();

    void set_markdown(const QString& markdown);
    /// To the heading that a link such as "#exit-codes" names.
    void scroll_to_heading(const QString& fragment);

protected:
    void changeEvent(QEvent* event) override;

private:
    QString markdown_;
};

} // namespace ulpbench
