#pragma once

#include "core/assess/checklist.h"
#include "ui/widgets/page.h"

class QStandardItemModel;
class QTableView;

namespace rackwright {

class AnswerPanel;
class BlockView;

/// The findings, and the checklist of what only a person can answer.
class AuditPage : public Page {
    Q_OBJECT

public:
    explicit AuditPage(Workspace& workspace);

signals:
    void auditRequested();

protected:
    void refresh() override;

private:
    enum Column { Status, Area, Item, Owner, Due, ColumnCount };

    QWidget* makeChecklist();
    void addItem();
    void showChosen();

    BlockView* banner_;
    QTableView* table_;
    QStandardItemModel* rows_;
    AnswerPanel* panel_;
    Checklist items_;
    /// The id of the item in hand.
    std::string chosen_;
};

} // namespace rackwright
