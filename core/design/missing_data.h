#pragma once

#include "core/assess/evaluation.h"
#include "core/base/field.h"

#include <functional>

namespace rackwright {

/// One figure that some check waits for, and the edit that gives it.
struct MissingFigure {
    /// The same from one evaluation to the next.
    std::string id;
    /// "Every rack", "UPS A" or "14 × Dell R650".
    std::string where;
    Field field;
    const Rule* rule = nullptr;
    /// What cannot be checked without it.
    std::string consequence;
    Stake stake = Stake::Medium;
    /// The share of the site's load, or of its devices, that it concerns.
    double share = 1;
    /// Both are in the field's own text.
    std::function<std::string(const Plan&)> read;
    std::function<Result<Plan>(const Plan&, std::string_view text, const Catalog&)> write;
};

/// By their stake, and then by their share. `catalog` gives the choices of fields that name an item.
std::vector<MissingFigure> missingData(const Plan& plan, const Evaluation& evaluation, const Catalog& catalog);

} // namespace rackwright
