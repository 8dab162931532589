#pragma once

#include "core/facility/load.h"
#include "core/findings/budget.h"

namespace rackwright {

/// A room's racked load beside its limits, which are less any planning headroom.
struct RoomBudgets {
    Load load;
    Budget power;
    Budget air;
    Budget liquid;
    Budget airflow;
    Budget coolant;
    std::optional<double> headroom;
};

RoomBudgets budgetsOf(const RoomLimits& limits, const Load& load, const Standards& standards);

/// An error for each budget that is exceeded, and for liquid-cooled equipment in a room with no liquid.
Findings breaches(const Room& room, const RoomBudgets& budgets);

/// The error for equipment that needs liquid where there is none.
Finding liquidMissing(Subject subject, const Load& load);

/// Which of a room's needs are checked unit by unit, or rack by rack, so that it need state no figure for them.
struct Covered {
    bool power = true;
    bool air = true;
    bool airflow = true;
    bool liquid = true;
};

/// A room's breaches, its transient peak, and every limit that it leaves unstated.
Findings checkRoom(const Room& room, const RoomBudgets& budgets, const Covered& covered);

} // namespace rackwright
