#include "ui/render/pictures.h"

#include "ui/render/qt_text.h"
#include "ui/render/shape_painter.h"

#include <QBuffer>
#include <QImage>
#include <QPainter>
#include <QSvgGenerator>

namespace rackwright {
namespace {

/// XML cannot hold control characters at all.
std::string printable(std::string text) {
    std::ranges::replace_if(text, [](char letter) { return static_cast<unsigned char>(letter) < ' '; }, ' ');
    return text;
}

void paint(QPaintDevice& device, const Drawing& drawing, double scale, const Theme& theme) {
    QPainter painter(&device);
    painter.scale(scale, scale);
    ShapePainter(theme).paint(painter, drawing);
}

} // namespace

Result<std::string> encodeSvg(const Drawing& drawing, const std::string& title) {
    constexpr int dotsPerInch = 127;
    constexpr double scale = dotsPerInch / 25.4;
    Drawing plain = drawing;
    for (Shape& shape : plain.shapes) {
        if (auto* lettering = std::get_if<Lettering>(&shape)) {
            lettering->text = printable(lettering->text);
        }
    }
    QBuffer file;
    QSvgGenerator svg;
    svg.setOutputDevice(&file);
    svg.setResolution(dotsPerInch);
    svg.setSize((QSizeF(drawing.width, drawing.height) * scale).toSize());
    svg.setViewBox(QRect({}, svg.size()));
    // Before 6.5, Qt writes a title without escaping it.
    const QString name = qs(printable(title));
    svg.setTitle(QT_VERSION < QT_VERSION_CHECK(6, 5, 0) ? name.toHtmlEscaped() : name);
    svg.setDescription("Drawn by Rackwright");
    paint(svg, plain, scale, Theme::of(Shade::Light));
    return file.data().toStdString();
}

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
    paint(image, drawing, scale, theme);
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
