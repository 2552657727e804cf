// The part of CodeEditor that marks lines: the compiler's messages, a point's faults, and each
// line's share of the error and of the time.
#include "app/desktop/code/code_editor.h"
#include "app/desktop/widgets/plain_text.h"
#include "app/desktop/widgets/theme.h"

#include <QHelpEvent>
#include <QToolTip>

#include <cmath>
#include <map>

namespace ulpbench {
namespace {

// Errors, warnings and lost digits each have a marker, an indicator and a style of message.
enum MarkKind { error_mark, warning_mark, loss_mark, mark_kinds };
constexpr int first_marker = 1;
constexpr int first_flag_marker = first_marker + mark_kinds;
constexpr int lit_marker = first_flag_marker + mark_kinds;
constexpr int first_indicator = 8;
constexpr int first_message_style = 200;
/// The first of these is for stale shares, and the others for ever larger ones.
constexpr int first_share_style = 210;
constexpr int share_styles = 6;
constexpr int first_time_style = first_share_style + share_styles;
constexpr int symbol_margin = 1;
constexpr int share_margin = 3;

/// Scintilla does not wrap the text under a line.
QString wrapped(const QString& message, int columns) {
    QStringList lines;
    for (const QString& paragraph : message.left(600).split('\n', Qt::SkipEmptyParts)) {
        lines.emplace_back();
        for (const QString& word : paragraph.simplified().split(' ')) {
            if (!lines.back().isEmpty() && lines.back().size() + word.size() >= columns) {
                lines.emplace_back();
            }
            lines.back() += " " + word;
        }
    }
    return lines.join('\n');
}

/// The share of the error, and beside it that of the time, with a style for each letter. A column
/// is left out if no line has anything for it. Both are named if there is a time.
std::pair<QString, QByteArray> margin_text(const LineNote& note, const std::vector<LineNote>& all) {
    const auto any_has = [&](auto share) {
        return std::ranges::any_of(all,
                                   [&](const LineNote& one) { return (one.*share).has_value(); });
    };
    QString text;
    QByteArray styles;
    const auto add = [&](auto member, const char* word, int first_style) {
        if (!any_has(member)) {
            return;
        }
        const std::optional<double> share = note.*member;
        QString part = QString("%1%2%")
                           .arg(note.is_stale ? "was " : "")
                           .arg(100 * share.value_or(0), 3, 'f', 0) +
                       (any_has(&LineNote::time_share) ? word : "");
        const auto level = std::lround(share.value_or(0) * (share_styles - 2));
        text += share ? part : part.fill(' ');
        styles.append(part.size(),
                      static_cast<char>(first_style + (note.is_stale || !share ? 0 : 1 + level)));
    };
    add(&LineNote::share, " error", first_share_style);
    add(&LineNote::time_share, " time", first_time_style);
    return {text, styles};
}

} // namespace

void CodeEditor::style_marks() {
    const Theme& look = theme();
    const auto define_style = [this](int style, const QColor& ink, const QColor& paper) {
        SendScintilla(SCI_STYLESETFORE, style, ink);
        SendScintilla(SCI_STYLESETBACK, style, paper);
        SendScintilla(SCI_STYLESETFONT, style, code_font().family().toUtf8().constData());
        SendScintilla(SCI_STYLESETSIZE, style, code_font().pointSize());
    };
    for (int kind = 0; const QColor& ink : {look.problem, look.warning, look.lesson}) {
        markerDefine(kind == loss_mark ? DownTriangle : Circle, first_marker + kind);
        markerDefine(Bookmark, first_flag_marker + kind);
        for (const int marker : {first_marker + kind, first_flag_marker + kind}) {
            setMarkerBackgroundColor(ink, marker);
            setMarkerForegroundColor(ink, marker);
        }
        indicatorDefine(SquiggleIndicator, first_indicator + kind);
        setIndicatorForegroundColor(ink, first_indicator + kind);
        define_style(first_message_style + kind++, ink, look.tinted(ink, 0.13));
    }
    for (int level = 0; level < share_styles; ++level) {
        define_style(first_share_style + level, level == 0 ? look.muted : look.text,
                     level == 0 ? look.raised : look.tinted(look.lesson, 0.1 * level));
        define_style(first_time_style + level, level == 0 ? look.muted : look.text,
                     level == 0 ? look.raised : look.tinted(look.accent, 0.1 * level));
    }
    markerDefine(Background, lit_marker);
    setMarkerBackgroundColor(look.tinted(look.accent, 0.2), lit_marker);
    setMarginMarkerMask(symbol_margin, (1 << lit_marker) - 1);
    setMarginType(share_margin, TextMarginRightJustified);
}

void CodeEditor::show_diagnostics(std::vector<Diagnostic> diagnostics) {
    diagnostics_ = std::move(diagnostics);
    marked_columns_ = 0;
    mark_lines();
}

void CodeEditor::show_notes(std::vector<LineNote> notes) {
    if (notes != notes_) {
        notes_ = std::move(notes);
        marked_columns_ = 0;
        mark_lines();
    }
}

void CodeEditor::light_lines(const std::vector<int>& lines) {
    markerDeleteAll(lit_marker);
    for (const int line : lines) {
        markerAdd(line - 1, lit_marker);
    }
    const long top = SendScintilla(SCI_DOCLINEFROMVISIBLE, firstVisibleLine());
    const auto is_in_view = [&](int line) {
        return line > top && line <= top + SendScintilla(SCI_LINESONSCREEN);
    };
    if (!lines.empty() && std::ranges::none_of(lines, is_in_view)) {
        setFirstVisibleLine(static_cast<int>(
            SendScintilla(SCI_VISIBLEFROMDOCLINE, std::max(lines.front() - 2, 0))));
    }
}

void CodeEditor::mark_lines() {
    QString widest;
    for (const LineNote& note : notes_) {
        widest = std::max(widest, margin_text(note, notes_).first,
                          [](const QString& a, const QString& b) { return a.size() < b.size(); });
    }
    setMarginWidth(share_margin, widest.isEmpty() ? "" : widest + "0");
    int room = viewport()->width();
    for (int margin = 0; margin <= share_margin; ++margin) {
        room -= marginWidth(margin);
    }
    const long letter = SendScintilla(SCI_TEXTWIDTH, first_message_style, "0");
    const int columns = std::max(static_cast<int>(room / std::max(letter, 1L)) - 3, 30);
    if (std::exchange(marked_columns_, columns) == columns) {
        return;
    }
    clearAnnotations();
    clearMarginText();
    for (int kind = 0; kind < mark_kinds; ++kind) {
        markerDeleteAll(first_marker + kind);
        markerDeleteAll(first_flag_marker + kind);
        SendScintilla(SCI_SETINDICATORCURRENT, first_indicator + kind);
        SendScintilla(SCI_INDICATORCLEARRANGE, 0UL, static_cast<long>(length()));
    }
    mark_notes();
    mark_diagnostics();
}

void CodeEditor::mark_notes() {
    for (const LineNote& note : notes_) {
        const int row = note.line - 1;
        const int kind =
            !note.fault ? loss_mark : (note.fault == Tone::problem ? error_mark : warning_mark);
        if (const auto [text, styles] = margin_text(note, notes_); note.share || note.time_share) {
            SendScintilla(SCI_MARGINSETTEXT, row, text.toLatin1().constData());
            SendScintilla(SCI_MARGINSETSTYLES, row, styles.constData());
        }
        if (note.fault) {
            markerAdd(row, first_flag_marker + kind);
        } else if (note.cancels) {
            markerAdd(row, first_marker + loss_mark);
        }
        if (note.stands_out) {
            annotate(row, wrapped(qt_text(note.text), marked_columns_), first_message_style + kind);
        }
    }
}

void CodeEditor::mark_diagnostics() {
    std::map<int, const Diagnostic*> gravest;
    for (const Diagnostic& diagnostic : diagnostics_) {
        if (diagnostic.line > 0 && diagnostic.severity != Severity::note) {
            const Diagnostic*& kept = gravest[std::min(diagnostic.line, lines())];
            kept = kept != nullptr && kept->severity >= diagnostic.severity ? kept : &diagnostic;
        }
    }
    for (const auto& [line, diagnostic] : gravest) {
        const int kind = diagnostic->severity == Severity::error ? error_mark : warning_mark;
        const long from = position_of(line, diagnostic->column);
        const long to = SendScintilla(SCI_WORDENDPOSITION, from, 1L);
        markerAdd(line - 1, first_marker + kind);
        SendScintilla(SCI_SETINDICATORCURRENT, first_indicator + kind);
        SendScintilla(SCI_INDICATORFILLRANGE, from,
                      std::min(std::max(to - from, 1L), length() - from));
        annotate(line - 1, wrapped(qt_text(diagnostic->message), marked_columns_),
                 first_message_style + kind);
    }
}

bool CodeEditor::viewportEvent(QEvent* event) {
    if (event->type() != QEvent::ToolTip) {
        return QsciScintilla::viewportEvent(event);
    }
    const auto* help = static_cast<QHelpEvent*>(event);
    const long position =
        SendScintilla(SCI_POSITIONFROMPOINT, help->x(), static_cast<long>(help->y()));
    const auto note = std::ranges::find(notes_, SendScintilla(SCI_LINEFROMPOSITION, position) + 1,
                                        &LineNote::line);
    QToolTip::showText(help->globalPos(), note == notes_.end() ? "" : plain_tip(note->text), this);
    return true;
}

} // namespace ulpbench
