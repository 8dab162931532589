#include "core/document/drawings/plot_drawing.h"
#include "tests/support/programs.h"
#include "tests/support/test_files.h"
#include "ui/render/pdf.h"
#include "ui/render/pictures.h"
#include "ui/render/shape_painter.h"

#include <QXmlStreamReader>

namespace rackwright::test {
namespace {

using testing::HasSubstr;

PlotDrawing twoCurves() {
    return {{"Time",
             "Tokens",
             {{"a", "First", {{0, 0}, {10, 100}}}, {"b", "Second", {{0, 0}, {5, 10}, {10, 20}}}},
             8,
             true},
            "a",
            11,
            [](const std::string& text, double size, bool) { return static_cast<double>(text.size()) * size / 2; }};
}

TEST(Svg, HasOneElementForEachShapeAndKeepsTextAsText) {
    Drawing drawing{100, 50};
    drawing.add(Patch{{1, 2, 30, 4}, Ink::Accent, 1.5});
    drawing.add(Stroke{{0, 10, 20, -5}, Ink::Text, 0.5, true});
    drawing.add(Facet::through({{0, 0}, {4, 0}, {4, 3}}, Ink::Gpu, 0.5));
    drawing.add(Lettering{{10, 20, 80, 6}, "<b>R&D</b> 机房\x01", 3, Ink::Text, Align::Right});
    drawing.add(Lettering{{10, 30, 12, 6}, "Far too long for its box"});
    const std::string svg = must(encodeSvg(drawing, "A <title>"));
    std::vector<std::string> elements;
    std::string words;
    for (QXmlStreamReader xml(QByteArray::fromStdString(svg)); !xml.atEnd();) {
        if (xml.readNext() == QXmlStreamReader::StartElement) {
            elements.push_back(xml.name().toString().toStdString());
        }
        words += xml.isCharacters() ? xml.text().toString().toStdString() : "";
        ASSERT_FALSE(xml.hasError()) << xml.errorString().toStdString();
    }
    EXPECT_THAT(elements, testing::ElementsAre("svg", "title", "desc", "rect", "line", "polygon", "text", "text"));
    EXPECT_THAT(words, testing::AllOf(HasSubstr("A <title>"), HasSubstr("<b>R&D</b> 机房"), HasSubstr("…")));
    EXPECT_THAT(svg, testing::AllOf(HasSubstr(R"(width="100mm")"), HasSubstr(R"(x1="0" y1="10" x2="20" y2="5")"),
                                    HasSubstr(R"(points="0,0 4,0 4,3")"), HasSubstr(R"(<text x="90")")));
}

TEST(Fonts, ADocumentInSeveralScriptsUsesOnlyThoseBuiltIn) {
    const Scratch scratch;
    const std::string text = "Größe Ωμέγα Жук 机房 ラック 서버 מרכז مركز ✓ ≥ →";
    must(writePdf({.blocks = {Heading{text}, Paragraph{text}}}, Paper::A4, scratch.path("scripts.pdf")));
    const QStringList lines =
        QString::fromStdString(runProgram("pdffonts", {scratch.path("scripts.pdf")}).out).trimmed().split('\n');
    ASSERT_GE(lines.size(), 5);
    for (const QString& line : lines.mid(2)) {
        EXPECT_THAT(line.toStdString(),
                    testing::AnyOf(HasSubstr("Inter"), HasSubstr("DejaVuSans"), HasSubstr("WenQuanYi")));
    }
}

TEST(PlotShapes, AClickChoosesTheCurveThatPassesThere) {
    const PlotDrawing plot = twoCurves();
    const Box area = plot.areaWithin(500, 300);
    const auto at = [&](double x, double y) {
        return plot.systemAt(
            {area.x + area.width * x / plot.across().top, area.bottom() - area.height * y / plot.up().top}, area);
    };
    EXPECT_EQ(at(5, 50), "a");
    EXPECT_EQ(at(7.5, 15), "b");
    EXPECT_EQ(at(2, 90), "");
}

TEST(PlotShapes, TheAxesTheTargetAndTheLegendAreLetteredWithinTheDrawing) {
    std::vector<std::string> texts;
    for (const Shape& shape : twoCurves().draw(500, 300).shapes) {
        if (const auto* lettering = std::get_if<Lettering>(&shape)) {
            EXPECT_TRUE((Box{0, 0, 500, 300}.contains(lettering->box.middle().x, lettering->box.middle().y)))
                << lettering->text;
            texts.push_back(lettering->text);
        }
    }
    EXPECT_THAT(texts, testing::IsSupersetOf({"0", "10", "100", "Time", "Tokens", "Target", "First", "Second"}));
}

} // namespace

} // namespace rackwright::test
