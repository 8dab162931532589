#pragma once

#include "core/import/inventory/import.h"
#include "ui/widgets/rows_view.h"

class QComboBox;

namespace rackwright {

/// A table of a spreadsheet as it was written, with what became of each row, and over each column what it is read as.
class ColumnGrid : public RowsView {
public:
    /// `remapped` gets all of the table's columns whenever the user changes one.
    explicit ColumnGrid(std::function<void(const inventory::Columns&)> remapped);

    /// It keeps the inventory's workbooks alive.
    void setTable(const inventory::Inventory& inventory, std::size_t index, const std::vector<inventory::Note>& notes);
    /// From 1, as a spreadsheet numbers them.
    void showSheetRow(int row);

protected:
    void updateGeometries() override;
    void scrollContentsBy(int across, int down) override;

private:
    void makeColumns();
    void choose(int column, const QComboBox& box);
    void placeBoxes();
    Cell cellAt(int row, int column) const;

    std::function<void(const inventory::Columns&)> remapped_;
    Workbooks books_;
    inventory::SheetTable table_;
    std::vector<inventory::Note> notes_;
    /// For each row of the table, the gravest of `notes_`, or null.
    std::vector<const inventory::Note*> noteOfRow_;
    std::vector<QComboBox*> boxes_;
};

} // namespace rackwright
