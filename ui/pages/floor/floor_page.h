#pragma once

#include "core/document/drawings/shading.h"
#include "ui/pages/floor/floor_editor.h"
#include "ui/widgets/command_set.h"
#include "ui/widgets/page.h"
#include "ui/workspace/background_job.h"

class QComboBox;
class QPushButton;
class QStackedWidget;

namespace rackwright {

class AirLayer;
class FloorInspector;
class FloorView;
class LegendBar;
class RoomView;

/// A room from above with the findings beneath it, and its inspector.
class FloorPage : public Page {
    Q_OBJECT

public:
    explicit FloorPage(Workspace& workspace);

protected:
    void refresh() override;

private:
    QLayout* makeTools();
    void addCommands();
    void colour();
    void shade(const RackShading& shading);
    void showRooms();

    FloorEditor* editor_;
    AirLayer* air_;
    FloorView* view_;
    FloorInspector* inspector_;
    LegendBar* legend_;
    RoomView* room_;
    LegendBar* roomLegend_;
    /// The plan, and then the room in three dimensions.
    QStackedWidget* views_;
    QPushButton* solid_ = nullptr;
    CommandSet commands_{this};
    QComboBox* rooms_ = nullptr;
    QComboBox* overlays_ = nullptr;
    QComboBox* candidates_ = nullptr;
    /// The evaluation that the colours are of.
    std::weak_ptr<const Evaluation> coloured_;
    BackgroundJob fitJob_;
};

} // namespace rackwright
