#include "ui/widgets/rows_view.h"

#include "ui/widgets/appearance.h"
#include "ui/widgets/controls.h"
#include "ui/workspace/item_roles.h"

#include <QHeaderView>

#include <algorithm>
#include <utility>

namespace rackwright {

class RowsView::Model : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    std::function<bool(int, int, const QString&)> commit;
    bool accepted = false;

    const std::vector<Heading>& headings() const { return headings_; }

    void setHeadings(std::vector<Heading> headings) {
        beginResetModel();
        headings_ = std::move(headings);
        count_ = 0;
        endResetModel();
    }

    void setRows(int count, Cells cells) {
        cells_ = std::move(cells);
        valid_ = count;
        if (count > count_) {
            beginInsertRows({}, count_, count - 1);
            count_ = count;
            endInsertRows();
        } else if (count < count_) {
            beginRemoveRows({}, count, count_ - 1);
            count_ = count;
            endRemoveRows();
        }
        if (count > 0) {
            emit dataChanged(index(0, 0), index(count - 1, columnCount({}) - 1));
        }
    }

    int rowCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : count_; }
    int columnCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(headings_.size());
    }

    Qt::ItemFlags flags(const QModelIndex& index) const override {
        return QAbstractTableModel::flags(index) | (cellAt(index).editable ? Qt::ItemIsEditable : Qt::NoItemFlags);
    }

    QVariant data(const QModelIndex& index, int role) const override {
        switch (role) {
        case Qt::DisplayRole: return cellAt(index).text;
        case Qt::EditRole: return cellAt(index).editable.value_or(QString());
        case Qt::TextAlignmentRole: return alignmentOf(index.column());
        case Qt::AccessibleDescriptionRole: return cellAt(index).description;
        case Qt::FontRole: return cellAt(index).bold ? theme().font(theme().size("body"), true) : QVariant();
        case Qt::ForegroundRole: {
            const Cell cell = cellAt(index);
            const Ink plain = cell.muted ? Ink::Muted : Ink::Text;
            return theme().colour(cell.link ? Ink::Accent : plain);
        }
        case Qt::ToolTipRole: {
            const Cell cell = cellAt(index);
            return cell.text.isEmpty() ? QVariant() : plainTip(cell.tip.isEmpty() ? cell.text : cell.tip);
        }
        case valueRole: return QVariant::fromValue(cellAt(index).value);
        case toneRole: {
            const std::optional<Tone> tone = cellAt(index).tone;
            return tone ? QVariant(static_cast<int>(*tone)) : QVariant();
        }
        default: return {};
        }
    }

    bool setData(const QModelIndex& index, const QVariant& value, int /*role*/) override {
        accepted = value.toString() == cellAt(index).editable ||
                   commit(index.row(), index.column(), value.toString().trimmed());
        return accepted;
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        if (orientation != Qt::Horizontal || section < 0 || section >= columnCount({})) {
            return {};
        }
        if (role == Qt::DisplayRole) {
            return headings_[static_cast<std::size_t>(section)].title;
        }
        return role == Qt::TextAlignmentRole ? alignmentOf(section) : QVariant();
    }

private:
    Cell cellAt(const QModelIndex& index) const {
        return index.isValid() && index.row() < valid_ ? cells_(index.row(), index.column()) : Cell();
    }

    QVariant alignmentOf(int column) const {
        const bool figures = column >= 0 && headings_.at(static_cast<std::size_t>(column)).figures;
        return figures ? QVariant((Qt::AlignRight | Qt::AlignVCenter).toInt()) : QVariant();
    }

    std::vector<Heading> headings_;
    Cells cells_;
    int count_ = 0;
    /// A view still asks about rows while they are being removed.
    int valid_ = 0;
};

RowsView::RowsView(const QString& name, std::vector<Heading> headings, int rowHeight) : model_(new Model(this)) {
    setAccessibleName(name);
    QTableView::setModel(model_);
    dressTable(this, rowHeight);
    // Rows that are tall enough take two lines.
    setWordWrap(rowHeight > 32);
    setHorizontalScrollMode(ScrollPerPixel);
    setHeadings(std::move(headings));
}

void RowsView::setRows(int count, Cells cells) {
    model_->setRows(count, std::move(cells));
}

void RowsView::setHeadings(std::vector<Heading> headings) {

    model_->setHeadings(std::move(headings));
    for (int column = 0; const Heading& heading : model_->headings()) {
        horizontalHeader()->setSectionResizeMode(column,
                                                 heading.width == 0 ? QHeaderView::Stretch : QHeaderView::Interactive);
        if (heading.width > 0) {
            setColumnWidth(column, heading.width);
        }
        ++column;
    }
}

void RowsView::setCommit(std::function<bool(int, int, const QString&)> commit) {
    model_->commit = std::move(commit);
    setEditTriggers(DoubleClicked | SelectedClicked | EditKeyPressed | AnyKeyPressed);
    setProperty("cells", true);
}

void RowsView::onCurrentRow(const std::function<void(int)>& heard) {
    connect(selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            [heard](const QModelIndex& current) { heard(current.row()); });
}

void RowsView::setCurrentRow(int row) {
    if (row != currentIndex().row()) {
        setCurrentIndex(model_->index(row, std::max(0, currentIndex().column())));
    }
}

void RowsView::closeEditor(QWidget* editor, QAbstractItemDelegate::EndEditHint hint) {
    QTableView::closeEditor(editor, hint);
    if (std::exchange(model_->accepted, false) && hint == QAbstractItemDelegate::SubmitModelCache) {
        setCurrentRow(std::min(currentIndex().row() + 1, model_->rowCount({}) - 1));
    }
}

} // namespace rackwright
