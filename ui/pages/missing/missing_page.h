#pragma once

#include "core/design/missing_data.h"
#include "ui/widgets/page.h"
#include "ui/widgets/rows_view.h"

class QLabel;

namespace rackwright {

/// Every figure that a check waits for, the most important first, to be filled in where it is listed.
class MissingPage : public Page {
    Q_OBJECT

public:
    explicit MissingPage(Workspace& workspace);

    bool listing() const { return lister_.busy(); }

protected:
    void refresh() override;
    void showEvent(QShowEvent* event) override;

private:
    enum Column { Priority, Where, Figure, Value, Consequence };

    void showFigures(std::vector<MissingFigure> missing);
    RowsView::Cell cellAt(int row, int column) const;
    bool commit(const RowsView::Edits& edits);

    QLabel* title_;
    QLabel* detail_;
    RowsView* table_;
    /// Those filled in keep their rows until the page is left, so that nothing moves under the cursor.
    std::vector<MissingFigure> figures_;
    BackgroundJob lister_;
};

} // namespace rackwright
