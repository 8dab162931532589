#include "ui/render/fonts.h"
#include "ui/render/pictures.h"
#include "ui/render/qt_text.h"
#include "ui/render/scripts.h"
#include "ui/render/shape_painter.h"

#include <QXmlStreamWriter>

namespace rackwright {
namespace {

QString svgNumber(double value) {
    return QString::number(std::round(value * 1000) / 1000, 'g', 10);
}

/// Writes each shape as the one element that SVG has for it, in millimetres.
class SvgShapes {
public:
    explicit SvgShapes(QXmlStreamWriter& xml) : xml_(xml) {}

    void operator()(const Patch& patch) const {
        const Box box = Box::between(patch.box.corner(), {patch.box.right(), patch.box.bottom()});
        start("rect", {{"x", box.x}, {"y", box.y}, {"width", box.width}, {"height", box.height}});
        if (patch.radius > 0) {
            xml_.writeAttribute("rx", svgNumber(patch.radius));
        }
        colour("fill", theme_.colour(patch.fill));
        outline(patch.outline, patch.thickness, patch.dashed);
        xml_.writeEndElement();
    }

    void operator()(const Stroke& stroke) const {
        start("line",
              {{"x1", stroke.box.x}, {"y1", stroke.box.y}, {"x2", stroke.box.right()}, {"y2", stroke.box.bottom()}});
        outline(stroke.ink, stroke.thickness, stroke.dashed);
        xml_.writeEndElement();
    }

    void operator()(const Facet& facet) const {
        QStringList points;
        for (const Spot corner : facet.corners) {
            points.append(svgNumber(facet.box.x + corner.x) + "," + svgNumber(facet.box.y + corner.y));
        }
        start("polygon", {});
        xml_.writeAttribute("points", points.join(' '));
        colour("fill", colourOf(facet, theme_));
        outline(facet.outline, facet.thickness, false);
        xml_.writeEndElement();
    }

    /// It is anchored, so that it stays aligned in a viewer that has another typeface.
    void operator()(const Lettering& lettering) const {
        const ShapePainter::Line line = measure_.lineOf(lettering);
        const bool centred = lettering.align == Align::Centre;
        const double anchor = lettering.align == Align::Left ? 0 : line.width / (centred ? 2 : 1);
        start("text", {{"x", line.start.x() + anchor}, {"y", line.start.y()}, {"font-size", lettering.size}});
        if (lettering.align != Align::Left) {
            xml_.writeAttribute("text-anchor", centred ? "middle" : "end");
        }
        if (lettering.bold) {
            xml_.writeAttribute("font-weight", "600");
        }
        colour("fill", theme_.colour(lettering.ink));
        xml_.writeCharacters(fitForXml(line.text));
        xml_.writeEndElement();
    }

private:
    void start(const char* element, std::initializer_list<std::pair<const char*, double>> measures) const {
        xml_.writeStartElement(element);
        for (const auto& [name, value] : measures) {
            xml_.writeAttribute(name, svgNumber(value));
        }
    }

    void colour(const QString& part, const QColor& value) const {
        xml_.writeAttribute(part, value.alpha() == 0 ? "none" : value.name());
        if (value.alpha() > 0 && value.alpha() < 255) {
            xml_.writeAttribute(part + "-opacity", svgNumber(value.alphaF()));
        }
    }

    void outline(Ink ink, double thickness, bool dashed) const {
        if (ink == Ink::None) {
            return;
        }
        colour("stroke", theme_.colour(ink));
        xml_.writeAttribute("stroke-width", svgNumber(thickness));
        if (dashed) {
            xml_.writeAttribute("stroke-dasharray", svgNumber(4 * thickness) + " " + svgNumber(2 * thickness));
        }
    }

    QXmlStreamWriter& xml_;
    const Theme& theme_ = Theme::of(Shade::Light);
    ShapePainter measure_{theme_};
};

} // namespace

Result<std::string> encodeSvg(const Drawing& drawing, const std::string& title) {
    QByteArray file;
    QXmlStreamWriter xml(&file);
    xml.setAutoFormatting(true);
    xml.setAutoFormattingIndent(0);
    xml.writeStartDocument();
    xml.writeStartElement("svg");
    xml.writeAttribute("xmlns", "http://www.w3.org/2000/svg");
    xml.writeAttribute("width", svgNumber(drawing.width) + "mm");
    xml.writeAttribute("height", svgNumber(drawing.height) + "mm");
    xml.writeAttribute("viewBox", "0 0 " + svgNumber(drawing.width) + " " + svgNumber(drawing.height));
    xml.writeAttribute("font-family", builtInFamilies().join(", ") + ", sans-serif");
    xml.writeAttribute("stroke-linejoin", "bevel");
    xml.writeTextElement("title", fitForXml(qs(title)));
    xml.writeTextElement("desc", "Drawn by Rackwright");
    const SvgShapes shapes(xml);
    for (const Shape& shape : drawing.shapes) {
        std::visit(shapes, shape);
    }
    xml.writeEndDocument();
    return file.toStdString();
}

} // namespace rackwright
