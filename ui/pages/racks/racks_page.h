#pragma once

#include "core/document/drawings/shading.h"
#include "ui/widgets/command_set.h"
#include "ui/widgets/page.h"

#include <QTimer>

class QComboBox;
class QPushButton;
class QStackedWidget;

namespace rackwright {

class CatalogPanel;
class Inspector;
class LegendBar;
class RackView;

/// The catalog, the racks with their findings or their devices beneath, and the inspector.
class RacksPage : public Page {
    Q_OBJECT

public:
    explicit RacksPage(Workspace& workspace);

protected:
    void refresh() override;
    /// Takes what is dropped on a page that has no racks yet.
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QLayout* makeTools();
    QWidget* makeEditor();
    QWidget* makeTables();
    void addCommands();
    void colour();
    void showRowInView();

    CatalogPanel* catalog_;
    RackView* view_;
    Inspector* inspector_;
    LegendBar* legend_;
    CommandSet commands_{this};
    QTimer inspectSoon_;
    ColourBy colourBy_ = ColourBy::Role;
    bool coloursStale_ = true;
    QStackedWidget* viewOrAdvice_ = nullptr;
    QComboBox* rows_ = nullptr;
    QPushButton* place_ = nullptr;
    QAction* lock_ = nullptr;
};

} // namespace rackwright
