#include "ui/render/shape_painter.h"

#include "ui/render/fonts.h"
#include "ui/render/qt_text.h"
#include "ui/render/scripts.h"

#include <QPainter>
#include <QRegularExpression>
#include <QTextLayout>
#include <QVarLengthArray>

namespace rackwright {
namespace {

// Text is set at one large size and scaled, so that it measures the same on every device and at every zoom.
constexpr int em = 100;

QFont scalableFont(const Theme& theme, bool bold, bool shaped) {
    QFont font = theme.font(em, bold);
    // By name, or another release of the typeface that the system has could be taken.
    font.setStyleName(builtInStyle(bold));
    // Shaping swaps in alternate brackets and dashes, which cannot be copied back out of a PDF.
    if (!shaped) {
        font.setStyleStrategy(static_cast<QFont::StyleStrategy>(QFont::PreferNoShaping | QFont::NoSubpixelAntialias));
    }
    return font;
}

QPen penOf(const QColor& colour, double thickness, bool dashed) {
    return {colour, thickness, dashed ? Qt::DashLine : Qt::SolidLine, Qt::FlatCap};
}

QString oneLine(const std::string& text) {
    return qs(text).simplified();
}

constexpr QChar wordJoiner(0x2060);

/// So that no line parts "A/L1" or "21 kW", or starts with a separator.
QString withTies(QString text) {
    static const QRegularExpression shortSlash(R"(\b(\w{1,3}/)(?=\w))");
    static const QRegularExpression tiedSpace(
        R"((?<=\d) (?=(kW|kVA|W|kg|lb|A|V|U|m|mm|ms|ft|°C|°F)\b)| (?=[·×] )|(?<=≥) )");
    return text.replace(shortSlash, "\\1" + QString(wordJoiner)).replace(tiedSpace, QChar(QChar::Nbsp));
}

} // namespace

QColor colourOf(const Facet& facet, const Theme& theme) {
    const QColor full = theme.colour(facet.fill);
    const auto lit = [&](int part) { return qRound(part * facet.light); };
    return {lit(full.red()), lit(full.green()), lit(full.blue()), qRound(full.alpha() * facet.opacity)};
}

ShapePainter::ShapePainter(const Theme& theme)
    : theme_(&theme), faces_{Typeface(scalableFont(theme, false, false)), Typeface(scalableFont(theme, true, false)),
                             Typeface(scalableFont(theme, false, true)), Typeface(scalableFont(theme, true, true))} {}

const ShapePainter::Typeface& ShapePainter::faceFor(const QString& text, bool bold) const {
    return faces_.at((needsShaping(text) ? 2U : 0U) + (bold ? 1U : 0U));
}

void ShapePainter::paint(QPainter& painter, const Drawing& drawing) const {
    painter.save();
    painter.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing);
    for (const Shape& shape : drawing.shapes) {
        std::visit([&](const auto& known) { paint(painter, known); }, shape);
    }
    painter.restore();
}

void ShapePainter::paintWithin(QPainter& painter, const Drawing& drawing, const Box& within) const {
    const double pixel = 1 / painter.worldTransform().m11();
    const Box reach = within.inset(-4 * pixel, -4 * pixel);
    // Smoothing the edges of so many faces takes longer than a frame.
    const bool crowded = drawing.shapes.size() > 2500;
    painter.save();
    for (const Shape& shape : drawing.shapes) {
        const Box box = std::visit([](const auto& known) { return known.box; }, shape);
        const auto* patch = std::get_if<Patch>(&shape);
        const auto* lettering = std::get_if<Lettering>(&shape);
        if (!Box::between(box.corner(), {box.right(), box.bottom()}).overlaps(reach) ||
            (lettering != nullptr && lettering->size < 3 * pixel)) {
            continue;
        }
        const bool plain = patch != nullptr && patch->outline == Ink::None && patch->radius < pixel;
        if (const bool smooth = !plain && !(crowded && std::holds_alternative<Facet>(shape));
            painter.testRenderHint(QPainter::Antialiasing) != smooth) {
            painter.setRenderHint(QPainter::Antialiasing, smooth);
        }
        if (plain) {
            painter.fillRect(rectOf(box), theme_->colour(patch->fill));
        } else {
            std::visit([&](const auto& known) { paint(painter, known); }, shape);
        }
    }
    painter.restore();
}

