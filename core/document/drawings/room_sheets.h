#pragma once

#include "core/document/drawings/drawing.h"
#include "core/plan/site.h"

// Whole rooms on one sheet of any size, for pictures that are not printed on pages.
namespace rackwright {

/// Every rack's elevation and meters, row by row.
Drawing drawRackSheets(const std::string& title, const Site& site, const std::vector<const Room*>& rooms, Face face);

Drawing drawFloorSheets(const std::string& title, const Site& site, const std::vector<const Room*>& rooms);

/// Each room in three dimensions.
Drawing drawRoomSheets(const std::string& title, const Site& site, const std::vector<const Room*>& rooms);

} // namespace rackwright
