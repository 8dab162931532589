#include "ui/pages/racks/device_table.h"

#include "core/base/format.h"
#include "ui/pages/racks/rack_commands.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/form.h"
#include "ui/workspace/item_roles.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QScopedValueRollback>

namespace rackwright {
namespace {

bool isFigure(DeviceColumn column) {
    return column == DeviceColumn::Height || column == DeviceColumn::Draw || column == DeviceColumn::Weight;
}

QVariant alignmentOf(int column) {
    return (Qt::AlignVCenter | (isFigure(static_cast<DeviceColumn>(column)) ? Qt::AlignRight : Qt::AlignLeft)).toInt();
}

} // namespace

DeviceModel::DeviceModel(Workspace& workspace, QObject* parent)
    : QAbstractTableModel(parent), workspace_(workspace), listed_(std::make_shared<Listing>()) {}

void DeviceModel::relist() {
    lister_.start(
        [site = workspace_.site(), filter = filter_, order = order_] {
            auto listing = std::make_shared<Listing>(Listing{site});
            listing->devices = listDevices(listing->site, filter, order);
            return listing;
        },
        [this](std::shared_ptr<const Listing> listing) { show(std::move(listing)); });
}

void DeviceModel::show(std::shared_ptr<const Listing> listing) {
    emit aboutToList();
    // Rows come and go at the end and the rest change in place, which keeps the view where it is.
    const auto after = static_cast<int>(listing->devices.size());
    if (after < rows_) {
        beginRemoveRows({}, after, rows_ - 1);
        rows_ = after;
        endRemoveRows();
    }
    listed_ = std::move(listing);
    if (rows_ > 0) {
        emit dataChanged(index(0, 0), index(rows_ - 1, columnCount() - 1));
    }
    if (after > rows_) {
        beginInsertRows({}, rows_, after - 1);
        rows_ = after;
        endInsertRows();
    }
    emit listed();
}

void DeviceModel::setFilter(const QString& filter) {
    filter_ = filter.toStdString();
    relist();
}

void DeviceModel::sort(int column, Qt::SortOrder order) {
    order_ = {static_cast<DeviceColumn>(column), order == Qt::DescendingOrder};
    relist();
}

int DeviceModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : rows_;
}

int DeviceModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(namesOf<DeviceColumn>.size());
}

QVariant DeviceModel::data(const QModelIndex& index, int role) const {
    if (role == Qt::TextAlignmentRole) {
        return alignmentOf(index.column());
    }
    if (!index.isValid() || (role != Qt::DisplayRole && role != Qt::EditRole && role != valueRole)) {
        return {};
    }
    const auto column = static_cast<DeviceColumn>(index.column());
    const Located& found = devices().at(static_cast<std::size_t>(index.row()));
    if (role == valueRole) {
        return QVariant::fromValue(CellValue({},
                                             isFigure(column) && !isEstimated(*found.device, column)
                                                 ? figureOf(found, column, listed_->site.standards.shownIn)
                                                 : std::nullopt,
                                             ""));
    }
    const QString text = qs(cellOf(found, column, listed_->site.standards, workspace_.notation()));
    if (role == Qt::EditRole) {
        return text;
    }
    if (text.isEmpty()) {
        const QString otherwise = column == DeviceColumn::Rack ? tr("Not racked") : text;
        return isFigure(column) ? tr("Unknown") : otherwise;
    }
    return isEstimated(*found.device, column) ? "~" + text : text;
}

QVariant DeviceModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || (role != Qt::DisplayRole && role != Qt::TextAlignmentRole)) {
        return {};
    }
    return role == Qt::DisplayRole ? qs(headingOf(static_cast<DeviceColumn>(section), workspace_.units()))
                                   : alignmentOf(section);
}

Qt::ItemFlags DeviceModel::flags(const QModelIndex& index) const {
    return QAbstractTableModel::flags(index).setFlag(
        Qt::ItemIsEditable, index.isValid() && isEditable(static_cast<DeviceColumn>(index.column())));
}

bool DeviceModel::setData(const QModelIndex& index, const QVariant& value, int role) {
    if (!index.isValid() || role != Qt::EditRole) {
        return false;
    }
    const Device& device = *devices().at(static_cast<std::size_t>(index.row())).device;
    const auto column = static_cast<DeviceColumn>(index.column());
    const DeviceIds& selected = workspace_.selection().devices;
    // Two devices cannot share a name or a position.
    const bool several = selected.size() > 1 && selected.contains(device.id) &&
                         !isOneOf(column, {DeviceColumn::Name, DeviceColumn::Position});
    if (several && value == data(index, Qt::EditRole)) {
        return false;
    }
    return workspace_.apply(
        tr("Change %1").arg(qs(several ? formatCount(static_cast<double>(selected.size()), "device") : device.name)),
        setCells(workspace_.plan(), several ? std::vector(selected.begin(), selected.end()) : std::vector{device.id},
                 column, value.toString().toStdString(), workspace_.notation()));
}

DeviceTable::DeviceTable(Workspace& workspace) : workspace_(workspace), model_(new DeviceModel(workspace, this)) {
    setModel(model_);
    dressTable(this, 27);
    setAccessibleName(tr("Device table"));
    setSelectionMode(ExtendedSelection);
    setEditTriggers(DoubleClicked | EditKeyPressed | AnyKeyPressed);
    setHorizontalScrollMode(ScrollPerPixel);
    setWordWrap(false);
    setProperty("cells", true);
    horizontalHeader()->setSortIndicator(static_cast<int>(DeviceColumn::Rack), Qt::AscendingOrder);
    horizontalHeader()->setStretchLastSection(true);
    setSortingEnabled(true);
    int column = 0;
    for (const int width : {112, 86, 80, 62, 170, 92, 90, 100, 90, 76}) {
        setColumnWidth(column++, width);
    }

    connect(&workspace, &Workspace::planChanged, this, [this] {
        if (stale_ = !isVisible(); !stale_) {
            model_->relist();
        }
    });
    connect(&workspace, &Workspace::selectionChanged, this, &DeviceTable::showSelection);
    connect(model_, &DeviceModel::aboutToList, this, [this] { following_ = true; });
    connect(model_, &DeviceModel::listed, this, [this] {
        following_ = false;
        showSelection();
    });
    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this, &DeviceTable::takeSelection);
}

