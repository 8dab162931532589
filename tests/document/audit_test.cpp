#include "core/base/format.h"
#include "core/base/measures.h"
#include "core/document/blocks/wording.h"
#include "core/document/reports/audit.h"
#include "core/document/reports/report.h"
#include "core/import/brief/brief_file.h"
#include "tests/support/home.h"
#include "tests/support/patterns.h"
#include "tests/support/plans.h"
#include "tests/support/programs.h"
#include "ui/render/fonts.h"
#include "ui/render/pdf.h"
#include "ui/render/shape_painter.h"

#include <QDir>
#include <QGuiApplication>

namespace rackwright::test {
namespace {

using testing::HasSubstr;
using testing::Not;

Document auditOf(const Plan& plan) {
    return readinessAudit(plan, evaluate(plan), "14 January 2027");
}

std::vector<Plan> examples() {
    std::vector<Plan> plans;
    for (const QFileInfo& file : QDir(":/examples").entryInfoList({"*.yaml"})) {
        plans.push_back(must(designFromFile(file.filePath(), builtInCatalog())));
    }
    return plans;
}

class Audit : public testing::Test {
protected:
    std::string printed(const Plan& plan) const {
        must(writePdf(auditOf(plan), Paper::A4, path));
        return textOfPdf(path);
    }

    Scratch scratch;
    QString path = scratch.path("audit.pdf");
};

TEST_F(Audit, PrintsTheEvaluationsTotalsAndEveryRackAsText) {
    ASSERT_FALSE(examples().empty());
    for (const Plan& plan : examples()) {
        const Evaluation evaluation = evaluate(plan);
        const std::string text = printed(plan);
        EXPECT_THAT(text, HasSubstr("Readiness audit: " + plan.project.name));
        EXPECT_THAT(text, HasSubstr(std::string(labelOf(evaluation.verdict))));
        EXPECT_THAT(text, HasSubstr("Sustained " + formatKilowatts(evaluation.load.power)));
        for (const char* part :
             {"The tightest limits", "Findings", "Rack elevations", "Assumptions", "Sign-off", "desk assessment"}) {
            EXPECT_THAT(text, HasSubstr(part));
        }
        for (const auto& assessment : evaluation.racks) {
            EXPECT_THAT(text, HasSubstr(assessment->rack->name));
        }
    }
}

TEST_F(Audit, LeadsWithTheErrorAndShowsItsWorking) {
    const std::string text = printed(filled(planWithRacks(1, {.feeds = feedsOf(2, 400, 32)}), 0, "dgx-h100", 3));
    EXPECT_THAT(text, HasSubstr("Not ready: 2 of 3 DGX H100 fit today Power is the limit. A01:"));
    EXPECT_THAT(text, HasSubstr("30.6 kW 21.1 kW ✗ 9.5 kW short"));
    EXPECT_THAT(text, HasSubstr("√3 × 400 V line to line × 32 A × 100% (IEC)"));
    EXPECT_THAT(text, HasSubstr("IT power 30.6 kW Not stated ? Not assessed"));
}

TEST_F(Audit, IsAllVectorsWithItsFontsEmbedded) {
    printed(examples().front());
    const std::string images = runProgram("pdfimages", {"-list", path}).out;
    EXPECT_EQ(std::ranges::count(images, '\n'), 2) << images;
    EXPECT_THAT(runProgram("pdffonts", {path}).out, hasPattern("Inter.* yes "));
}

TEST_F(Audit, ShowsMarkupAndOtherScriptsAsTyped) {
    Plan plan = planWithRacks(1);
    plan.project = {"<b>R&D</b> (H-100)", "北京机房 Ørsted"};
    const std::string text = printed(plan);
    EXPECT_THAT(text, HasSubstr("<b>R&D</b> (H-100)"));
    EXPECT_THAT(text, HasSubstr("北京机房"));
    EXPECT_THAT(text, HasSubstr("Ørsted"));
}

TEST_F(Audit, PrintsIdenticalRacksOnce) {
    const Plan plan = must(designed("hardware: [{type: dgx-h100, count: 1000}]"));
    EXPECT_LE(paginate(auditOf(plan), Paper::A4).sheets.size(), 16U);
    EXPECT_THAT(printed(plan), HasSubstr("A01 and 199 alike"));
}

TEST_F(Audit, PageOneShowsTheSuppliesThatALostFeedLeaves) {
    const std::string text = printed(filled(planWithRacks(1, {.feeds = feedsOf(2, 400, 32)}), 0, "dgx-h100", 1));
    EXPECT_THAT(text, HasSubstr("4 3 ! Runs slowed"));
}

TEST(ShownUnits, ProseIsConvertedOnlyWhereAFigureHasAWholeUnit) {
    const std::string prose = "1,219 mm, 75 kg/m² × C, 5 K, 20 °C, 0.5 m. 0.4 kg/kWh, 3 months, 12 ms, 2 m³";
    EXPECT_EQ(inShownUnits({}, prose), prose);
    EXPECT_EQ(inShownUnits({.imperial = true}, prose),
              "48 in, 15.4 psf × C, 9 °F, 68 °F, 1.6 ft. 0.4 kg/kWh, 3 months, 12 ms, 2 m³");
}

TEST_F(Audit, CopesWithAnEmptyPlan) {
    const std::string text = printed(newPlan("Empty"));
    EXPECT_THAT(text, HasSubstr("nothing is racked yet"));
    EXPECT_THAT(text, Not(HasSubstr("Rack elevations")));
}

void expectWithinThePage(const Drawing& page) {
    const ShapePainter measure(Theme::of(Shade::Light));
    for (const Shape& shape : page.shapes) {
        if (const auto* words = std::get_if<Lettering>(&shape)) {
            EXPECT_TRUE(words->box.x > 10 && words->box.right() < page.width - 10 &&
                        words->box.bottom() < page.height - 8)
                << words->text;
            EXPECT_LE(measure.widthOf(words->text, words->size, words->bold), words->box.width + 0.05) << words->text;
        }
    }
}

TEST(Pagination, ClipsNoTextOnEitherPaper) {
    for (const Plan& plan : examples()) {
        for (const Report report : {Report::Audit, Report::Proposal, Report::Install}) {
            const Document document = reportOf(report, plan, builtInCatalog(), {20'000});
            for (const Paper paper : {Paper::A4, Paper::Letter}) {
                std::ranges::for_each(paginate(document, paper).sheets, expectWithinThePage);
            }
        }
    }
}

} // namespace
} // namespace rackwright::test

int main(int argc, char** argv) {
    testing::InitGoogleTest(&argc, argv);
    const rackwright::test::ScratchHome home;
    rackwright::chooseWindowlessPlatform();
    const QGuiApplication application(argc, argv);
    return RUN_ALL_TESTS();
}
