#pragma once

#include "core/document/document.h"

// Cooling, energy and structure in words and tables, the same for the window, the terminal and the audit.
namespace rackwright {

Banner coolingBanner(const Evaluation& evaluation);

/// The air and liquid balance of each room and pool of units, and the heat of each rack.
std::vector<Block> balanceBlocks(const Evaluation& evaluation);

/// A row for each cooler and CDU, in the order of coolingUnitsOf, and then what those that are not out carry.
std::vector<Block> coolingUnitBlocks(const Facility& facility, const Outages& outages);
std::vector<PlantId> coolingUnitsOf(const Facility& facility);

/// The design PUE from its parts, and a year's energy, water and carbon.
std::vector<Block> energyBlocks(const Evaluation& evaluation);

/// The banner, the balance, the units and the energy.
std::vector<Block> coolingBlocks(const Evaluation& evaluation);

/// What the heaviest rack does to its cabinet and to the floor.
std::vector<Block> structureBlocks(const Evaluation& evaluation);

} // namespace rackwright
