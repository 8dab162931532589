#pragma once

#include "core/assess/checklist.h"
#include "ui/widgets/page.h"

namespace rackwright {

class AnswerPanel;
class BlockView;
class RowsView;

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
    QWidget* makeChecklist();
    void addItem();
    void showChosen();

    BlockView* banner_;
    RowsView* table_;
    AnswerPanel* panel_;
    Checklist items_;
    /// The id of the item in hand.
    std::string chosen_;
};

} // namespace rackwright
