#include "ui/pages/audit/audit_page.h"

#include "core/document/blocks/checklist_blocks.h"
#include "core/plan/edits/paperwork_edits.h"
#include "ui/pages/audit/answer_panel.h"
#include "ui/widgets/block_view.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/findings_table.h"
#include "ui/widgets/rows_view.h"
#include "ui/widgets/tab_panel.h"

#include <QPushButton>

#include <algorithm>

namespace rackwright {

AuditPage::AuditPage(Workspace& workspace)
    : Page(workspace), banner_(new BlockView(tr("The checklist's score"))),
      table_(new RowsView(
          tr("Checklist"),
          {{tr("Status"), 140}, {tr("Area"), 104}, {tr("What must be true")}, {tr("Owner"), 116}, {tr("Due"), 96}},
          40)),
      panel_(new AnswerPanel(workspace)) {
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
    table_->onCurrentRow([this](int row) {
        if (row >= 0 && row < std::ssize(items_)) {
            chosen_ = items_[static_cast<std::size_t>(row)].id;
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
    table_->setCurrentRow(static_cast<int>(&item - items_.data()));
    if (anew) {
        table_->scrollTo(table_->currentIndex(), QAbstractItemView::PositionAtCenter);
    }
    panel_->showItem(item);
}

void AuditPage::refresh() {
    const std::string chosen = chosen_;
    items_ = checklistOf(workspace().plan(), workspace().evaluation());
    banner_->setBlocks({checklistBanner(items_)});
    table_->setRows(static_cast<int>(items_.size()), [this](std::size_t row, std::size_t column) -> RowsView::Cell {
        const ChecklistItem& item = items_.at(row);
        const std::string owner =
            item.computed && item.answer.owner.empty() ? tr("From the plan").toStdString() : item.answer.owner;
        return {qs(std::array{statusOf(item), item.area, item.text, owner, item.answer.due}.at(column)),
                column == 0 ? std::optional(toneOf(item)) : std::nullopt};
    });
    chosen_ = chosen;
    showChosen();
}

} // namespace rackwright
