#pragma once

#include "core/plan/plan.h"
#include "core/store/database/sqlite.h"

// Private to this folder: the tables that hold floors, and where things stand on them.
namespace rackwright {

void writeFloors(const sqlite::Database& database, const Plan& plan);

/// The plan's rooms and plant are read already.
void readFloors(const sqlite::Database& database, Plan& plan);

/// The columns `x_mm`, `y_mm` and `facing`.
QVariantList poseCells(const std::optional<Pose>& pose);
std::optional<Pose> poseIn(const sqlite::Rows& row);

} // namespace rackwright
