#pragma once

#include "core/document/document.h"
#include "core/plan/project.h"
#include "ui/render/theme.h"

#include <QImage>

class QPainter;

namespace rackwright {

/// In millimetres.
QSizeF sizeOf(Paper paper);
inline constexpr double sideMargin = 16;

/// Where a heading landed.
struct Bookmark {
    Heading heading;
    std::size_t page = 0;
    double y = 0;
};

/// A line of the contents, and the bookmark that it leads to.
struct PageLink {
    std::size_t page = 0;
    Box box;
    std::size_t bookmark = 0;
};

/// A document as whole pages, with their headers and footers. The preview, the PDF and the printer all paint these.
struct Pages {
    std::vector<Drawing> sheets;
    std::vector<Bookmark> bookmarks;
    std::vector<PageLink> links;
    Theme theme = Theme::of(Shade::Light);
    QImage logo;
    /// For each sheet.
    std::vector<Box> logoBoxes;

    /// One unit of the painter is one millimetre.
    void paint(QPainter& painter, std::size_t page) const;
};

Pages paginate(const Document& document, Paper paper);

/// Null where the brand has none that can be read.
QImage logoOf(const Brand& brand);

} // namespace rackwright
