#include "ui/shell/page_tables.h"

#include "ui/widgets/block_view.h"
#include "ui/workspace/item_roles.h"

#include <QTableView>

#include <algorithm>

namespace rackwright {
namespace {

Table tableOf(const QTableView& view) {
    // Paper is narrower than a window, so the widest column gives way to the rest.
    constexpr int narrowest = 110;
    constexpr int widest = 320;
    const QAbstractItemModel& model = *view.model();
    Table table{.compact = true};
    std::vector<int> columns;
    for (int column = 0; column < model.columnCount(); ++column) {
        // A column with no heading holds buttons.
        if (const QString title = model.headerData(column, Qt::Horizontal).toString();
            !view.isColumnHidden(column) && !title.isEmpty()) {
            columns.push_back(column);
            table.columns.push_back(
                {title.toStdString(), std::clamp(view.columnWidth(column), narrowest, widest) * 1.0});
        }
    }
    for (int row = 0; row < model.rowCount(); ++row) {
        if (view.isRowHidden(row)) {
            continue;
        }
        std::vector<TableCell>& cells = table.rows.emplace_back();
        for (const int column : columns) {
            const QModelIndex index = model.index(row, column);
            const QVariant tone = index.data(toneRole);
            auto value = index.data(valueRole).value<CellValue>();
            value.words = index.data().toString().toStdString();
            cells.push_back({.text = std::move(value),
                             .tone = tone.isValid() ? std::optional(static_cast<Tone>(tone.toInt())) : std::nullopt});
        }
    }
    return table;
}

} // namespace

std::vector<Block> blocksInView(const QWidget& page) {
    std::vector<Block> blocks;
    for (const QWidget* widget : page.findChildren<QWidget*>()) {
        if (const auto* view = qobject_cast<const BlockView*>(widget); view != nullptr && view->isVisible()) {
            append(blocks, view->blocks());
        } else if (const auto* table = qobject_cast<const QTableView*>(widget);
                   table != nullptr && table->isVisible()) {
            append(blocks, {Heading{table->accessibleName().toStdString()}, tableOf(*table)});
        }
    }
    return blocks;
}

} // namespace rackwright
