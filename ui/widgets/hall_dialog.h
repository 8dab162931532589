#pragma once

#include "core/plan/edits/hall_outline.h"
#include "ui/workspace/workspace.h"

#include <QDialog>

class QBoxLayout;
class QLabel;
class QPushButton;

namespace rackwright {

class Form;

/// Asks for a regular hall in one form, and adds its racks, power chain and coolers as one undo step.
class HallDialog : public QDialog {
    Q_OBJECT

public:
    /// With no room, it describes the first.
    HallDialog(Workspace& workspace, QWidget* parent, std::optional<RoomId> room = {});

    void accept() override;

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    Form& addForm(QBoxLayout* row, const QString& title);

    template <class Owner>
    void addRow(Form& form, const FieldOf<Owner>& field, Owner& owner);

    Result<Plan> built() const;
    void preview();

    Workspace& workspace_;
    RoomId room_;
    HallOutline outline_;
    RackLimits racks_;
    QLabel* outcome_;
    QPushButton* add_;
};

} // namespace rackwright
