#pragma once

#include "core/assess/evaluation.h"

// An evaluation in few words, the same for the window, the terminal and the audit.
namespace rackwright {

struct Headline {
    /// "Not ready: air cooling is 13.2 kW short"
    std::string title;
    /// Whole sentences.
    std::string detail;
};

Headline headlineOf(const Evaluation& evaluation);

/// "Not ready · 1 error", "Conditional · 4 open". Repeats of a finding count once.
std::string verdictBadge(const Evaluation& evaluation);

/// The site's budgets, and then each rack budget for the rack that is closest to its limit.
std::vector<Budget> budgetTable(const Evaluation& evaluation);

/// The devices of one type that share their figures and their status.
struct EquipmentLine {
    Device sample;
    int count = 0;
    int unracked = 0;
    /// Of the racked ones.
    Load load;
};

/// Planned before existing, and then the greatest draw first.
std::vector<EquipmentLine> equipmentOf(const Site& site);

/// "5 × NVIDIA DGX B200 and 2 × NVIDIA QM9700 in 3 racks"
std::string scopeOf(const Site& site);

/// "a single failure stops 12 devices"; empty if none stops or overloads anything.
std::string singleFailureText(const Evaluation& evaluation);

} // namespace rackwright
