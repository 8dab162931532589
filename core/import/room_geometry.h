#pragma once

#include "core/airflow/room_model.h"

#include <QString>

namespace rackwright {

/// Reads a room given as bare geometry in JSON; docs/airflow.md has the format. A refusal names the line and the key.
Result<air::RoomModel> readRoomGeometry(const QString& path);

} // namespace rackwright
