#include "core/assess/checklist.h"
#include "core/store/catalog/user_catalog.h"
#include "tests/support/activation.h"
#include "tests/ui/sales_job.h"
#include "ui/widgets/block_view.h"

#include <QDialog>
#include <QTableView>
#include <QTest>

#include <algorithm>

namespace rackwright::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

/// docs/job-colocation.md, step by step. The appliance's corrected figures are made up.
class ColocationJob : public SalesJob {
protected:
    ColocationJob() { emptyOwnCatalog(); }
    ~ColocationJob() override { QFile::remove(userCatalogPath()); }

    void emptyOwnCatalog() {
        QFile::remove(userCatalogPath());
        must(workspace.loadOwnItems());
    }

    void describeTheRoom() {
        click("Offer hosting");
        click("Essentials");
        type("IT power", "100");
        type("Air cooling", "80");
        type("Liquid cooling", "80");
        choose("Electrical code", "NEC, 80%");
        choose("Rack circuit", "415 V 60 A 3φ");
        type("Height", "48");
        type("Air cooling per rack", "30");
    }

    void correctAndAddTheAppliance() {
        click("Catalog");
        type("Search the items", "cs-3");
        type("Maximum draw", "24 kW");
        choose("Cooled by", "Liquid");
        type("Heat to liquid", "90%");
        type("Warmest coolant", "25");
        type("Add a source", "Site guide, revision C");
        type("Height", "16");
        type("Weight", "380");
        type("Add to the plan", "2");
        picture("colocation-catalog");
        type("Search the items", "r660");
        type("Add to the plan", "12");
        EXPECT_TRUE(workspace.site().unracked.empty());
        EXPECT_NEAR(inKilowatts(workspace.evaluation().load.heatToLiquid), 2 * 24 * 0.9, 1e-6);
    }

    /// The severity of the worst finding that says `words`.
    std::optional<Severity> findingOn(std::string_view words) const {
        for (const FindingGroup& group : workspace.evaluation().findings) {
            if (group.first().message.find(words) != std::string::npos) {
                return group.first().severity;
            }
        }
        return std::nullopt;
    }

    void checkWaterDoorsAndFloor() {
        click("Site");
        for (const char* unknown : {"Coolant temperature", "door", "floor"}) {
            EXPECT_EQ(findingOn(unknown), Severity::NotAssessed) << unknown;
        }
        click("Air and liquid");
        type("Facility water", "32");
        EXPECT_EQ(workspace.evaluation().verdict, Verdict::NotReady);
        picture("colocation-site");
        type("Facility water", "18");
        click("Floor and route");
        type("Narrowest door", "400");
        EXPECT_EQ(findingOn("door"), Severity::Error);
        type("Narrowest door", "1200");
        type("Lowest door", "2600");
        choose("Route has a lift", "No");
        type("Floor load rating", "1200");
        type("Point load rating", "50");
        EXPECT_EQ(workspace.evaluation().verdict, Verdict::NotReady);
        type("Point load rating", "500");
        EXPECT_EQ(workspace.evaluation().verdict, Verdict::Conditional);
    }

    void assignTheChecklist() {
        click("Audit");
        click("Checklist");
        const std::vector<ChecklistItem> items = checklistOf(plan(), workspace.evaluation());
        const auto guide = std::ranges::find(items, "site-guide", &ChecklistItem::id);
        ASSERT_NE(guide, items.end());
        named<QTableView>("Checklist").selectRow(static_cast<int>(guide - items.begin()));
        type("Owner", "Site manager");
        type("Due", "2031-02-14");
    }

    void priceTheOffer() {
        openCosts();
        click("Hosting offers");
        auto& offers = named<BlockView>("Costs in detail");
        QTest::mouseClick(&offers, Qt::LeftButton, {}, offers.rowRect(3).center());
        settle();
        type("Price per kW-month", "240");
        type("Managed service, monthly", "4000");
        choose("Service level", "Premium");
        EXPECT_THAT(visibleText(), HasSubstr("Colocation: $19,024 a month for 36 months"));
        picture("colocation-offer");
    }

    void expectAColleagueToOpen(const QString& file) {
        const Power power = workspace.evaluation().load.power;
        whenAsked<QDialog>([](QDialog& dialog) { dialog.accept(); });
        press("Ctrl+N");
        makeActive(&window);
        emptyOwnCatalog();
        ASSERT_EQ(workspace.library().equipment.at("cs-3")->draw.sustained, kilowatts(23));
        click("Welcome");
        chooseFileWhenAsked(file);
        click("Open a file");
        const Equipment& appliance = *plan().catalog.equipment.at("cs-3");
        EXPECT_EQ(appliance.chassis.mass, kilograms(380));
        EXPECT_THAT(appliance.info.provenance.sources, testing::Contains("Site guide, revision C"));
        EXPECT_EQ(workspace.evaluation().load.power, power);
        openCosts();
        EXPECT_THAT(visibleText(), HasSubstr("Colocation: $19,024 a month"));

        click("Catalog");
        click("Review the update");
        click("Copy the plan's figures to my catalog");
        EXPECT_EQ(must(loadUserCatalog()).equipment.at("cs-3")->draw.sustained, kilowatts(24));
        EXPECT_THAT(visibleText(), Not(HasSubstr("its own figures")));
    }
};

TEST_F(ColocationJob, GoesFromTheWelcomePageToAQuoteThatAColleagueCanOpen) {
    describeTheRoom();
    correctAndAddTheAppliance();
    checkWaterDoorsAndFloor();
    assignTheChecklist();
    priceTheOffer();

    click("Quote this offer →");
    type("Project", "Appliance colocation");
    type("Client", "Example Research Institute");
    const std::string quote = textOfPdf(exportPdf("quote.pdf"));
    // (2 × 24 + 12 × 0.8) kW × $240, two racks and two cross-connects at $300, and the managed service.
    for (const char* part :
         {"Example Research Institute", "57.6", "$13,824", "Managed service", "$19,024", "99.95%", "Site manager"}) {
        EXPECT_THAT(quote, HasSubstr(part));
    }
    EXPECT_THAT(quote, AllOf(Not(HasSubstr("GPU-hour")), Not(HasSubstr("margin")), Not(HasSubstr("To buy"))));

    click("Readiness audit");
    EXPECT_THAT(textOfPdf(exportPdf("audit.pdf")),
                AllOf(HasSubstr("Site manager"), HasSubstr("Conditional"),
                      testing::AnyOf(HasSubstr("2031-02-14"), HasSubstr("14 Feb 2031"))));
    expectAColleagueToOpen(written("colocation.rackplan", [this] { press("Ctrl+S"); }));
}

} // namespace
} // namespace rackwright::test
