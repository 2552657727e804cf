#include "app/desktop/widgets/markdown_view.h"

#include "app/desktop/widgets/theme.h"

#include <QAbstractTextDocumentLayout>
#include <QDesktopServices>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextTable>

namespace ulpbench {
namespace {

bool is_code_block(const QTextBlock& block) {
    return block.isValid() && block.blockFormat().hasProperty(QTextFormat::BlockCodeLanguage);
}

void style_block(const QTextBlock& block) {
    QTextCursor cursor(block);
    QTextBlockFormat format = block.blockFormat();
    if (is_code_block(block)) {
        format.setBackground(theme().window);
        format.setNonBreakableLines(false);
        format.setTopMargin(is_code_block(block.previous()) ? 0 : 6);
        format.setBottomMargin(is_code_block(block.next()) ? 0 : 10);
    } else if (cursor.currentTable() == nullptr) {
        format.setTopMargin(format.headingLevel() > 1 ? 18 : (block.textList() == nullptr ? 9 : 0));
        format.setBottomMargin(block.textList() == nullptr ? 9 : 4);
        format.setLineHeight(format.headingLevel() > 0 ? 100 : 112,
                             QTextBlockFormat::ProportionalHeight);
    }
    cursor.setBlockFormat(format);
    for (const QTextLayout::FormatRange& range : block.textFormats()) {
        QTextCharFormat letters = range.format;
        if (format.headingLevel() > 0) {
            letters.setProperty(QTextFormat::FontSizeAdjustment,
                                std::max(3 - format.headingLevel(), 0));
        }
        if (letters.fontFixedPitch() || is_code_block(block)) {
            letters.setFontFamilies({code_font().family()});
            letters.setFontPointSize(code_font().pointSizeF());
        }
        if (letters.isAnchor()) {
            letters.setForeground(theme().accent);
        }
        cursor.setPosition(block.position() + range.start);
        cursor.setPosition(cursor.position() + range.length, QTextCursor::KeepAnchor);
        cursor.setCharFormat(letters);
    }
}

void style_table(QTextTable& table) {
    QTextTableFormat format = table.format();
    format.setBorder(1);
    format.setBorderBrush(theme().border);
    format.setBorderStyle(QTextFrameFormat::BorderStyle_Solid);
    format.setBorderCollapse(true);
    format.setCellSpacing(0);
    format.setCellPadding(5);
    format.setBottomMargin(10);
    table.setFormat(format);
}

} // namespace

MarkdownView::MarkdownView() {
    setFrameShape(QFrame::NoFrame);
    setOpenLinks(false);
    document()->setDocumentMargin(16);
    connect(this, &QTextBrowser::anchorClicked, this, [](const QUrl& link) {
        if (link.scheme() == "https" || link.scheme() == "http") {
            QDesktopServices::openUrl(link);
        }
    });
}

void MarkdownView::set_markdown(const QString& markdown) {
    markdown_ = markdown;
    QTextDocument& text = *document();
    text.setMarkdown(markdown,
                     QTextDocument::MarkdownFeatures(QTextDocument::MarkdownDialectGitHub) |
                         QTextDocument::MarkdownNoHTML);
    QTextCursor editing(&text);
    editing.beginEditBlock();
    for (QTextBlock block = text.begin(); block.isValid(); block = block.next()) {
        style_block(block);
    }
    for (QTextFrame* frame : text.rootFrame()->childFrames()) {
        if (auto* table = qobject_cast<QTextTable*>(frame)) {
            style_table(*table);
        }
    }
    editing.endEditBlock();
    moveCursor(QTextCursor::Start);
}

void MarkdownView::scroll_to_heading(const QString& fragment) {
    static const QRegularExpression not_a_letter("\\W");
    const QString wanted = QString(fragment).remove(not_a_letter);
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
        if (block.blockFormat().headingLevel() > 0 &&
            block.text().toLower().remove(not_a_letter) == wanted) {
            verticalScrollBar()->setValue(
                qRound(document()->documentLayout()->blockBoundingRect(block).top()));
            return;
        }
    }
}

void MarkdownView::changeEvent(QEvent* event) {
    QTextBrowser::changeEvent(event);
    if (event->type() == QEvent::StyleChange && !markdown_.isEmpty()) {
        const int scrolled_to = verticalScrollBar()->value();
        set_markdown(markdown_);
        verticalScrollBar()->setValue(scrolled_to);
    }
}

} // namespace ulpbench
