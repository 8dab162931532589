#include "core/document/reports/cautions.h"
#include "core/document/reports/proposal.h"
#include "core/import/brief/brief_file.h"
#include "core/store/catalog/catalog_json.h"
#include "tests/support/costs.h"
#include "tests/support/patterns.h"
#include "tests/support/plans.h"
#include "tests/support/programs.h"
#include "tests/support/test_files.h"
#include "ui/render/pagination.h"
#include "ui/render/pdf.h"

#include <gmock/gmock.h>

namespace rackwright::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

class Selling : public testing::Test {
protected:
    std::string printed(Report report) const {
        must(writePdf(reportOf(report, plan, builtInCatalog(), day), Paper::A4, scratch.path("report.pdf")));
        return textOfPdf(scratch.path("report.pdf"));
    }

    void change(const std::function<void(Paperwork&)>& edit) {
        Paperwork paperwork = *plan.paperwork;
        edit(paperwork);
        plan.paperwork = Shared(std::move(paperwork));
    }

    std::string price() const { return Currency{"EUR"}.exact(costed(plan).bill.total()); }

    static constexpr Date day{20'000};
    Scratch scratch;
    Plan plan = must(designFromFile(sourcePath("resources/examples/clinic-assistant.yaml"), builtInCatalog()));
};

TEST_F(Selling, AProposalIsShortAndHasItsPriceOnItsFirstPageOfText) {
    plan.costs = withTerms(plan.costs, {{"discount", "15%"}, {"margin", "20%"}});
    EXPECT_LE(paginate(reportOf(Report::Proposal, plan, builtInCatalog(), day), Paper::A4).sheets.size(), 5);
    const std::string text = printed(Report::Proposal);
    EXPECT_LT(text.find(price()), text.find("Your needs"));
    EXPECT_THAT(
        text, AllOf(HasSubstr("Next steps"), Not(HasSubstr("Rent")), Not(HasSubstr("€0")), Not(HasSubstr("Appendix"))));

    change([](Paperwork& paperwork) { paperwork.sections = {{"appendix", true}, {"sourcing", true}}; });
    const std::string whole = printed(Report::Proposal);
    EXPECT_THAT(whole, AllOf(HasSubstr("Appendix A: Systems compared"), HasSubstr("Rent on demand")));
    for (const char* internal : {"Price book", "Base load", "Costs page", "argin of", "Your cost"}) {
        EXPECT_THAT(whole, Not(HasSubstr(internal)));
    }
}

TEST_F(Selling, FiguresInEditedTextFollowThePlan) {
    const ProposalWording wording = generatedWording(plan, builtInCatalog(), day);
    const std::string before = price();
    change([&](Paperwork& paperwork) {
        paperwork.texts["summary"] =
            withFigureNames("Dear board. " + wording.texts.at(ProposalSection::Summary) + " In short, " + before + ".",
                            wording.figures);
    });
    plan.costs = withTerms(plan.costs, {{"discount", "10%"}});
    EXPECT_THAT(printed(Report::Proposal),
                AllOf(HasSubstr("Dear board."), HasSubstr("In short, " + price()), Not(HasSubstr(before))));
}

TEST(LiveFigures, NeverTakePartOfALongerFigure) {
    const LiveFigures figures{{"price", "€12"}, {"racks", "2 racks"}};
    const std::string stored = withFigureNames("€12, not €12,500 or €12M; 12 racks, 2 racks. {oops}", figures);
    EXPECT_EQ(stored, "{price}, not €12,500 or €12M; 12 racks, {racks}. {oops}");
    EXPECT_EQ(withFigures(stored, {{"price", "{racks}"}, {"racks", "3"}}),
              "{racks}, not €12,500 or €12M; 12 racks, 3. {oops}");
    EXPECT_THAT(fixedFiguresIn(stored, figures, {"EUR"}), ElementsAre("€12,500", "€12M", "{oops}"));
}

TEST_F(Selling, AHostingOfferNeverPrintsThePriceOfTheEquipment) {
    plan.costs = withTerms(plan.costs, {{"offers.lease.price", "9000"}});
    EXPECT_THAT(printed(Report::Proposal), AllOf(HasSubstr(price()), Not(HasSubstr("Monthly"))));
    plan.costs = withTerms(plan.costs, {{"deal", "hosting"}});
    change([](Paperwork& paperwork) {
        paperwork.texts["summary"] = "It comes to {price}.";
        paperwork.sections["appendix"] = true;
    });
    for (const Report report : {Report::Proposal, Report::Quote}) {
        EXPECT_THAT(printed(report), AllOf(HasSubstr("Monthly total"), Not(HasSubstr(price()))));
    }
}

TEST_F(Selling, AQuoteHasItsNumberItsPartsItsTermsAndAPlaceToSign) {
    plan.costs = withTerms(plan.costs, {{"quote.number", "Q-17"},
                                        {"quote.date", "2027-02-01"},
                                        {"quote.valid_days", "14"},
                                        {"quote.payment", "<b>Net 30"}});
    EXPECT_THAT(printed(Report::Quote),
                AllOf(HasSubstr("Quote Q-17"), HasSubstr("15 Feb 2027"), HasSubstr("<b>Net 30"),
                      HasSubstr("host memory"), hasPattern("Net total.*Tax at 19%.*Gross total"), HasSubstr(price()),
                      HasSubstr("Signature")));
}

TEST_F(Selling, EstimatesAndPricesBelowCostArePointedOut) {
    plan.costs = withTerms(plan.costs, {{"margin", "10%"}, {"discount", "10%"}});
    const Cautions level = cautionsBefore(Report::Quote, plan, builtInCatalog(), day);
    EXPECT_THAT(level.belowCost, IsEmpty());
    EXPECT_THAT(level.unconfirmed, ElementsAre(HasSubstr("still at a catalog estimate")));
    plan.costs = withTerms(plan.costs, {{"discount", "11%"}});
    EXPECT_THAT(cautionsBefore(Report::Proposal, plan, builtInCatalog(), day).belowCost,
                testing::Contains(HasSubstr("below your cost")));
    EXPECT_TRUE(cautionsBefore(Report::Audit, plan, builtInCatalog(), day).empty());
}

} // namespace
} // namespace rackwright::test
