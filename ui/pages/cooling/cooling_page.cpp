#include "ui/pages/cooling/cooling_page.h"

#include "core/design/cluster/fittings.h"
#include "core/document/blocks/cooling_blocks.h"
#include "core/document/blocks/cooling_outage.h"
#include "core/plan/fields/site_fields.h"
#include "ui/widgets/block_view.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/findings_table.h"
#include "ui/widgets/limits_forms.h"
#include "ui/widgets/outage_bar.h"
#include "ui/widgets/plant_panel.h"
#include "ui/widgets/tab_panel.h"

#include <QGuiApplication>
#include <QMenu>
#include <QPushButton>

namespace rackwright {
namespace {

class CoolingPanel : public PlantPanel {
public:
    explicit CoolingPanel(Workspace& workspace) : PlantPanel(workspace, {PlantKind::Cooler, PlantKind::Cdu}) {}

protected:
    void buildSettings() override {
        setTitles(CoolingPage::tr("Cooling"),
                  CoolingPage::tr("For the whole site. A zone may differ: see the Site page."));
        const FieldTarget<RackLimits> racks = rackLimitsOf(workspace(), std::nullopt);
        form().addSection(CoolingPage::tr("Air"));
        addFieldRows(form(), workspace(), rackFields(), racks,
                     {"cooling.method", "cooling.density_kw", "cooling.supply_air_c", "cooling.humidity",
                      "cooling.ashrae_class"});
        addFieldRows(form(), workspace(), siteFields(), standardsOf(workspace()), {"altitude_m"});
        form().addSection(CoolingPage::tr("Liquid"));
        addFieldRows(form(), workspace(), rackFields(), racks,
                     {"cooling.water_c", "cooling.approach_k", "cooling.coolant", "cooling.coolant_rise_k"});
        form().addSection(CoolingPage::tr("Energy"));
        addFieldRows(form(), workspace(), siteFields(), standardsOf(workspace()), {"energy."});
    }
};

} // namespace

CoolingPage::CoolingPage(Workspace& workspace)
    : Page(workspace), banner_(new BlockView(tr("Where the heat goes"))), units_(new BlockView(tr("Coolers and CDUs"))),
      balance_(new BlockView(tr("Air and liquid balance"))), energy_(new BlockView(tr("Design PUE"))),
      panel_(new CoolingPanel(workspace)), chooseCdus_(makeButton(tr("Choose CDUs"), ButtonRole::Primary, [&workspace] {
          workspace.applyLong(tr("Choose CDUs"), [&] { return chooseCdus(workspace.plan(), workspace.catalog()); });
      })) {
    auto* tabs =
        new TabPanel("cooling/tab",
                     {{tr("Balance"), makeReading({banner_, units_, balance_})},
                      {tr("Energy"), makeReading({energy_})},
                      {tr("Findings"), new FindingsTable(workspace, {Resource::AirCooling, Resource::LiquidCooling})}});
    QPushButton* add = panel_->makeAddButton();
    addAction(add->menu()->menuAction());
    tabs->tools()->addWidget(new OutageBar(workspace));
    tabs->tools()->addWidget(add);
    tabs->tools()->addWidget(chooseCdus_);
    chooseCdus_->setToolTip(tr("Plans the cheapest CDUs that carry the heat to liquid with any one of them out"));
    QHBoxLayout* row = makeRow(this, 0, 0);
    row->addWidget(tabs, 1);
    row->addWidget(panel_);

    units_->setRowAction([this](std::size_t index) {
        toggleOutage(this->workspace(), {Outage::Kind::Unit, rowUnits_.at(index)},
                     QGuiApplication::keyboardModifiers());
    });
    refreshOn(&Workspace::evaluationChanged);
    refreshOn(&Workspace::selectionChanged);
    refreshOn(&Workspace::outagesChanged);
}

void CoolingPage::refresh() {
    const Evaluation& evaluation = workspace().evaluation();
    rowUnits_ = coolingUnitsOf(*evaluation.facility);
    std::vector<Block> units = coolingUnitBlocks(*evaluation.facility, workspace().outages());
    if (!rowUnits_.empty()) {
        units.insert(units.begin(),
                     Heading{tr("Coolers and CDUs: click one to fail it, and to edit it").toStdString()});
    }
    const auto selected = std::ranges::find_if(
        rowUnits_, [this](PlantId id) { return workspace().selection().things.contains({id.value}); });
    chooseCdus_->setVisible(evaluation.load.heatToCdus > Power{} &&
                            std::ranges::count(evaluation.site.plant, PlantKind::Cdu, &Plant::kind) == 0);
    banner_->setBlocks(
        {coolingOutageBanner(evaluation.facility->cooling, workspace().outages()).value_or(coolingBanner(evaluation))});
    units_->setBlocks(std::move(units));
    units_->markRow(selected != rowUnits_.end() ? std::optional<std::size_t>(selected - rowUnits_.begin())
                                                : std::nullopt);
    balance_->setBlocks(balanceBlocks(evaluation));
    energy_->setBlocks(energyBlocks(evaluation));
    panel_->refresh();
}

} // namespace rackwright