void ShapePainter::paint(QPainter& painter, const Patch& patch) const {
    painter.setBrush(patch.fill == Ink::None ? QBrush() : QBrush(theme_->colour(patch.fill)));
    painter.setPen(patch.outline == Ink::None ? QPen(Qt::NoPen)
                                              : penOf(theme_->colour(patch.outline), patch.thickness, patch.dashed));
    painter.drawRoundedRect(rectOf(patch.box), patch.radius, patch.radius);
}

void ShapePainter::paint(QPainter& painter, const Stroke& stroke) const {
    painter.setPen(penOf(theme_->colour(stroke.ink), stroke.thickness, stroke.dashed));
    painter.drawLine(QLineF(stroke.box.x, stroke.box.y, stroke.box.right(), stroke.box.bottom()));
}

void ShapePainter::paint(QPainter& painter, const Facet& facet) const {
    QVarLengthArray<QPointF, 8> points;
    for (const Spot corner : facet.corners) {
        points.append({facet.box.x + corner.x, facet.box.y + corner.y});
    }
    painter.setBrush(colourOf(facet, *theme_));
    painter.setPen(facet.outline == Ink::None ? QPen(Qt::NoPen)
                                              : penOf(theme_->colour(facet.outline), facet.thickness, false));
    painter.drawPolygon(points.data(), static_cast<int>(points.size()));
}

ShapePainter::Line ShapePainter::lineOf(const Lettering& lettering) const {
    QString text = withDirectionMarks(oneLine(lettering.text));
    const QFontMetricsF& metrics = faceFor(text, lettering.bold).metrics;
    const double scale = lettering.size / em;
    const double room = lettering.box.width / scale;
    double width = metrics.horizontalAdvance(text);
    if (width > room + 1) {
        text = metrics.elidedText(text, Qt::ElideRight, room);
        width = metrics.horizontalAdvance(text);
    }
    const double indent =
        lettering.align == Align::Left ? 0 : (room - width) / (lettering.align == Align::Centre ? 2 : 1);
    return {text,
            {lettering.box.x + indent * scale, lettering.box.middle().y + metrics.capHeight() / 2 * scale},
            width * scale};
}

void ShapePainter::paint(QPainter& painter, const Lettering& lettering) const {
    const Line line = lineOf(lettering);
    const QTransform outer = painter.transform();
    painter.translate(line.start);
    painter.scale(lettering.size / em, lettering.size / em);
    painter.setFont(faceFor(line.text, lettering.bold).font);
    painter.setPen(theme_->colour(lettering.ink));
    painter.drawText(QPointF(), line.text);
    painter.setTransform(outer);
}

double ShapePainter::widthOf(const std::string& text, double size, bool bold) const {
    const QString line = withDirectionMarks(oneLine(text));
    return faceFor(line, bold).metrics.horizontalAdvance(line) * size / em;
}

std::vector<std::string> ShapePainter::wrapped(const std::string& text, double size, bool bold, double width) const {
    if (widthOf(text, size, bold) <= width) {
        return {text};
    }
    const QString plain = oneLine(text);
    const Typeface& face = faceFor(plain, bold);
    // In a column too narrow for a figure and its unit, they part.
    constexpr double leastForTies = 9;
    const QString whole = width > leastForTies * size ? withTies(plain) : plain;
    QTextLayout layout(whole, face.font);
    QTextOption option;
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    layout.setTextOption(option);
    std::vector<std::string> lines;
    layout.beginLayout();
    for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine()) {
        // A line that ends at a space is measured a hair narrower than it is drawn by itself.
        line.setLineWidth(width * 0.997 * em / size);
        lines.push_back(whole.mid(line.textStart(), line.textLength()).remove(wordJoiner).simplified().toStdString());
    }
    layout.endLayout();
    return lines;
}

} // namespace rackwright
