#pragma once

#include "core/plan/plan.h"

// A plan keeps its own copy of each item. These bring chosen ones up to the catalog's figures.
namespace rackwright {

struct FigureChange {
    std::string label;
    std::string before;
    std::string after;
};

struct ItemUpdate {
    std::string id;
    std::string name;
    std::vector<FigureChange> changes;
};

/// The items of which the plan holds a copy whose figures are not the library's.
std::vector<ItemUpdate> pendingUpdates(const Plan& plan, const Catalog& library);

/// "The plan holds other figures for NVIDIA DGX H100"
std::string summaryOf(const std::vector<ItemUpdate>& updates);

Plan withUpdates(const Plan& plan, const std::vector<std::string>& ids, const Catalog& library);

/// The verdict and the budgets that differ between two plans.
std::vector<FigureChange> effectOf(const Plan& before, const Plan& after);

std::string updatesToText(const std::vector<ItemUpdate>& updates, const std::vector<FigureChange>& effect);
std::string updatesToJson(const std::vector<ItemUpdate>& updates, const std::vector<FigureChange>& effect);

} // namespace rackwright
