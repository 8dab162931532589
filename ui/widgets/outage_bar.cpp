#include "ui/widgets/outage_bar.h"

#include "core/plan/edits/facility_edits.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/plant_panel.h"

namespace rackwright {

OutageBar::OutageBar(Workspace& workspace) {
    QPushButton* restore = makeButton(tr("Restore"), ButtonRole::Primary, [&workspace] { workspace.setFailed({}); });
    QPushButton* keep = makeButton(tr("Keep out for maintenance"), ButtonRole::Plain, [&workspace] {
        if (workspace.apply(tr("Take out for maintenance"), setMaintenance(workspace.plan(), workspace.outages()))) {
            workspace.setFailed({});
        }
    });
    QPushButton* end = makeButton(tr("End the maintenance"), ButtonRole::Plain, [&workspace] {
        workspace.apply(tr("End the maintenance"), setMaintenance(workspace.plan(), {}));
    });
    QHBoxLayout* row = makeRow(this, 0, 6);
    for (QPushButton* button : {end, keep, restore}) {
        row->addWidget(button);
    }
    const auto reread = [=, &workspace] {
        restore->setVisible(!workspace.failed().empty());
        keep->setVisible(!workspace.failed().empty());
        end->setVisible(!workspace.site().maintenance.empty());
    };
    connect(&workspace, &Workspace::outagesChanged, this, reread);
    connect(&workspace, &Workspace::planChanged, this, reread);
    reread();
}

void toggleOutage(Workspace& workspace, const Outage& outage, Qt::KeyboardModifiers keys) {
    Outages failed = workspace.failed();
    if (std::erase(failed, outage) == 0) {
        if (!keys.testAnyFlags(Qt::ControlModifier | Qt::ShiftModifier)) {
            failed.clear();
        }
        failed.push_back(outage);
    }
    workspace.setFailed(failed);
    selectUnitOf(workspace, outage);
}

} // namespace rackwright
