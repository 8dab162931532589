#pragma once

#include "core/airflow/remedies.h"
#include "core/document/document.h"

// The temperature estimate in words and tables, for the window, the terminal and the audit.
namespace rackwright {

/// What the imported logs say of one rack's inlet, over all its sensors.
struct InletReading {
    double meanCelsius = 0;
    double peakCelsius = 0;
};

using InletReadings = std::map<RackId, InletReading>;

InletReadings inletReadingsOf(const Plan& plan);

/// The answer in a sentence, or why there is no map.
Banner airHeadline(const air::RoomEstimate& estimate);

/// RCI, RTI, the energy balance and the grid.
Working airFigures(const air::RoomEstimate& estimate);

/// One rack's three inlets, its limit and its sensors.
Working inletFigures(const air::RackInlet& rack, const InletReadings& readings, Units units);

/// In the order of `worstFirst`.
Table inletTable(const air::RoomEstimate& estimate, const InletReadings& readings);
Table coolerTable(const air::RoomEstimate& estimate);

/// "To 24.1 °C, leaving 2 likely hot spots"
std::string remedyOutcome(const air::Remedy& remedy, Units units);

/// What was assumed of this room, and then what the method cannot show.
std::vector<std::string> airCaveats(const air::RoomEstimate& estimate);

/// All of it, for one room.
std::vector<Block> airBlocks(const air::RoomEstimate& estimate, const InletReadings& readings, bool withMap);

/// Solves each room whose map is wanted in the audit.
void addAirAppendix(Document& document, const Plan& plan, const Site& site);

} // namespace rackwright
