#include "ui/widgets/appearance.h"

#include <QApplication>
#include <QFile>
#include <QPalette>

namespace rackwright {
namespace {

Shade currentShade = Shade::Light;

QPalette paletteOf(const Theme& colours) {
    QPalette palette(colours.colour(Ink::Surface), colours.colour(Ink::Canvas));
    const std::initializer_list<std::pair<QPalette::ColorRole, Ink>> roles{
        {QPalette::Base, Ink::Surface},     {QPalette::AlternateBase, Ink::Subtle},
        {QPalette::Text, Ink::Text},        {QPalette::WindowText, Ink::Text},
        {QPalette::ButtonText, Ink::Text},  {QPalette::PlaceholderText, Ink::Faint},
        {QPalette::Highlight, Ink::Accent}, {QPalette::HighlightedText, Ink::OnFill},
        {QPalette::Link, Ink::Accent},
    };
    for (const auto& [role, ink] : roles) {
        palette.setColor(role, colours.colour(ink));
    }
    return palette;
}

} // namespace

void applyTheme(Shade shade) {
    currentShade = shade;
    QFile sheet(":/style.qss");
    if (qApp->styleSheet().isEmpty()) {
        QApplication::setStyle("Fusion");
    }
    QApplication::setFont(theme().font(theme().size("body")));
    QApplication::setPalette(paletteOf(theme()));
    qApp->setStyleSheet(theme().filledIn(sheet.open(QIODevice::ReadOnly) ? sheet.readAll() : QByteArray()));
    // A new style brings back the system's own fonts for menus and tables.
    QApplication::setFont(theme().font(theme().size("body")));
}

const Theme& theme() {
    return Theme::of(currentShade);
}

} // namespace rackwright
