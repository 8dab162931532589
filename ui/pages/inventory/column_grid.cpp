#include "ui/pages/inventory/column_grid.h"

#include "ui/render/qt_text.h"
#include "ui/widgets/controls.h"

#include <QAbstractItemView>
#include <QComboBox>
#include <QHeaderView>
#include <QStyle>

#include <algorithm>

namespace rackwright {
namespace {

using inventory::Fact;

/// The row's number, and what became of it.
constexpr int ownColumns = 2;
constexpr int mostShown = 120;

QComboBox* makeFieldBox(const QString& name, QWidget* parent) {
    QComboBox* box = makeChoiceBox(name, parent);
    box->setCursor(Qt::ArrowCursor);
    box->addItem(ColumnGrid::tr("Not read"), -1);
    for (const Named<Fact>& field : namesOf<Fact>) {
        box->addItem(qs(field.label), static_cast<int>(field.value));
    }
    box->view()->setMinimumWidth(170);
    return box;
}

} // namespace

ColumnGrid::ColumnGrid(std::function<void(const inventory::Columns&)> remapped)
    : RowsView(tr("The spreadsheet"), {}), remapped_(std::move(remapped)) {
    horizontalHeader()->setFixedHeight(64);
    horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignTop);
    horizontalHeader()->setTextElideMode(Qt::ElideRight);
    verticalHeader()->setDefaultSectionSize(28);
    connect(horizontalHeader(), &QHeaderView::sectionResized, this, &ColumnGrid::placeBoxes);
}

void ColumnGrid::setTable(const inventory::Inventory& inventory, std::size_t index,
                          const std::vector<inventory::Note>& notes) {
    const inventory::SheetTable& table = inventory.tables->at(index);
    const bool same = table.sheet == table_.sheet && table.signature() == table_.signature();
    setRows(same ? model()->rowCount() : 0, [](int, int) { return Cell(); });
    books_ = inventory.books;
    table_ = table;
    notes_.clear();
    std::ranges::copy_if(notes, std::back_inserter(notes_),
                         [place = inventory::placeOf(*table.book, *table.sheet)](const inventory::Note& note) {
                             return note.place == place;
                         });
    noteOfRow_.assign(static_cast<std::size_t>(std::max(0, table.endRow - table.firstRow)), nullptr);
    for (const inventory::Note& note : notes_) {
        for (int row = std::max(note.firstRow - 1, table.firstRow); row < std::min(note.lastRow, table.endRow); ++row) {
            const inventory::Note*& held = noteOfRow_[static_cast<std::size_t>(row - table.firstRow)];
            held = held == nullptr ? &note : held;
        }
    }
    if (!same) {
        makeColumns();
    }
    for (int column = table.firstColumn; QComboBox* box : boxes_) {
        const auto read = std::ranges::find(table.columns, column++, &inventory::Columns::value_type::second);
        box->setCurrentIndex(read == table.columns.end() ? 0 : box->findData(static_cast<int>(read->first)));
        box->setProperty("chosen", read != table.columns.end());
        box->style()->polish(box);
    }
    setRows(static_cast<int>(noteOfRow_.size()), [this](int row, int column) { return cellAt(row, column); });
}

void ColumnGrid::makeColumns() {
    qDeleteAll(std::exchange(boxes_, {}));
    std::vector<Heading> headings{{tr("Row"), table_.endRow > 9999 ? 76 : 52}, {tr("Result"), 104}};
    for (int column = table_.firstColumn; column < std::min(table_.endColumn, table_.firstColumn + mostShown);
         ++column) {
        const QString letters = qs(columnLetters(column));
        const QString heading = qs(table_.headings.at(static_cast<std::size_t>(column))).simplified();
        headings.push_back({heading.isEmpty() ? letters : letters + " · " + heading, 128});
        QComboBox* box =
            boxes_.emplace_back(makeFieldBox(tr("Column %1").arg(letters), horizontalHeader()->viewport()));
        connect(box, &QComboBox::activated, this, [this, column, box] { choose(column, *box); });
        box->show();
    }
    setHeadings(std::move(headings));
    placeBoxes();
}

void ColumnGrid::choose(int column, const QComboBox& box) {
    std::erase_if(table_.columns, [column](const auto& entry) { return entry.second == column; });
    if (const int field = box.currentData().toInt(); field >= 0) {
        table_.columns[static_cast<Fact>(field)] = column;
    }
    remapped_(table_.columns);
}

RowsView::Cell ColumnGrid::cellAt(int row, int column) const {
    const int sheetRow = table_.firstRow + row;
    const inventory::Note* note = noteOfRow_.at(static_cast<std::size_t>(row));
    if (column == 0) {
        return {.text = QString::number(sheetRow + 1), .muted = true};
    }
    if (column == 1) {
        if (note == nullptr) {
            return {.text = table_.sheet->filled(sheetRow).empty() ? tr("Blank") : tr("Read"), .muted = true};
        }
        return {.text = note->imported ? tr("Flagged") : tr("Left out"),
                .tone = note->imported ? Tone::Warn : Tone::Neutral,
                .tip = qs(note->reason)};
    }
    const int sheetColumn = table_.firstColumn + column - ownColumns;
    const bool read = std::ranges::count(table_.columns, sheetColumn, &inventory::Columns::value_type::second) > 0;
    return {.text = qs(table_.sheet->at(table_.sheet->originRow(sheetRow, sheetColumn), sheetColumn).text),
            .muted = !read || (note != nullptr && !note->imported)};
}

void ColumnGrid::showSheetRow(int row) {
    setCurrentRow(row - 1 - table_.firstRow);
    scrollTo(currentIndex(), PositionAtCenter);
}

void ColumnGrid::placeBoxes() {
    for (int section = ownColumns; QComboBox* box : boxes_) {
        box->setGeometry(columnViewportPosition(section) + 4, 28, columnWidth(section) - 8, 28);
        ++section;
    }
}

void ColumnGrid::updateGeometries() {
    RowsView::updateGeometries();
    placeBoxes();
}

void ColumnGrid::scrollContentsBy(int across, int down) {
    RowsView::scrollContentsBy(across, down);
    placeBoxes();
}

} // namespace rackwright
