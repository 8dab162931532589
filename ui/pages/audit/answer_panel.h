#pragma once

#include "core/assess/checklist.h"
#include "ui/widgets/inspector_panel.h"
#include "ui/workspace/workspace.h"

namespace rackwright {

/// One item of the checklist: its status, evidence, owner and due date.
class AnswerPanel : public InspectorPanel {
    Q_OBJECT

public:
    explicit AnswerPanel(Workspace& workspace) : InspectorPanel(workspace), workspace_(workspace) {}

    void showItem(const ChecklistItem& item);

private:
    void build();
    void addTextRow(const QString& label, std::string Answer::* field, const QString& hint);
    Result<void> commit(const QString& label, const Answer& answer);

    Workspace& workspace_;
    ChecklistItem item_;
};

} // namespace rackwright
