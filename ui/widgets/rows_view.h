#pragma once

#include "core/base/cell_value.h"
#include "core/base/result.h"
#include "core/document/drawings/ink.h"

#include <QTableView>

#include <functional>
#include <optional>

namespace rackwright {

/// A table of any length, which asks for a cell only when it shows it.
class RowsView : public QTableView {
public:
    struct Heading {
        QString title;
        /// With none, it shares the width that the others leave.
        int width = 0;
        bool figures = false;
    };

    struct Cell {
        QString text;
        /// With a tone, the text is a pill.
        std::optional<Tone> tone;
        bool muted = false;
        /// With none, the text itself.
        QString tip;
        /// What an editor starts with; a cell without it cannot be edited.
        std::optional<QString> editable;
        /// The figure behind the text, if it is one.
        CellValue value;
        bool bold = false;
        /// It is drawn as a link.
        bool link = false;
        /// What a screen reader adds to the text.
        QString description;
        /// With any, it is edited by choosing among them.
        QStringList choices;
    };

    using Cells = std::function<Cell(int row, int column)>;

    RowsView(const QString& name, std::vector<Heading> headings, int rowHeight = 32);

    /// The scrolling and the current row stay, as far as they can.
    void setRows(int count, Cells cells);
    void setHeadings(std::vector<Heading> headings);

    /// What it says while it has no rows.
    void setEmptyText(const QString& text) { emptyText_ = text; }
    struct Edit {
        int row = 0;
        int column = 0;
        QString text;
    };
    using Edits = std::vector<Edit>;

    /// Lets cells be edited as in a spreadsheet. What is typed goes into every selected row, Ctrl+D fills down, and
    /// a block of cells can be pasted. `commit` makes all of the edits as one step, or none, and says which.
    void setCommit(std::function<bool(const Edits&)> commit);

    /// `heard` gets -1 when no row is current.
    void onCurrentRow(const std::function<void(int)>& heard);
    void setCurrentRow(int row);

protected:
    void closeEditor(QWidget* editor, QAbstractItemDelegate::EndEditHint hint) override;

    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    /// The same text for that column of each selected row that takes one.
    Edits downSelection(int column, const QString& text) const;
    void fillDown();
    void copyCells() const;
    void pasteCells();

    class Model;

    Model* model_;
    QString emptyText_;
};

} // namespace rackwright
