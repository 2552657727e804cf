// What the window remembers between launches, in window.ini. Each change is written at once.
#pragma once

#include "app/desktop/base/work_thread.h"

#include <QVariant>

namespace ulpbench {

class Preferences {
public:
    Preferences();

    QVariant get(const QString& key, const QVariant& otherwise = {}) const {
        return values_.value(key, otherwise);
    }
    void set(const QString& key, const QVariant& value);

private:
    QString file_;
    QVariantMap values_;
    WorkThread writer_{[](const Error&) {}};
};

} // namespace ulpbench
