#include "ui/widgets/rows_view.h"

#include "core/import/paste/device_cells.h"
#include "ui/widgets/appearance.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/glossary.h"
#include "ui/workspace/item_roles.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>
#include <QToolTip>

#include <algorithm>
#include <set>
#include <utility>

namespace rackwright {

class RowsView::Model : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    std::function<bool(const QModelIndex&, const QString&)> typed;
    std::function<bool(const Edits&)> commit;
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
            return cell.text.isEmpty() ? QVariant()
                                       : plainTip(withTermsExplained(cell.tip.isEmpty() ? cell.text : cell.tip));
        }
        case choicesRole: return cellAt(index).choices;
        case valueRole: return QVariant::fromValue(cellAt(index).value);
        case toneRole: {
            const std::optional<Tone> tone = cellAt(index).tone;
            return tone ? QVariant(static_cast<int>(*tone)) : QVariant();
        }
        default: return {};
        }
    }

    bool setData(const QModelIndex& index, const QVariant& value, int /*role*/) override {
        accepted = typed(index, value.toString());
        return accepted;
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        if (orientation != Qt::Horizontal || section < 0 || section >= columnCount({})) {
            return {};
        }
        if (role == Qt::DisplayRole) {
            return headings_[static_cast<std::size_t>(section)].title;
        }
        if (role == Qt::ToolTipRole) {
            return plainTip(withTermsExplained(headings_[static_cast<std::size_t>(section)].title));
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

void RowsView::setCommit(std::function<bool(const Edits&)> commit) {
    model_->commit = std::move(commit);
    model_->typed = [this](const QModelIndex& index, const QString& text) {
        Edits edits = downSelection(index.column(), text.trimmed());
        if (std::ranges::count(edits, index.row(), &Edit::row) == 0) {
            edits = {{index.row(), index.column(), text.trimmed()}};
        }
        return text == index.data(Qt::EditRole).toString() || model_->commit(edits);
    };
    setEditTriggers(DoubleClicked | SelectedClicked | EditKeyPressed | AnyKeyPressed);
    setSelectionMode(ExtendedSelection);
    setProperty("cells", true);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    addAction(tr("Fill down\tCtrl+D"), this, [this] { fillDown(); });
    addAction(tr("Copy\tCtrl+C"), this, [this] { copyCells(); });
    addAction(tr("Paste\tCtrl+V"), this, [this] { pasteCells(); });
}

RowsView::Edits RowsView::downSelection(int column, const QString& text) const {
    std::set<int> rows;
    for (const QItemSelectionRange& range : selectionModel()->selection()) {
        for (int row = range.top(); row <= range.bottom(); ++row) {
            rows.insert(row);
        }
    }
    Edits edits;
    for (const int row : rows) {
        if (model_->flags(model_->index(row, column)).testFlag(Qt::ItemIsEditable)) {
            edits.push_back({row, column, text});
        }
    }
    return edits;
}

void RowsView::fillDown() {
    Edits edits = downSelection(currentIndex().column(), {});
    if (edits.empty()) {
        return;
    }
    // One cell alone takes the value above it.
    const int source = edits.front().row - (edits.size() == 1 ? 1 : 0);
    const QModelIndex from = model_->index(source, currentIndex().column());
    std::erase_if(edits, [&](const Edit& edit) { return edit.row == source; });
    for (Edit& edit : edits) {
        edit.text = from.data(Qt::EditRole).toString();
    }
    if (from.isValid()) {
        model_->commit(edits);
    }
}

void RowsView::copyCells() const {
    std::map<int, std::map<int, QString>> rows;
    for (const QModelIndex& index : selectedIndexes()) {
        const bool edited = model_->flags(index).testFlag(Qt::ItemIsEditable);
        rows[index.row()][index.column()] =
            qs(asSpreadsheetText(index.data(edited ? Qt::EditRole : Qt::DisplayRole).toString().toStdString()));
    }
    QString text;
    for (const auto& [row, cells] : rows) {
        for (const auto& [column, cell] : cells) {
            text += cell + '\t';
        }
        text.back() = '\n';
    }
    QGuiApplication::clipboard()->setText(text);
}

void RowsView::pasteCells() {
    const Result<std::vector<std::vector<std::string>>> block =
        clipboardRows(QGuiApplication::clipboard()->text().toStdString());
    const Edits selected = downSelection(currentIndex().column(), {});
    if (!block || block->empty() || !currentIndex().isValid()) {
        return;
    }
    if (block->size() == 1 && block->front().size() == 1) {
        model_->commit(downSelection(currentIndex().column(), qs(block->front().front())));
        return;
    }
    Edits edits;
    const QPoint corner(currentIndex().column(), selected.empty() ? currentIndex().row() : selected.front().row);
    for (int row = corner.y(); const std::vector<std::string>& cells : *block) {
        for (int column = corner.x(); const std::string& cell : cells) {
            const QModelIndex index = model_->index(row, column++);
            if (!index.isValid() || !model_->flags(index).testFlag(Qt::ItemIsEditable)) {
                QToolTip::showText(
                    viewport()->mapToGlobal(visualRect(currentIndex()).bottomLeft()),
                    tr("Nothing was pasted, because the copied cells reach beyond those that can be edited."), this);
                return;
            }
            edits.push_back({index.row(), index.column(), qs(cell)});
        }
        ++row;
    }
    model_->commit(edits);
}

bool RowsView::event(QEvent* event) {
    // These keys mean cells here, whatever they mean on the rest of the page.
    if (const auto* key = dynamic_cast<QKeyEvent*>(event);
        key != nullptr && event->type() == QEvent::ShortcutOverride && model_->commit &&
        (isCellKey(*key) || key->matches(QKeySequence::Delete))) {
        event->accept();
        return true;
    }
    return QTableView::event(event);
}

void RowsView::paintEvent(QPaintEvent* event) {
    QTableView::paintEvent(event);
    if (model_->rowCount({}) == 0) {
        QPainter painter(viewport());
        painter.setPen(theme().colour(Ink::Muted));
        painter.drawText(viewport()->rect().adjusted(8, 12, -8, 0), emptyText_);
    }
}

void RowsView::keyPressEvent(QKeyEvent* event) {
    if (model_->commit && isFillDown(*event)) {
        fillDown();
    } else if (model_->commit && event->matches(QKeySequence::Copy)) {
        copyCells();
    } else if (model_->commit && event->matches(QKeySequence::Paste)) {
        pasteCells();
    } else if (model_->commit && event->matches(QKeySequence::Delete)) {
        model_->commit(downSelection(currentIndex().column(), {}));
    } else {
        QTableView::keyPressEvent(event);
    }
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
