#pragma once

#include "core/records/model_review.h"
#include "ui/widgets/page.h"
#include "ui/widgets/rows_view.h"

class QLabel;
class QMenu;
class QStackedLayout;

namespace rackwright {

class ModelInspector;

/// The existing equipment by model: what is unknown or doubtful of each, and the place to settle it.
class InventoryPage : public Page {
    Q_OBJECT

public:
    InventoryPage(Workspace& workspace, QMenu* exports);

signals:
    void importRequested();
    void pasteRequested();

protected:
    void refresh() override;

private:
    QWidget* makeContent(QMenu* exports);
    /// A figure that an imported model lacks is entered here, once for all of its devices.
    void showFieldFor(const Finding& finding);
    /// Turns to the model of a device that was selected on another page.
    void followSelection();
    void showCurrent();
    bool commit(const RowsView::Edits& edits);

    std::vector<ModelReview> models_;
    std::optional<DeviceId> followed_;
    QStackedLayout* stack_;
    QLabel* headline_;
    QLabel* detail_;
    RowsView* table_;
    ModelInspector* inspector_;
};

} // namespace rackwright
