#include "ui/render/fonts.h"

#include <QDir>
#include <QFontDatabase>

namespace rackwright {
namespace {

#ifdef _WIN32
constexpr const char* windowPlatform = "windows:fontengine=freetype";
// It needs no desktop, and the offscreen platform would see none of the system's fonts.
constexpr const char* windowlessPlatform = windowPlatform;
#else
constexpr const char* windowPlatform = nullptr;
constexpr const char* windowlessPlatform = "offscreen";
#endif

} // namespace

void chooseWindowPlatform() {
    if (windowPlatform != nullptr && qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM")) {
        qputenv("QT_QPA_PLATFORM", windowPlatform);
    }
}

void chooseWindowlessPlatform() {
    qputenv("QT_QPA_PLATFORM", windowlessPlatform);
    qunsetenv("QT_QPA_PLATFORMTHEME");
}

const QStringList& builtInFamilies() {
    static const QStringList families = [] {
        for (const QFileInfo& file : QDir(":/fonts").entryInfoList()) {
            QFontDatabase::addApplicationFont(file.filePath());
        }
        return QStringList{"Inter", "DejaVu Sans", "WenQuanYi Micro Hei"};
    }();
    return families;
}

QString builtInStyle(bool bold) {
    return bold ? "Semi Bold" : "Regular";
}

} // namespace rackwright
