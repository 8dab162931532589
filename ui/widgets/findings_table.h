#pragma once

#include "ui/workspace/workspace.h"

#include <QTableView>

namespace rackwright {

class FindingsModel;

/// The plan's findings, kept current. Clicking one, or pressing Enter on it, goes to its subject.
/// Its last column, or Space, opens its working, its fixes and its waiver.
class FindingsTable : public QTableView {
public:
    /// With no resources, it lists the findings of them all.
    explicit FindingsTable(Workspace& workspace, std::vector<Resource> resources = {});

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void fitColumns();
    void openCard(int row);

    Workspace& workspace_;
    FindingsModel* findings_;
};

} // namespace rackwright
