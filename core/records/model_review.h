#pragma once

#include "core/base/parse.h"
#include "core/plan/plan.h"

// The models of the equipment that came from inventories: what is unknown of each, and the edits that settle it.
namespace rackwright {

struct ModelReview {
    Shared<Equipment> type;
    int devices = 0;
    int unknownDraws = 0;
    int unknownMasses = 0;
    int assumedHeights = 0;
    /// Those whose draw is the catalog's estimate.
    int estimatedDraws = 0;
    /// The sum of the known draws.
    Power draw;
    /// Those with a draw from a file, the user or a meter.
    int ownDraws = 0;
    /// The least and the most of the known figures.
    std::optional<std::pair<Power, Power>> draws;
    std::optional<std::pair<Mass, Mass>> masses;

    bool doubtful() const { return !type->resembles.empty(); }
    bool needsAttention() const { return doubtful() || unknownDraws > 0 || assumedHeights > 0; }
    /// "May be dgx-h100; draw and height unknown"
    std::string needs() const;
    /// "400 W", "340–650 W" or "3 unknown".
    std::string drawText() const;
    std::string massText(Units units = {}) const;
    std::string totalText() const;
    /// Which of its devices use the model's draw.
    std::string drawBasis() const;
};

/// Each model of the baseline, and of planned devices that a file listed; those that need attention come first.
std::vector<ModelReview> reviewModels(const Plan& plan);

/// "3 of 14 models need attention: 40 devices have no known draw"
std::string headlineOf(const std::vector<ModelReview>& models);
/// "260 devices come from hall.xlsx." Empty if none come from a file.
std::string inventorySourcesText(const Plan& plan);

inline constexpr NumberRule modelHeightRule{.most = 100, .unit = "U"};

/// The figures of a model, for each of its devices that has none of its own.
struct ModelFigures {
    std::optional<Power> draw;
    std::optional<Mass> mass;
    std::optional<HalfUnits> height;
    std::optional<int> supplies;
    std::optional<int> suppliesNeeded;
    bool fullDepth = true;
};

ModelFigures figuresOf(const Equipment& type);

/// Changes the plan's own copy of the type. What the user states is no longer an estimate.
Result<Plan> setModelFigures(const Plan& plan, std::string_view typeId, const ModelFigures& figures);

/// Makes every device of a stand-in one of a catalog item, keeping the file's own figures. Later imports do the same.
Result<Plan> confirmMatch(const Plan& plan, std::string_view standInId, std::string_view typeId,
                          const Catalog& catalog);
Result<Plan> rejectMatch(const Plan& plan, std::string_view standInId);

} // namespace rackwright
