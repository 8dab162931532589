#include "ui/pages/racks/catalog_panel.h"

#include "core/base/format.h"
#include "core/catalog/item_text.h"
#include "core/import/catalog/netbox_types.h"
#include "ui/pages/racks/rack_commands.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/form.h"
#include "ui/workspace/item_roles.h"

#include <QDropEvent>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>

namespace rackwright {

/// A row of the list: a heading, or something to drag.
struct CatalogRow {
    std::string title;
    std::string detail;
    Ink ink = Ink::None;
    std::string type;
    std::optional<DeviceId> device;
    /// Shown in place of a title that is too long.
    std::string shortTitle;

    bool isHeading() const { return type.empty(); }
    bool operator==(const CatalogRow&) const = default;
};

namespace {

std::vector<CatalogRow> unrackedEntries(const Site& site, const std::string& query) {
    std::map<std::string, std::pair<const Device*, int>> byType;
    for (const Device& device : site.unracked) {
        ++byType.try_emplace(device.type->info.id, &device, 0).first->second.second;
    }
    std::vector<CatalogRow> entries;
    for (const auto& [id, waiting] : byType) {
        const auto& [first, count] = waiting;
        if (matchesSearch(*first->type, query)) {
            entries.push_back({formatNumber(count) + " × " + first->type->info.model,
                               CatalogPanel::tr("Drag in, or place automatically").toStdString(),
                               inkOf(first->type->info.kind), id, first->id});
        }
    }
    if (!entries.empty()) {
        entries.insert(entries.begin(), {CatalogPanel::tr("In the plan, not racked").toStdString()});
    }
    return entries;
}

std::vector<CatalogRow> entriesFor(const Workspace& workspace, const std::string& query) {
    std::vector<CatalogRow> entries = unrackedEntries(workspace.site(), query);
    std::optional<ItemKind> kind;
    // Thousands of NetBox types would bury the rest, so they wait for a search.
    int netboxRoom = query.empty() ? 0 : 200;
    for (const Equipment* item : searchRackable(workspace.catalog(), query)) {
        if (isFromNetbox(item->info) && !workspace.plan().catalog.equipment.contains(item->info.id) &&
            --netboxRoom < 0) {
            continue;
        }
        if (std::exchange(kind, item->info.kind) != item->info.kind) {
            entries.push_back({std::string(labelOf(item->info.kind))});
        }
        entries.push_back({item->info.name(), briefOf(*item, workspace.units()), inkOf(item->info.kind), item->info.id,
                           std::nullopt, item->info.model});
    }
    return entries;
}

class EntryDelegate : public QStyledItemDelegate {
public:
    EntryDelegate(const std::vector<CatalogRow>& entries, QObject* parent)
        : QStyledItemDelegate(parent), entries_(entries) {}

    QSize sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& index) const override {
        return {1, at(index).isHeading() ? 32 : 47};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const CatalogRow& entry = at(index);
        const auto write = [&](const QRect& line, const QString& text, const QFont& font, Ink ink) {
            painter->setFont(font);
            painter->setPen(theme().colour(ink));
            painter->drawText(line, Qt::AlignLeft | Qt::AlignVCenter,
                              QFontMetrics(font).elidedText(text, Qt::ElideMiddle, line.width()));
        };
        painter->save();
        if (entry.isHeading()) {
            write(option.rect.adjusted(0, 10, 0, 0), qs(entry.title).toUpper(),
                  theme().font(theme().size("small"), true), Ink::Muted);
        } else {
            const QRect card = option.rect.adjusted(0, 0, -2, -4);
            const bool lit =
                option.state.testFlag(QStyle::State_MouseOver) || option.state.testFlag(QStyle::State_Selected);
            painter->setRenderHint(QPainter::Antialiasing);
            painter->setPen(Qt::NoPen);
            painter->setBrush(theme().colour(entry.ink));
            painter->drawRoundedRect(QRect(card.topLeft(), QSize(12, card.height())), 5, 5);
            painter->setBrush(theme().colour(lit ? Ink::AccentSoft : Ink::Subtle));
            painter->drawRoundedRect(card.adjusted(4, 0, 0, 0), 3, 3);
            const QRect line = card.adjusted(12, 4, -4, -21);
            const QFont bold = theme().font(theme().size("body"), true);
            const bool fits = QFontMetrics(bold).horizontalAdvance(qs(entry.title)) <= line.width();
            write(line, qs(fits || entry.shortTitle.empty() ? entry.title : entry.shortTitle), bold, Ink::Text);
            write(card.adjusted(12, 22, -4, -4), qs(entry.detail), theme().font(theme().size("caption")), Ink::Muted);
        }
        painter->restore();
    }

private:
    const CatalogRow& at(const QModelIndex& index) const { return entries_.at(static_cast<std::size_t>(index.row())); }

    const std::vector<CatalogRow>& entries_;
};

} // namespace

/// Devices are dragged out of it. One dropped on it leaves its rack.
class CatalogList : public QListWidget {
public:
    explicit CatalogList(Workspace& workspace) : commands_(workspace) {
        setItemDelegate(new EntryDelegate(entries_, this));
        setDragDropMode(DragDrop);
        setDropIndicatorShown(false);
        setMouseTracking(true);
        setVerticalScrollMode(ScrollPerPixel);
        setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        connect(this, &QListWidget::activated, this, &CatalogList::addCurrent);
        connect(this, &QListWidget::clicked, this, [this, &workspace] {
            if (const CatalogRow* entry = current(); entry != nullptr && entry->device) {
                workspace.selectDevice(*entry->device);
            }
        });
    }

