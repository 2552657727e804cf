#include "app/desktop/state/preferences.h"

#include "app/desktop/base/qt_text.h"
#include "core/base/paths.h"

#include <QSettings>

namespace ulpbench {

Preferences::Preferences() : file_(qt_text((config_folder() / "window.ini").string())) {
    const QSettings settings(file_, QSettings::IniFormat);
    for (const QString& key : settings.allKeys()) {
        values_[key] = settings.value(key);
    }
}

void Preferences::set(const QString& key, const QVariant& value) {
    if (values_.value(key) == value) {
        return;
    }
    values_[key] = value;
    writer_.submit(
        nullptr,
        [file = file_, key, value] { QSettings(file, QSettings::IniFormat).setValue(key, value); },
        [] {});
}

} // namespace ulpbench
