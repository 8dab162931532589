#pragma once

#include "core/base/ids.h"

#include <QString>

#include <optional>
#include <set>
#include <string>

class QMimeData;
class QWidget;

namespace rackwright {

/// What is being dragged: a device of the plan, or else a new one of a catalog type.
struct Dragged {
    std::optional<DeviceId> device;
    std::string type;
    /// How far up the device it is held, from 0 at its underside to 1 at its top.
    double grip = 0.5;
    /// The rest of the selection, which moves in step with it.
    std::set<DeviceId> along;
};

/// Runs a drag until it is dropped or cancelled, with `label` beside the pointer.
void runDrag(QWidget* source, const Dragged& dragged, const QString& label);

/// None for anything but a drag that this process started, since ids mean nothing elsewhere.
std::optional<Dragged> draggedIn(const QMimeData* data);

} // namespace rackwright