void DeviceTable::showEvent(QShowEvent* event) {
    QTableView::showEvent(event);
    std::exchange(stale_, false) ? model_->relist() : showSelection();
}

std::vector<Located> DeviceTable::selectedDevices() const {
    std::vector<Located> chosen;
    for (const QItemSelectionRange& range : selectionModel()->selection()) {
        chosen.insert(chosen.end(), model_->devices().begin() + range.top(),
                      model_->devices().begin() + range.bottom() + 1);
    }
    return chosen;
}

void DeviceTable::takeSelection() {
    if (following_ || model_->listing()) {
        return;
    }
    const QScopedValueRollback leading(following_, true);
    DeviceIds ids;
    for (const Located& found : selectedDevices()) {
        ids.insert(found.device->id);
    }
    workspace_.selectDevices(std::move(ids));
}

void DeviceTable::showSelection() {
    // Qt compares every range with every other, so a scattered selection is shown only in part.
    constexpr int mostRanges = 500;
    if (following_ || !isVisible()) {
        return;
    }
    const QScopedValueRollback following(following_, true);
    const Selection& selection = workspace_.selection();
    const auto deviceAt = [this](int row) { return model_->devices()[static_cast<std::size_t>(row)].device->id; };
    QItemSelection ranges;
    for (int row = 0, first = 0; selection.device && row < model_->rowCount(); ++row) {
        if (deviceAt(row) == selection.device) {
            selectionModel()->setCurrentIndex(model_->index(row, std::max(0, currentIndex().column())),
                                              QItemSelectionModel::NoUpdate);
        }
        if (!selection.devices.contains(deviceAt(row))) {
            first = row + 1;
        } else if ((row + 1 == model_->rowCount() || !selection.devices.contains(deviceAt(row + 1))) &&
                   ranges.size() < mostRanges) {
            ranges.select(model_->index(first, 0), model_->index(row, model_->columnCount() - 1));
        }
    }
    selectionModel()->select(ranges, QItemSelectionModel::ClearAndSelect);
}

bool DeviceTable::event(QEvent* event) {
    // These keys mean cells here, and devices on the rest of the page.
    if (const auto* key = dynamic_cast<QKeyEvent*>(event);
        key != nullptr && event->type() == QEvent::ShortcutOverride && isCellKey(*key)) {
        event->accept();
        return true;
    }
    return QTableView::event(event);
}

void DeviceTable::keyPressEvent(QKeyEvent* event) {
    if (event->matches(QKeySequence::Copy)) {
        copy();
    } else if (event->matches(QKeySequence::Paste)) {
        paste();
    } else if (isFillDown(*event)) {
        fillDown();
    } else {
        QTableView::keyPressEvent(event);
    }
}

void DeviceTable::fillDown() {
    const auto column = static_cast<DeviceColumn>(std::max(0, currentIndex().column()));
    std::vector<DeviceId> devices;
    std::string text;
    for (const Located& found : model_->devices()) {
        if (workspace_.selection().devices.contains(found.device->id)) {
            text = devices.empty() ? cellOf(found, column, workspace_.site().standards, workspace_.notation()) : text;
            devices.push_back(found.device->id);
        }
    }
    if (devices.size() < 2 || !isEditable(column) || column == DeviceColumn::Name) {
        workspace_.announce(tr("Select several rows, with the cursor in the column to fill down"));
        return;
    }
    workspace_.apply(tr("Fill down"), setCells(workspace_.plan(), devices, column, text, workspace_.notation()));
}

void DeviceTable::copy() {
    std::vector<Located> rows = model_->devices();
    const DeviceIds& chosen = workspace_.selection().devices;
    std::erase_if(rows, [&](const Located& found) { return !chosen.empty() && !chosen.contains(found.device->id); });
    std::string text;
    const auto write = [&, notation = workspace_.notation(), listing = model_->sharedListing()](const Progress&) {
        text = tabbedText(rows, workspace_.site().standards, notation);
    };
    if (workspace_.waitFor(tr("Copy"), write)) {
        QGuiApplication::clipboard()->setText(qs(text));
        workspace_.announce(
            tr("Copied %1, with headings").arg(qs(formatCount(static_cast<double>(rows.size()), "row"))));
    }
}

void DeviceTable::paste() {
    PasteTarget target{.column = static_cast<DeviceColumn>(std::max(0, currentIndex().column()))};
    const auto idOf = [](const Located& found) { return found.device->id; };
    std::ranges::transform(selectedDevices(), std::back_inserter(target.selected), idOf);
    const auto first = std::ranges::find_if(
        model_->devices(), [&](const Located& found) { return workspace_.selection().devices.contains(idOf(found)); });
    std::transform(first, model_->devices().end(), std::back_inserter(target.devices), idOf);
    const std::int64_t lastId = workspace_.plan().lastId;
    const auto pasteAll = [&, text = QGuiApplication::clipboard()->text().toStdString(),
                           notation = workspace_.notation()] {
        return pasteCells(workspace_.plan(), text, target, workspace_.catalog(), notation);
    };
    if (workspace_.applyLong(tr("Paste cells"), pasteAll)) {
        RackCommands(workspace_).selectNew(lastId);
    }
}

} // namespace rackwright