    void setEntries(std::vector<CatalogRow> entries) {
        if (entries == entries_) {
            return;
        }
        const int scrolled = verticalScrollBar()->value();
        clear();
        entries_ = std::move(entries);
        for (const CatalogRow& entry : entries_) {
            auto* row = new QListWidgetItem(qs(entry.title), this);
            row->setFlags(entry.isHeading() ? Qt::NoItemFlags
                                            : Qt::ItemIsEnabled | Qt::ItemIsSelectable | Qt::ItemIsDragEnabled);
            row->setToolTip(entry.isHeading() ? QString() : plainTip(qs(entry.title + "\n" + entry.detail)));
        }
        doItemsLayout();
        verticalScrollBar()->setValue(scrolled);
    }

    void addCurrent() {
        if (const CatalogRow* entry = current()) {
            commands_.putAnywhere({entry->device, entry->type});
        }
    }

    Result<void> addSeveralOfCurrent(int count) {
        const CatalogRow* entry = current();
        // The edit lists the entries afresh, so the type is copied.
        return entry != nullptr ? commands_.addSeveral(std::string(entry->type), count)
                                : fail(CatalogPanel::tr("Pick an item in the list first").toStdString());
    }

    void fillWithCurrent() {
        if (const CatalogRow* entry = current()) {
            commands_.fillWith({.type = entry->type});
        }
    }

protected:
    void startDrag(Qt::DropActions /*actions*/) override {
        if (const CatalogRow* entry = current()) {
            const Dragged dragged{entry->device, entry->type};
            runDrag(this, dragged, qs(commands_.relocationsFor(dragged).front().device.name));
        }
    }

    void contextMenuEvent(QContextMenuEvent* event) override {
        if (current() != nullptr) {
            QMenu menu(this);
            menu.addAction(CatalogPanel::tr("Add one\tEnter"), [this] { addCurrent(); });
            menu.addAction(CatalogPanel::tr("Fill the selected racks\tShift+Enter"), [this] { fillWithCurrent(); });
            menu.exec(event->globalPos());
        }
    }

    void dragEnterEvent(QDragEnterEvent* event) override { dragMoveEvent(event); }

    void dragMoveEvent(QDragMoveEvent* event) override {
        const std::optional<Dragged> dragged = draggedIn(event->mimeData());
        event->setAccepted(dragged && dragged->device && event->source() != this);
    }

    void dropEvent(QDropEvent* event) override {
        if (const std::optional<Dragged> dragged = draggedIn(event->mimeData())) {
            event->accept();
            commands_.unrack(idsIn(commands_.relocationsFor(*dragged)));
        }
    }

private:
    const CatalogRow* current() const {
        const CatalogRow* entry = currentRow() >= 0 ? &entries_.at(static_cast<std::size_t>(currentRow())) : nullptr;
        return entry != nullptr && !entry->isHeading() ? entry : nullptr;
    }

    RackCommands commands_;
    std::vector<CatalogRow> entries_;
};

CatalogPanel::CatalogPanel(Workspace& workspace)
    : workspace_(workspace), search_(new QLineEdit), list_(new CatalogList(workspace)),
      note_(makeParagraph({}, TextRole::Caption)) {
    dress(this, Surface::Panel, Edge::Right);
    setFixedWidth(250);
    search_->setPlaceholderText(tr("Search the catalog…"));
    search_->setAccessibleName(tr("Search the catalog"));
    search_->installEventFilter(this);
    list_->setAccessibleName(tr("Catalog"));
    list_->installEventFilter(this);
    QVBoxLayout* column = makeColumn(this, 12, 4);
    column->setContentsMargins(12, 10, 4, 8);
    QHBoxLayout* searchRow = makeRow();
    searchRow->addWidget(search_);
    searchRow->addSpacing(8);
    column->addLayout(searchRow);
    column->addWidget(list_, 1);
    column->addWidget(note_);
    auto* several = new Form(workspace, 110);
    several->setContentsMargins(0, 2, 8, 0);
    several->addCount(tr("Add several"), 10'000, [this](int count) { return list_->addSeveralOfCurrent(count); })
        ->setToolTip(tr("Adds so many of the item that is picked above, and racks them within every rack's limits"));
    column->addWidget(several);

    connect(search_, &QLineEdit::textChanged, this, [this] {
        refresh();
        list_->scrollToTop();
        list_->setCurrentRow(search_->text().isEmpty() ? -1 : 1);
    });
    connect(search_, &QLineEdit::returnPressed, list_, &CatalogList::addCurrent);
}

void CatalogPanel::refresh() {
    list_->setEntries(entriesFor(workspace_, search_->text().toStdString()));
    note_->setText(list_->count() > 0 ? tr("~ marks an estimate")
                                      : tr("Nothing matches. Try a maker, a model or a chip, such as “dell h200”."));
    list_->setMaximumHeight(list_->count() > 0 ? QWIDGETSIZE_MAX : 8);
    note_->setAlignment(Qt::AlignTop);
}

void CatalogPanel::focusSearch() {
    search_->setFocus();
    search_->selectAll();
}

bool CatalogPanel::eventFilter(QObject* watched, QEvent* event) {
    const auto* key = dynamic_cast<QKeyEvent*>(event);
    const bool pressed = key != nullptr && event->type() == QEvent::KeyPress;
    if (pressed && (key->key() == Qt::Key_Return || key->key() == Qt::Key_Enter) &&
        key->modifiers().testFlag(Qt::ShiftModifier)) {
        list_->fillWithCurrent();
        return true;
    }
    if (key == nullptr || watched != search_) {
        return QWidget::eventFilter(watched, event);
    }
    // A search has nothing worth undoing, so those keys are left to the plan.
    if (event->type() == QEvent::ShortcutOverride) {
        return key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo);
    }
    return (key->key() == Qt::Key_Down || key->key() == Qt::Key_Up) && QCoreApplication::sendEvent(list_, event);
}

} // namespace rackwright
