#include "ui/render/theme.h"

#include "ui/render/fonts.h"
#include "ui/render/qt_text.h"

#include <QFile>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

namespace rackwright {

const Theme& Theme::of(Shade shade) {
    static const Theme light(Shade::Light);
    static const Theme dark(Shade::Dark);
    return shade == Shade::Light ? light : dark;
}

Theme::Theme(Shade shade) : shade_(shade) {
    QFile file(":/theme.json");
    const QJsonDocument theme = QJsonDocument::fromJson(file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray());

    for (const Named<Ink>& ink : namesOf<Ink>) {
        const QString value =
            theme["colours"][qs(ink.key)][shade == Shade::Light ? "light" : "dark"].toString("transparent");
        colours_.at(static_cast<std::size_t>(ink.value)) = QColor(value);
    }
    const QJsonObject sizes = theme["sizes"].toObject();
    for (const QString& name : sizes.keys()) {
        sizes_.emplace(name, sizes[name].toInt());
    }
}

Theme Theme::withAccent(const QColor& accent) const {
    Theme branded = *this;
    if (accent.isValid()) {
        branded.colours_.at(static_cast<std::size_t>(Ink::Accent)) = accent;
    }
    return branded;
}

QFont Theme::font(int pixels, bool bold) const {
    QFont font(builtInFamilies());
    font.setStyleHint(QFont::SansSerif, QFont::NoSubpixelAntialias);
    font.setPixelSize(pixels);
    font.setWeight(bold ? QFont::DemiBold : QFont::Normal);
    font.setHintingPreference(QFont::PreferNoHinting);
    return font;
}

QString Theme::filledIn(QString styleSheet) const {
    const auto replace = [&](const QString& name, const QString& value) {
        styleSheet.replace(QRegularExpression("@" + name + "(?![a-z-])"), value);
    };
    for (const Named<Ink>& ink : namesOf<Ink>) {
        replace(qs(ink.key), colour(ink.value).name());
    }
    for (const auto& [name, pixels] : sizes_) {
        replace(name, QString::number(pixels) + "px");
    }
    return styleSheet;
}

} // namespace rackwright
