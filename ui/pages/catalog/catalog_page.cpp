#include "ui/pages/catalog/catalog_page.h"

#include "core/base/format.h"
#include "core/store/models/model_config.h"
#include "ui/pages/catalog/item_inspector.h"
#include "ui/pages/catalog/updates_view.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/indicators.h"
#include "ui/widgets/rows_view.h"
#include "ui/widgets/tab_row.h"
#include "ui/workspace/preferences.h"

#include <QAction>
#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QMenu>
#include <QStackedLayout>
#include <QStyledItemDelegate>

#include <algorithm>

namespace rackwright {
namespace {

QMenu* addMenuButton(QHBoxLayout* row, const QString& text) {
    QPushButton* button = makeButton(text, ButtonRole::Menu);
    button->setMenu(new QMenu(button));
    row->addWidget(button, 0, Qt::AlignTop);
    return button->menu();
}

} // namespace

CatalogPage::CatalogPage(Workspace& workspace)
    : Page(workspace), stack_(new QStackedLayout(this)), headline_(makeParagraph({}, TextRole::Title)),
      count_(makeParagraph({}, TextRole::Caption)),
      table_(new RowsView(tr("Items"), {{tr("Item")}, {tr("Kind"), 136}, {tr("Figures"), 236}, {tr("From"), 140}})),
      inspector_(new ItemInspector(workspace, [this](const std::string& id) { reveal(id); })),
      updates_(new UpdatesView(workspace, [this] { stack_->setCurrentIndex(0); })) {
    stack_->addWidget(makeContent());
    stack_->addWidget(updates_);
    setFocusProxy(search_);
    table_->setSelectionMode(QAbstractItemView::ExtendedSelection);
    table_->onCurrentRow([this](int) { showCurrent(); });
    addAction(tr("Search the catalog"), QKeySequence::Find, this, [this] { search_->setFocus(); });
    addAction(tr("Clone the item"), tr("Ctrl+D"), this, [this] { inspector_->clone(); });
    addAction(tr("Remove the item from my catalog"), this, [this] { inspector_->remove(); });
}

QWidget* CatalogPage::makeContent() {
    QVBoxLayout* column = makeColumn(nullptr, 16, 8);
    column->addLayout(makeBar());
    column->addWidget(makeNotice());
    QVBoxLayout* card = addCard(column, {}, 1);
    card->addLayout(makeFilters());
    card->addWidget(table_, 1);
    column->addWidget(count_);
    auto* content = new QWidget;
    QHBoxLayout* row = makeRow(content, 0, 0);
    row->addLayout(column, 1);
    row->addWidget(inspector_);
    return content;
}

QHBoxLayout* CatalogPage::makeBar() {
    QHBoxLayout* bar = makeRow();
    bar->addWidget(headline_, 1);
    QMenu* kinds = addMenuButton(bar, tr("New"));
    for (const Named<ItemKind>& kind : namesOf<ItemKind>) {
        kinds->addAction(kind.value == ItemKind::Model ? tr("Model, from its config.json…")
                                                       : qs(singularOf(kind.value)),
                         this, [this, value = kind.value] { create(value); });
    }
    QMenu* imports = addMenuButton(bar, tr("Import"));
    imports->addAction(tr("NetBox types or shared items…"), this, [this] { emit importRequested(false); });
    imports->addAction(tr("A folder of NetBox types…"), this, [this] { emit importRequested(true); });
    QMenu* shares = addMenuButton(bar, tr("Share"));
    QAction* selected =
        shares->addAction(tr("The selected items…"), this, [this] { emit shareRequested(selectedItems()); });
    QAction* all =
        shares->addAction(tr("All of my items…"), this, [this] { emit shareRequested(workspace().ownItems()); });
    connect(shares, &QMenu::aboutToShow, this, [=, this] {
        selected->setEnabled(table_->selectionModel()->hasSelection());
        all->setEnabled(workspace().ownItems() != Catalog());
    });
    return bar;
}

QWidget* CatalogPage::makeNotice() {
    notice_ = new QWidget;
    noticeText_ = makeParagraph({});
    dress(notice_, Surface::Card);
    auto* pill = new Pill;
    pill->setStatus(Tone::Warn, tr("Plan differs"));
    QHBoxLayout* row = makeRow(notice_, 8, 10);
    row->addWidget(pill);
    row->addWidget(noticeText_, 1);
    row->addWidget(makeButton(tr("Review the update"), ButtonRole::Primary, [this] { showUpdates(); }));
    return notice_;
}

QHBoxLayout* CatalogPage::makeFilters() {
    search_ = new QLineEdit;
    search_->setAccessibleName(tr("Search the items"));
    search_->setPlaceholderText(tr("Search by maker, model or chip…"));
    kind_ = new QComboBox;
    kind_->setAccessibleName(tr("Kind"));
    kind_->setItemDelegate(new QStyledItemDelegate(kind_));
    kind_->setMaxVisibleItems(20);
    kind_->addItem(tr("Every kind"));
    for (const Named<ItemKind>& kind : namesOf<ItemKind>) {
        kind_->addItem(qs(kind.label), qs(kind.key));
    }
    connect(search_, &QLineEdit::textChanged, this, &CatalogPage::filter);
    connect(search_, &QLineEdit::returnPressed, this, [this] { table_->setFocus(); });
    connect(kind_, &QComboBox::currentIndexChanged, this, &CatalogPage::filter);
    QHBoxLayout* row = makeRow(nullptr, 0, 4);
    row->addWidget(search_, 1);
    row->addWidget(kind_);
    row->addSpacing(6);
    // In the order of ItemScope.
    scopes_ = addTabs(row, {tr("All"), tr("Mine"), tr("In this plan"), tr("To review")}, [this](int) { filter(); });
    return row;
}

void CatalogPage::refresh() {
    CatalogListing listing(workspace().library(), workspace().ownItems(), workspace().plan().catalog);
    shown_.clear();
    listing_ = std::move(listing);
    headline_->setText(qs(listing_.summary()));
    const std::vector<ItemUpdate> updates = pendingUpdates(workspace().plan(), workspace().library());
    notice_->setVisible(!updates.empty());
    noticeText_->setText(qs(summaryOf(updates)));
    if (stack_->currentWidget() == updates_) {
        updates.empty() ? stack_->setCurrentIndex(0) : updates_->setUpdates(updates);
    }
    filter();
}

void CatalogPage::filter() {
    filtering_ = true;
    shown_ = listing_.search(search_->text().toStdString(), static_cast<ItemScope>(scopes_->checkedId()),
                             fromKey<ItemKind>(kind_->currentData().toString().toStdString()));
    table_->setRows(static_cast<int>(shown_.size()), [this](int row, int column) -> RowsView::Cell {
        const ListedItem& item = *shown_.at(static_cast<std::size_t>(row));
        switch (column) {
        case 0: return {qs(item.info->name())};
        case 1: return {.text = qs(singularOf(item.info->kind)), .muted = true};
        case 2: return {qs(figuresOf(*item.info, listing_.catalog(), workspace().units()))};
        default:
            return item.toReview
                       ? RowsView::Cell{tr("Review draw"), Tone::Warn}
                       : RowsView::Cell{.text = qs(labelOf(item.origin)),
                                        .muted = isOneOf(item.origin, {ItemOrigin::BuiltIn, ItemOrigin::Netbox})};
        }
    });
    const auto same = std::ranges::find(shown_, listing_.find(current_));
    table_->setCurrentRow(same == shown_.end() ? 0 : static_cast<int>(same - shown_.begin()));
    count_->setText(shown_.empty() ? tr("Nothing matches. Try fewer words, or make the item with New.")
                                   : tr("%1 shown. ~ marks an estimate. Your changes are kept in your own catalog, "
                                        "for every plan.")
                                         .arg(qs(formatNumber(static_cast<double>(shown_.size())))));
    filtering_ = false;
    showCurrent();
}

void CatalogPage::showCurrent() {
    if (!filtering_) {
        const auto row = static_cast<std::size_t>(table_->currentIndex().row());
        const ListedItem* item = row < shown_.size() ? shown_[row] : nullptr;
        current_ = item != nullptr ? item->info->id : "";
        inspector_->setItem(listing_, item);
    }
}

void CatalogPage::showScope(ItemScope scope) {
    stack_->setCurrentIndex(0);
    search_->clear();
    kind_->setCurrentIndex(0);
    scopes_->button(static_cast<int>(scope))->setChecked(true);
}

void CatalogPage::reveal(const std::string& id) {
    showScope(ItemScope::Own);
    current_ = id;
    filter();
    inspector_->focusField(tr("Model"));
}

void CatalogPage::create(ItemKind kind) {
    if (kind != ItemKind::Model) {
        inspector_->add(tr("Make an item"),
                        newItem(kind, "New " + std::string(singularOf(kind)), workspace().catalog()));
        return;
    }
    const QString path = QFileDialog::getOpenFileName(this, tr("Add a model"), preferences::lastFolder(),
                                                      tr("Model configurations (*.json)"));
    if (!path.isEmpty()) {
        inspector_->add(tr("Add a model"), readModelFile(path).map([](const Model& model) {
            return Catalog{.models = {{model.info.id, Shared(model)}}};
        }));
    }
}

void CatalogPage::showUpdates() {
    updates_->setUpdates(pendingUpdates(workspace().plan(), workspace().library()));
    stack_->setCurrentWidget(updates_);
}

Catalog CatalogPage::selectedItems() const {
    Catalog items;
    for (const QModelIndex& index : table_->selectionModel()->selectedRows()) {
        addItems(items, itemOf(listing_.catalog(), shown_.at(static_cast<std::size_t>(index.row()))->info->id));
    }
    return items;
}

} // namespace rackwright
