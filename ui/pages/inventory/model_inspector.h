#pragma once

#include "core/records/model_review.h"
#include "ui/widgets/inspector_panel.h"
#include "ui/workspace/workspace.h"

#include <QCoreApplication>

namespace rackwright {

/// One model of the inventory: whether it is a catalog item, and the figures that its devices share.
class ModelInspector : public InspectorPanel {
    Q_DECLARE_TR_FUNCTIONS(ModelInspector)

public:
    explicit ModelInspector(Workspace& workspace) : InspectorPanel(workspace), workspace_(workspace) {}

    /// Null shows nothing.
    void setModel(const ModelReview* model);

private:
    void addDoubt();
    void addFigures();
    void addCatalogRows();
    Result<void> change(const std::function<void(ModelFigures&)>& edit);
    Result<void> match(const std::string& typeId);
    void keepInCatalog();
    void showDevices();

    Workspace& workspace_;
    std::optional<ModelReview> model_;
};

} // namespace rackwright
