#pragma once

#include "ui/workspace/workspace.h"

#include <QWidget>

namespace rackwright {

/// The switch for simulating failures, and buttons for what the user has failed: to restore it, to keep it out for
/// maintenance, and to end that.
class OutageBar : public QWidget {
    Q_OBJECT

public:
    explicit OutageBar(Workspace& workspace);
};

/// Fails this alone, or with Ctrl or Shift held as well as the rest. What is out already is restored.
void toggleOutage(Workspace& workspace, const Outage& outage, Qt::KeyboardModifiers keys);

/// Selects the unit to edit it, or while failures are simulated toggles its outage.
void pickPart(Workspace& workspace, const Outage& outage, Qt::KeyboardModifiers keys);

} // namespace rackwright
