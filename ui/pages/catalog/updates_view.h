#pragma once

#include "core/export/output/plan_update.h"
#include "ui/workspace/workspace.h"

#include <QCoreApplication>
#include <QWidget>

class QLabel;
class QPushButton;
class QVBoxLayout;

namespace rackwright {

class BlockView;

/// Where the plan's copies of items differ from the catalog, and what taking the catalog's figures would do.
class UpdatesView : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(UpdatesView)

public:
    UpdatesView(Workspace& workspace, const std::function<void()>& leave);

    void setUpdates(std::vector<ItemUpdate> updates);

private:
    std::vector<std::string> chosenIds() const;
    void keep(const ItemUpdate& update);
    void preview();

    Workspace& workspace_;
    std::vector<ItemUpdate> updates_;
    std::set<std::string> declined_;
    QVBoxLayout* items_;
    QLabel* outcome_;
    BlockView* effect_;
    QPushButton* apply_;
    BackgroundJob previewer_;
};

} // namespace rackwright
