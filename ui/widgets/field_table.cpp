#include "ui/widgets/field_table.h"

#include "core/base/typed_text.h"
#include "core/document/blocks/wording.h"
#include "ui/render/qt_text.h"
#include "ui/widgets/field_rows.h"

namespace rackwright {

RowsView::Cell fieldCell(const Field& field, const std::string& value, const Notation& notation, const QString& hint) {
    const QString text = qs(typedText(value, field, notation));
    RowsView::Cell cell{.text = value.empty() ? hint : text, .muted = value.empty(), .editable = text};
    if (const Result<double> number = parseNumber(value, field.rule); field.isNumeric() && number) {
        const ShownUnit unit = field.rule.shownIn(notation.units);
        cell.value = {{}, unit.of(*number), unit.name};
    }
    for (const Choice& choice : field.choices) {
        cell.choices.append(qs(choice.label));
    }
    if (!cell.choices.isEmpty() && (value.empty() || !field.shownDefault().empty())) {
        cell.choices.prepend({});
    }
    return cell;
}

FieldTable::FieldTable(Workspace& workspace, const QString& name) : RowsView(name, {}, 28), workspace_(workspace) {
    setCommit([this](const Edits& edits) { return commit(edits); });
    setEmptyText(tr("There are none yet."));
    setSelectionBehavior(SelectItems);
    setToolTip(tr(
        "Select several rows and type to change them all. Ctrl+D fills down, and Ctrl+V pastes from a spreadsheet."));
}

void FieldTable::setColumns(std::size_t rows, std::vector<Column> columns) {
    std::vector<Heading> headings;
    QStringList titles;
    for (const Column& column : columns) {
        const QString title = titles.emplace_back(qs(column.field.label));
        const int least = column.field.isNumeric() ? 108 : 140;
        headings.push_back(
            {title, std::max(least, fontMetrics().horizontalAdvance(title) + 20), column.field.isNumeric()});
    }
    // New headings would lose the selection.
    if (std::exchange(titles_, titles) != titles) {
        setHeadings(std::move(headings));
    }
    columns_ = std::move(columns);
    setRows(static_cast<int>(rows), std::bind_front(&FieldTable::cellAt, this));
}

RowsView::Cell FieldTable::cellAt(int row, int column) const {
    const Column& of = columns_.at(static_cast<std::size_t>(column));
    const auto index = static_cast<std::size_t>(row);
    const Units units = workspace_.units();
    const std::string inherited = of.inherited ? of.inherited(index) : "";
    const std::string hint =
        inherited.empty() ? inShownUnits(units, of.field.shownDefault(units)) : of.field.shown(inherited, units);
    return fieldCell(of.field, of.read(index), workspace_.notation(), hint.empty() ? tr("Not stated") : qs(hint));
}

bool FieldTable::commit(const Edits& edits) {
    std::map<std::size_t, Values> byColumn;
    for (const Edit& edit : edits) {
        const auto row = static_cast<std::size_t>(edit.row);
        const auto column = static_cast<std::size_t>(edit.column);
        const Field& field = columns_.at(column).field;
        const Result<std::string> value = readTyped(edit.text.toStdString(), field, workspace_.notation());
        if (!value) {
            return workspace_.apply({}, fail(value.error().at(columns_.front().read(row) + ", " + field.label)));
        }
        byColumn[column][row] = *value;
    }
    Result<Plan> plan = workspace_.plan();
    for (const auto& [column, values] : byColumn) {
        plan = plan ? columns_.at(column).write(*plan, values) : plan;
    }
    return workspace_.apply(byColumn.size() == 1 ? changeOf(qs(columns_.at(byColumn.begin()->first).field.label))
                                                 : tr("Paste cells"),
                            plan);
}

} // namespace rackwright
