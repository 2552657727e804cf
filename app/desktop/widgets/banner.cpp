#include "app/desktop/widgets/banner.h"

#include "app/desktop/widgets/parts.h"
#include "app/desktop/widgets/theme.h"

#include <QLabel>
#include <QPushButton>
#include <QStyle>
#include <QToolButton>

namespace ulpbench {

Banner::Banner() : icon_(new IconLabel), text_(plain_paragraph()), button_(new QPushButton) {
    setProperty("role", "banner");
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    text_->setObjectName("banner_text");
    button_->setObjectName("banner_button");
    auto* layout = row_layout(this, 5, 8);
    layout->addSpacing(6);
    layout->addWidget(icon_);
    layout->addWidget(text_, 1);
    layout->addWidget(button_);
    layout->addWidget(icon_button("close", "Close the message", [this] { hide(); }));
    connect(button_, &QPushButton::clicked, this, [this] {
        hide();
        std::exchange(pressed_, [] {})();
    });
    hide();
}

void Banner::show_notice(const Notice& notice) {
    setProperty("tone", static_cast<int>(notice.tone));
    style()->polish(this);
    icon_->set_icon(notice.tone == Tone::neutral ? themed_icon("info") : tone_icon(notice.tone));
    text_->setText(qt_text(notice.text).section('\n', 0, 5).left(1200));
    button_->setText(plain_caption(notice.button));
    button_->setVisible(notice.pressed != nullptr);
    pressed_ = notice.pressed;
    setVisible(!notice.text.empty());
}

} // namespace ulpbench
