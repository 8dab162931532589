#pragma once

#include "core/base/field.h"
#include "ui/widgets/rows_view.h"
#include "ui/workspace/workspace.h"

namespace rackwright {

/// A cell that edits a value of a field. `hint` is shown in grey while it has none.
RowsView::Cell fieldCell(const Field& field, const std::string& value, const Notation& notation, const QString& hint);

/// Things down the side and their fields along the top. Every change, of however many cells, is one undo step.
class FieldTable : public RowsView {
    Q_DECLARE_TR_FUNCTIONS(FieldTable)

public:
    /// By row, and in the field's own text.
    using Values = std::map<std::size_t, std::string>;

    struct Column {
        Field field;
        std::function<std::string(std::size_t row)> read;
        std::function<Result<Plan>(const Plan&, const Values&)> write;
        /// What holds while the cell is empty, if that is not the field's default.
        std::function<std::string(std::size_t row)> inherited;
    };

    FieldTable(Workspace& workspace, const QString& name);

    /// The first column names the rows.
    void setColumns(std::size_t rows, std::vector<Column> columns);

private:
    Cell cellAt(int row, int column) const;
    bool commit(const Edits& edits);

    Workspace& workspace_;
    std::vector<Column> columns_;
    QStringList titles_;
};

} // namespace rackwright
