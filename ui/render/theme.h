#pragma once

#include "core/document/drawings/ink.h"

#include <QColor>
#include <QFont>
#include <QString>

namespace rackwright {

enum class Shade { Light, Dark };

/// The colours and sizes of `resources/theme.json`. It never changes, so any thread may read it.
class Theme {
public:
    static const Theme& of(Shade shade);

    /// A copy in a company's colour. An invalid colour changes nothing.
    Theme withAccent(const QColor& accent) const;

    Shade shade() const { return shade_; }
    QColor colour(Ink ink) const { return colours_.at(static_cast<std::size_t>(ink)); }
    /// In pixels, by its name in the theme file: "body", "caption", "gap", "margin" and so on.
    int size(const QString& name) const { return sizes_.at(name); }
    QFont font(int pixels, bool bold = false) const;

    /// A style sheet with each `@name` replaced by that colour or size.
    QString filledIn(QString styleSheet) const;

private:
    explicit Theme(Shade shade);

    Shade shade_;

    std::array<QColor, namesOf<Ink>.size()> colours_;
    std::map<QString, int> sizes_;
};

} // namespace rackwright
