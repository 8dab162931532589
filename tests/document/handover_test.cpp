#include "core/document/blocks/matrix_blocks.h"
#include "core/document/blocks/wording.h"
#include "core/document/drawings/floor_drawing.h"
#include "core/document/reports/report.h"
#include "tests/support/patterns.h"
#include "tests/support/plans.h"
#include "tests/support/programs.h"
#include "ui/render/pdf.h"

namespace rackwright::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Handover : public testing::Test {
protected:
    std::string printed(Report report, const Plan& plan) const {
        const QString path = scratch.path("report.pdf");
        must(writePdf(reportOf(report, plan, builtInCatalog(), {20'000}), Paper::A4, path));
        return textOfPdf(path);
    }

    static Plan hosted() {
        return must(
            designed("{hardware: [{type: cs-3}], placement: {blanking: yes}, site: {racks: {units: 48}}, costs: "
                     "{deal: hosting, energy_per_kwh: 0.1, pue: 1.5, utilisation: 1, offers: {colocation: {price: 240, "
                     "sla: premium}}}, documents: {print: [site, architecture]}}"));
    }

    Scratch scratch;
};

TEST_F(Handover, AQuoteHasItsOwnServiceLevelAndItsEnergy) {
    // 23 kW × 730 h × 1.5, at $0.10.
    EXPECT_THAT(printed(Report::Proposal, hosted()),
                AllOf(HasSubstr("Service level: premium"), HasSubstr("99.95%"), Not(HasSubstr("Basic")),
                      HasSubstr("Rate per kWh $0.10"), HasSubstr("$2,519, for 25,185 kWh")));
}

TEST_F(Handover, BlankingPanelsUseNoSpace) {
    EXPECT_THAT(printed(Report::Proposal, hosted()), AllOf(HasSubstr("blanking panel"), HasSubstr("Space 15 U 48 U"),
                                                           HasSubstr("1 × Cerebras CS-3 in 1 rack")));
}

TEST_F(Handover, AQuoteListsAssignedOpenItemsWithoutTheirEvidence) {
    Plan plan = hosted();
    EXPECT_THAT(printed(Report::Proposal, plan), Not(HasSubstr("Open items")));
    Paperwork paperwork;
    paperwork.answers["lead-times"] = {AnswerStatus::Open, "Private remark", "Buyer", "2031-03-01"};
    paperwork.answers["site-guide"] = {AnswerStatus::Blocked, "", "Surveyor", "2031-02-14"};
    paperwork.answers["fire"] = {AnswerStatus::Done, "Letter", "Warden"};
    plan.paperwork = Shared(Paperwork(paperwork));
    const std::string text = printed(Report::Proposal, plan);
    EXPECT_THAT(text, AllOf(HasSubstr("Surveyor 14 Feb 2031"), HasSubstr("Buyer 1 Mar 2031"),
                            Not(HasSubstr("Private remark")), Not(HasSubstr("Warden"))));
    EXPECT_LT(text.find("Surveyor"), text.find("Buyer"));

    paperwork.sections["quote"] = false;
    plan.paperwork = Shared(Paperwork(paperwork));
    EXPECT_THAT(printed(Report::Proposal, plan), Not(HasSubstr("Surveyor")));
}

TEST_F(Handover, EachCableHasItsEndsKindAndLength) {
    const Plan plan = must(designed("{hardware: [{type: dgx-h100, count: 2}], fabric: {switch: qm9700}}"));
    EXPECT_THAT(printed(Report::Install, plan),
                hasPattern("C00001 compute 1 leaf-01:1/1 A0[0-9] U[0-9]+ K1 [0-9.]+ m"));
}

TEST(MatrixHeading, NamesThePlansSystemWhereThatIsNotTheLeader) {
    const Plan plan =
        must(designed("workloads: [{name: Chat, kind: llm-inference, model: llama-3.1-70b, concurrency: 200}]"));
    Matrix matrix = rankSystems(plan, plan.workloads.front(), builtInCatalog());
    EXPECT_THAT(std::get<Heading>(matrixBlocks(matrix, 6).front()).text, HasSubstr("this workload"));
    matrix.candidates.front().serversInPlan = 0;
    Candidate& other = matrix.candidates.at(2);
    other.serversInPlan = 7;
    const std::vector<Block> blocks = matrixBlocks(matrix, 6);
    EXPECT_EQ(std::get<Heading>(blocks.at(0)).text, "Chat: the plan has 7 × " + other.name);
    EXPECT_THAT(std::get<Paragraph>(blocks.at(1)).text, HasSubstr(matrix.candidates.front().name + " ranks first"));
}

TEST(Citations, PutRepositoriesInWordsAndKeepAllElse) {
    EXPECT_EQ(citationOf("owner/types:devices/Server Maker/R1.yaml"), "owner, repository “types”, file R1.yaml");
    EXPECT_EQ(citationOf("Second-hand: owner/notes@6867e83:docs/a.md (transcribes manuals)"),
              "Second-hand: owner, repository “notes”, revision 6867e83, file a.md (transcribes manuals)");
    for (const char* kept : {"https://example.com/a/b", "Second-hand: https://example.com/a (price)", "guide/rev-C",
                             "Site guide, revision C: a/b", "Second-hand: example.com/page", ""}) {
        EXPECT_EQ(citationOf(kept), kept);
    }
}

TEST(FloorKey, NamesOnlyWhatIsDrawn) {
    const Site site = evaluate(planWithRacks(2)).site;
    std::vector<std::string> words;
    for (const Shape& shape : drawFloorSheet(floorPlanOf(site, site.rooms.front()), 178, 185).shapes) {
        if (const auto* lettering = std::get_if<Lettering>(&shape)) {
            words.push_back(lettering->text);
        }
    }
    EXPECT_THAT(words, AllOf(testing::Contains("Existing rack"), Not(testing::Contains("Planned rack")),
                             Not(testing::Contains("CDU"))));
}

} // namespace
} // namespace rackwright::test
