#include "ui/render/pictures.h"

#include "ui/render/qt_text.h"
#include "ui/render/shape_painter.h"

#include <QBuffer>
#include <QImage>
#include <QPainter>

namespace rackwright {

Result<std::string> encodePng(const Drawing& drawing, const std::string& title) {
    return encodePngIn(Theme::of(Shade::Light), drawing, title);
}

Result<std::string> encodePngIn(const Theme& theme, const Drawing& drawing, const std::string& title) {
    constexpr double mostPixels = 60e6;
    constexpr double longestSide = 30'000;
    constexpr double finest = 8;
    constexpr double coarsest = 3;
    const double scale = std::min({finest, std::sqrt(mostPixels / (drawing.width * drawing.height)),
                                   longestSide / std::max(drawing.width, drawing.height)});
    if (scale < coarsest) {
        return fail("the drawing is too large for a legible PNG; export one room, or use SVG");
    }
    QImage image((QSizeF(drawing.width, drawing.height) * scale).toSize(), QImage::Format_RGB32);
    image.fill(Qt::white);
    QPainter painter(&image);
    painter.scale(scale, scale);
    ShapePainter(theme).paint(painter, drawing);
    painter.end();
    image.setText("Title", qs(title));
    image.setDotsPerMeterX(qRound(scale * 1000));
    image.setDotsPerMeterY(qRound(scale * 1000));
    QBuffer file;
    if (!image.save(&file, "PNG")) {
        return fail("there is not enough memory for the picture");
    }
    return file.data().toStdString();
}

} // namespace rackwright
