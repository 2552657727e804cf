#include "app/desktop/widgets/plain_text.h"

#include <QLabel>
#include <QPainter>
#include <QStyle>

namespace ulpbench {
namespace {

class ElidedLabel : public QLabel {
public:
    QSize minimumSizeHint() const override { return {0, QLabel::minimumSizeHint().height()}; }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        const QRect room = contentsRect();
        style()->drawItemText(&painter, room, static_cast<int>(alignment()), palette(), isEnabled(),
                              fontMetrics().elidedText(text(), Qt::ElideRight, room.width()),
                              foregroundRole());
    }
};

QLabel* made_plain(QLabel* label, std::string_view text, const char* role) {
    label->setTextFormat(Qt::PlainText);
    label->setText(qt_text(text));
    label->setProperty("role", role);
    return label;
}

} // namespace

QString plain_tip(std::string_view text) {
    if (text.empty()) {
        return {};
    }
    const QString plain = qt_text(text.substr(0, 4000));
    const bool wraps = std::ranges::any_of(plain.split('\n'),
                                           [](const QString& line) { return line.size() > 80; });
    return QString("<p style='white-space:%1'>%2</p>")
        .arg(wraps ? "pre-wrap" : "pre", plain.toHtmlEscaped());
}

QString plain_caption(std::string_view text) {
    return qt_text(text).replace('&', "&&");
}

QLabel* plain_label(std::string_view text, const char* role) {
    return made_plain(new QLabel, text, role);
}

QLabel* plain_paragraph(std::string_view text, const char* role) {
    QLabel* label = plain_label(text, role);
    label->setWordWrap(true);
    label->setMinimumWidth(1);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    return label;
}

QLabel* plain_line(std::string_view text, const char* role) {
    return made_plain(new ElidedLabel, text, role);
}

} // namespace ulpbench
