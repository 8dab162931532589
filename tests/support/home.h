#pragma once

#include <QSettings>
#include <QTemporaryDir>

namespace rackwright::test {

/// While it lasts, neither this program nor those that it starts touch the real user's catalog or settings.
class ScratchHome {
public:
    ScratchHome() {
        qputenv("RACKWRIGHT_DATA", folder_.filePath("data").toUtf8());
        QSettings::setDefaultFormat(QSettings::IniFormat);
        QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, folder_.path());
    }

    QString filePath(const QString& name) const { return folder_.filePath(name); }

private:
    QTemporaryDir folder_;
};

/// A QDrag completes on the minimal platform, but never on the offscreen one.
inline constexpr const char* minimalPlatform = "minimal:enable_fonts:freetype";

} // namespace rackwright::test
