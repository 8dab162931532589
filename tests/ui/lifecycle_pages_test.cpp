#include "core/plan/edits/facility_edits.h"
#include "core/plan/edits/phase_edits.h"
#include "core/plan/edits/tap_edits.h"
#include "tests/support/activation.h"
#include "tests/support/lived_in_hall.h"
#include "tests/support/plans.h"
#include "tests/ui/facility_fixture.h"
#include "ui/shell/intent_question.h"
#include "ui/widgets/block_view.h"
#include "ui/widgets/plant_dialog.h"

#include <QInputDialog>
#include <QMessageBox>
#include <QPushButton>

namespace rackwright::test {
namespace {

using testing::HasSubstr;

class LifecyclePages : public FacilityTest {
protected:
    LifecyclePages() { workspace.reset(livedInHall()); }

    void rateTheBusway(double rating, const QString& answer) {
        whenAsked<QMessageBox>([answer](QMessageBox& question) {
            EXPECT_THAT(question.text().toStdString(), HasSubstr("Busway A: breaker or busbar: from 400 A to"));
            for (QAbstractButton* button : question.buttons()) {
                if (button->text().remove('&') == answer) {
                    button->click();
                }
            }
        });
        Plant busway = unitNamed(workspace.site(), "Busway A");
        busway.rating = amperes(rating);
        workspace.apply("Rate it", setPlant(plan(), busway));
        makeActive(&window);
    }
};

TEST_F(LifecyclePages, AnEditOfWhatExistsAsksWhatItIs) {
    workspace.setIntentAsker([this](const QStringList& changes) { return askIntent(changes, workspace, &window); });
    rateTheBusway(500, "Cancel");
    EXPECT_FALSE(workspace.modified());
    rateTheBusway(630, "Correct the record");
    EXPECT_EQ(unitNamed(plan().baseline, "Busway A").rating, amperes(630));
    workspace.undoStack().undo();
    rateTheBusway(600, "Plan it as work");
    EXPECT_EQ(unitNamed(plan().baseline, "Busway A").rating, amperes(400));
    EXPECT_EQ(plannedStepsOf(plan()).size(), 1);
}

TEST_F(LifecyclePages, ThePlantIsSizedAsOneStepAndRacksAreFedFromABusway) {
    workspace.reset(must(designed("hardware: [{type: gb200-nvl72, count: 6}]")));
    showPage(PageId::Power);
    PlantDialog dialog(workspace, &window);
    dialog.show();
    ASSERT_TRUE(QTest::qWaitFor([&] { return !dialog.busy(); }, 60'000));
    EXPECT_THAT(dialog.findChild<BlockView*>()->accessibleDescription().toStdString(), HasSubstr("Transformer"));
    EXPECT_FALSE(workspace.modified());
    dialog.accept();
    makeActive(&window);
    EXPECT_EQ(workspace.undoStack().count(), 1);
    awaited("Every single failure", "Transformer 1A");
    illustrate("plant");
    const RackId rack = allRacks(workspace.site()).front()->id;
    showPage(PageId::Racks);
    workspace.selectRack(rack);
    type("Its way for A", "21");
    EXPECT_EQ(tapOf(workspace.site(), rack, 0).second->position, 21);
    workspace.undoStack().setIndex(0);
    EXPECT_TRUE(workspace.site().plant.empty());
}

TEST_F(LifecyclePages, APhaseIsNamedSizedAndInstalled) {
    workspace.reset(filled(plan(), 4, "r760xa"));
    showPage(PageId::Phases);
    type("Name", "Pilot");
    click("Add a phase");
    type("Name", "Growth");
    type("To be live on", "2031-06-01");
    type("GPUs that it adds", "14");
    EXPECT_THAT(awaited("Phases", "1 Jun 2031"), HasSubstr("Growth"));
    awaited("The site on that day", "Space");
    illustrate("phases");
    click("Mark this phase as installed");
    EXPECT_EQ(allDevices(plan().baseline).size(), allDevices(workspace.site()).size());
    press("Ctrl+Z");
    EXPECT_EQ(phasesOf(plan()).size(), 2);
}

TEST_F(LifecyclePages, CapacityIsGivenByRackAndByTenant) {
    showPage(PageId::Capacity);
    click("Usable power");
    EXPECT_THAT(awaited("What can be added", "more can be added"), HasSubstr("27.9 kW"));
    illustrate("capacity");
    click("By tenant");
    EXPECT_EQ(named<QTableView>("Usable and stranded power").model()->rowCount(), 3);
}

TEST_F(LifecyclePages, ARevisionIsIssuedAndComparedWithThePlan) {
    showPage(PageId::Revisions);
    whenAsked<QInputDialog>([](QInputDialog& dialog) { dialog.accept(); });
    click("Issue a revision…");
    makeActive(&window);
    ASSERT_EQ(plan().revisions.size(), 1);
    workspace.apply("Add", filled(plan(), 5, "r760xa", 2));
    EXPECT_THAT(awaited("Comparison", "Added 2 devices"), HasSubstr("UPS, at its tightest"));
    illustrate("revisions");
}

} // namespace
} // namespace rackwright::test
