#include "ui/pages/inventory/inventory_page.h"

#include "core/plan/bounds.h"
#include "core/plan/edits/retyping.h"
#include "core/plan/occupancy.h"
#include "ui/pages/inventory/model_cells.h"
#include "ui/pages/inventory/model_inspector.h"
#include "ui/widgets/controls.h"

#include <QAction>
#include <QStackedLayout>

#include <algorithm>
#include <map>

namespace rackwright {

InventoryPage::InventoryPage(Workspace& workspace, QMenu* exports)
    : Page(workspace), stack_(new QStackedLayout(this)), headline_(makeParagraph({}, TextRole::Title)),
      detail_(makeParagraph({}, TextRole::Muted)), table_(new RowsView(tr("Models"), modelHeadings())),
      inspector_(new ModelInspector(workspace)) {
    stack_->addWidget(makeEmptyState(
        tr("Bring your own room"),
        tr("Import the workbook, CSV file or NetBox export that lists its equipment, just as it is.\nYou can also drop "
           "the file on this window, or paste cells from a spreadsheet."),
        {makeButton(tr("Import a spreadsheet…"), ButtonRole::Primary, [this] { emit importRequested(); }),
         makeButton(tr("Paste cells"), ButtonRole::Plain, [this] { emit pasteRequested(); })}));
    stack_->addWidget(makeContent(exports));
    addAction(tr("&Paste an inventory"), QKeySequence::Paste, this, &InventoryPage::pasteRequested);
    table_->onCurrentRow([this](int) { showCurrent(); });
    table_->setCommit([this](const RowsView::Edits& edits) { return commit(edits); });
    refreshOn(&Workspace::selectionChanged);
    connect(&workspace, &Workspace::revealed, this, &InventoryPage::showFieldFor);
    connect(&workspace, &Workspace::planReplaced, table_, [this] { table_->setCurrentRow(0); });
}

QWidget* InventoryPage::makeContent(QMenu* exports) {
    QPushButton* exporter = makeButton(tr("Export"), ButtonRole::Menu);
    exporter->setMenu(exports);
    QHBoxLayout* bar = makeRow();
    bar->addWidget(headline_, 1);
    bar->addWidget(makeButton(tr("Import…"), ButtonRole::Plain, [this] { emit importRequested(); }), 0, Qt::AlignTop);
    bar->addWidget(exporter, 0, Qt::AlignTop);
    QVBoxLayout* column = makeColumn(nullptr, 16, 6);
    column->addLayout(bar);
    column->addWidget(detail_);
    column->addSpacing(4);
    addCard(column, {}, 1)->addWidget(table_);
    column->addWidget(makeParagraph(tr("Type over a draw, a weight or a height and press Enter. It holds for every "
                                       "device of the model that has no figure of its own. ~ marks an estimate."),
                                    TextRole::Caption));
    auto* content = new QWidget;
    QHBoxLayout* row = makeRow(content, 0, 0);
    row->addLayout(column, 1);
    row->addWidget(inspector_);
    return content;
}

void InventoryPage::refresh() {
    std::vector<ModelReview> models = reviewModels(workspace().plan());
    // A row must not jump away as it is filled in, so the order changes only when a model arrives that needs work.
    std::map<std::string, std::size_t> places;
    for (const ModelReview& model : models_) {
        places.emplace(model.type->info.id, places.size());
    }
    const auto placeOf = [&](const ModelReview& model) {
        const auto found = places.find(model.type->info.id);
        return found == places.end() ? places.size() : found->second;
    };
    if (std::ranges::count(models, places.size(), placeOf) <= 1) {
        std::ranges::stable_sort(models, {}, placeOf);
    }
    models_ = std::move(models);
    stack_->setCurrentIndex(models_.empty() ? 0 : 1);
    setFocusProxy(models_.empty() ? nullptr : table_);
    headline_->setText(qs(headlineOf(models_)));
    detail_->setText(qs(inventorySourcesText(workspace().plan())));
    table_->setRows(static_cast<int>(models_.size()), [this](int row, int column) {
        return modelCell(models_.at(static_cast<std::size_t>(row)), column, workspace().catalog(),
                         workspace().notation());
    });
    if (!table_->currentIndex().isValid()) {
        table_->setCurrentIndex(table_->model()->index(0, static_cast<int>(ModelColumn::Draw)));
    }
    followSelection();
    showCurrent();
}

void InventoryPage::showFieldFor(const Finding& finding) {
    const std::vector<std::string_view>& fields = finding.rule->fields;
    const std::optional<DeviceId> device = workspace().selection().device;
    if (!fields.empty() && finding.subject.device && device &&
        isStandIn(*findDevice(workspace().site(), *device)->device->type)) {
        workspace().showPage(PageId::Inventory);
        followed_.reset();
        followSelection();
        inspector_->focusField(qs(fields.front()));
    }
}

void InventoryPage::followSelection() {
    const std::optional<DeviceId> device = workspace().selection().device;
    if (std::exchange(followed_, device) == device || !device) {
        return;
    }
    const std::string& type = findDevice(workspace().site(), *device)->device->type->info.id;
    const auto model =
        std::ranges::find_if(models_, [&](const ModelReview& each) { return each.type->info.id == type; });
    if (model != models_.end()) {
        table_->setCurrentRow(static_cast<int>(model - models_.begin()));
    }
}

void InventoryPage::showCurrent() {
    const auto row = static_cast<std::size_t>(table_->currentIndex().row());
    inspector_->setModel(row < models_.size() ? &models_[row] : nullptr);
}

bool InventoryPage::commit(const RowsView::Edits& edits) {
    Result<Plan> plan = workspace().plan();
    bool overridden = false;
    for (const RowsView::Edit& edit : edits) {
        const ModelReview& model = models_.at(static_cast<std::size_t>(edit.row));
        const auto column = static_cast<ModelColumn>(edit.column);
        overridden = overridden || (column == ModelColumn::Draw && model.ownDraws == model.devices);
        plan = plan.and_then([&](const Plan& soFar) {
            return withModelCell(soFar, model.type->info.id, column, edit.text.toStdString(), workspace().notation());
        });
    }
    const bool done = workspace().apply(
        edits.size() == 1
            ? tr("Change %1").arg(qs(models_.at(static_cast<std::size_t>(edits.front().row)).type->info.name()))
            : tr("Change several models"),
        plan);
    if (done && overridden) {
        workspace().announce(tr("Each of these devices has a draw of its own, which still counts"));
    }
    return done;
}

} // namespace rackwright
