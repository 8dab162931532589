#include "ui/render/scripts.h"

#include <QRegularExpression>

#include <algorithm>

namespace rackwright {
namespace {

bool runsLeftwards(QChar letter) {
    return letter.direction() == QChar::DirR || letter.direction() == QChar::DirAL;
}

} // namespace

bool needsShaping(const QString& text) {
    return std::ranges::any_of(text, [](QChar letter) {
        const QChar::Script script = letter.unicode() < 0x300 ? QChar::Script_Latin : letter.script();
        return script != QChar::Script_Latin && script != QChar::Script_Common && script != QChar::Script_Greek &&
               script != QChar::Script_Cyrillic && script != QChar::Script_Han;
    });
}

QString withDirectionMarks(QString text) {
    if (!needsShaping(text) || std::ranges::none_of(text, runsLeftwards)) {
        return text;
    }
    // Without a mark, the figure in "NAME: 2 × DGX" would be drawn as a part of the name.
    static const QRegularExpression separator(R"((?=(: |, | · | → )[ -~]))");
    const QChar leftToRight(0x200E);
    return leftToRight + text.replace(separator, leftToRight);
}

QString fitForXml(QString text) {
    std::ranges::replace_if(
        text, [](QChar letter) { return letter.unicode() < ' ' || letter.unicode() >= 0xFFFE; }, QChar(' '));
    return text;
}

} // namespace rackwright
