#pragma once

#include "ui/workspace/workspace.h"

#include <QWidget>

#include <map>

class QPushButton;
class QVBoxLayout;

namespace rackwright {

/// The pages of the plan's job as steps, each with its state, and the other pages beneath them.
class Sidebar : public QWidget {
    Q_OBJECT

public:
    struct Entry {
        PageId page;
        QString name;
        /// Lines through points of a 16 × 16 grid, divided by semicolons.
        const char* icon;
    };

    explicit Sidebar(Workspace& workspace);

    static std::vector<Entry> entries();

    /// Shows which page is in view.
    void mark(PageId page);

signals:
    void jobRequested();

private:
    void arrange();
    void showStates();

    Workspace& workspace_;
    QPushButton* job_;
    QVBoxLayout* steps_;
    QVBoxLayout* others_;
    std::optional<Purpose> arranged_;
    std::map<PageId, QPushButton*> buttons_;
};

} // namespace rackwright
