// An inline message that stays until it is closed or replaced.
#pragma once

#include "app/desktop/base/notice.h"

#include <QFrame>

class QLabel;
class QPushButton;

namespace ulpbench {

class IconLabel;

class Banner : public QFrame {
public:
    Banner();

    /// One with no text hides the banner.
    void show_notice(const Notice& notice);

private:
    IconLabel* icon_;
    QLabel* text_;
    QPushButton* button_;
    std::function<void()> pressed_;
};

} // namespace ulpbench
