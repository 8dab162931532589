#include "ui/pages/audit/audit_page.h"

#include "core/document/blocks/checklist_blocks.h"
#include "core/plan/edits/paperwork_edits.h"
#include "ui/pages/audit/answer_panel.h"
#include "ui/widgets/block_view.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/findings_table.h"
#include "ui/widgets/tab_panel.h"
#include "ui/workspace/item_roles.h"

#include <QHeaderView>
#include <QPushButton>
#include <QStandardItemModel>
#include <QTableView>

#include <algorithm>

namespace rackwright {

AuditPage::AuditPage(Workspace& workspace)
    : Page(workspace), banner_(new BlockView(tr("The checklist's score"))), table_(new QTableView),
      rows_(new QStandardItemModel(0, ColumnCount, this)), panel_(new AnswerPanel(workspace)) {
    auto* tabs =
        new TabPanel("audit/tab", {{tr("Checklist"), makeChecklist()}, {tr("Findings"), new FindingsTable(workspace)}});
    QPushButton* add = makeButton(tr("Add an item"), ButtonRole::Plain, [this] { addItem(); });
    tabs->tools()->addWidget(add);
    tabs->tools()->addWidget(makeButton(tr("See the audit →"), ButtonRole::Primary, [this] { emit auditRequested(); }));
    QHBoxLayout* row = makeRow(this, 0, 0);
    row->addWidget(tabs, 1);
    row->addWidget(panel_);
    const auto followTab = [this, tabs, add] {
        panel_->setVisible(tabs->current() == 0);
        add->setVisible(tabs->current() == 0);
    };
    followTab();
    connect(tabs, &TabPanel::turned, this, followTab);
    setFocusProxy(table_);
    refreshOn(&Workspace::evaluationChanged);
}

QWidget* AuditPage::makeChecklist() {
    rows_->setHorizontalHeaderLabels({tr("Status"), tr("Area"), tr("What must be true"), tr("Owner"), tr("Due")});
    table_->setModel(rows_);
    dressTable(table_, 40);
    table_->setAccessibleName(tr("Checklist"));
    for (const auto& [column, wide] : {std::pair(Status, 140), {Area, 104}, {Owner, 116}, {Due, 96}}) {
        table_->setColumnWidth(column, wide);
    }
    table_->horizontalHeader()->setSectionResizeMode(Item, QHeaderView::Stretch);
    connect(table_->selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this](const QModelIndex& index) {
        if (index.isValid() && index.row() < std::ssize(items_)) {
            chosen_ = items_[static_cast<std::size_t>(index.row())].id;
            showChosen();
        }
    });
    connect(table_, &QTableView::activated, this, [this] { panel_->focusField(AnswerPanel::tr("Evidence")); });
    auto* checklist = new QWidget;
    QVBoxLayout* column = makeColumn(checklist, 0, 8);
    column->setContentsMargins(14, 6, 8, 0);
    column->addWidget(banner_);
    column->addWidget(table_, 1);
    return checklist;
}

void AuditPage::addItem() {
    chosen_ = newItemId(*workspace().plan().paperwork);
    if (workspace().apply(tr("Add a checklist item"),
                          setAnswer(workspace().plan(), chosen_, {.item = tr("New item").toStdString()}))) {
        panel_->focusField(AnswerPanel::tr("Wording"));
    }
}

void AuditPage::showChosen() {
    auto found = std::ranges::find(items_, chosen_, &ChecklistItem::id);
    const bool anew = found == items_.end();
    if (anew) {
        found = std::ranges::find(items_, AnswerStatus::Blocked, &ChecklistItem::status);
    }
    const ChecklistItem& item = found != items_.end() ? *found : items_.front();
    chosen_ = item.id;
    table_->setCurrentIndex(rows_->index(static_cast<int>(&item - items_.data()), Item));
    if (anew) {
        table_->scrollTo(table_->currentIndex(), QAbstractItemView::PositionAtCenter);
    }
    panel_->showItem(item);
}

void AuditPage::refresh() {
    const std::string chosen = chosen_;
    items_ = checklistOf(workspace().plan(), workspace().evaluation());
    banner_->setBlocks({checklistBanner(items_)});
    rows_->setRowCount(static_cast<int>(items_.size()));
    int row = 0;
    for (const ChecklistItem& item : items_) {
        int column = 0;
        for (const std::string& text :
             {statusOf(item), item.area, item.text,
              item.computed && item.answer.owner.empty() ? tr("From the plan").toStdString() : item.answer.owner,
              item.answer.due}) {
            rows_->setData(rows_->index(row, column++), qs(text));
        }
        rows_->setData(rows_->index(row++, Status), static_cast<int>(toneOf(item)), toneRole);
    }
    chosen_ = chosen;
    showChosen();
}

} // namespace rackwright
