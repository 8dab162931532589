#pragma once

#include "core/base/progress.h"
#include "core/facility/facility.h"
#include "core/plan/plan.h"

// "How many more fit?", by adding devices until the same rules that check the plan object.
namespace rackwright {

struct FitPlace {
    RackId rack;
    std::string name;
    /// One for each device that goes there.
    std::vector<std::optional<Slot>> positions;
    /// How many of them keep full speed with any one feed lost. None where that is not known.
    std::optional<int> fullSpeed;
};

/// One limit lifted, after those before it.
struct Upgrade {
    Resource limit = Resource::Other;
    /// "Raise air cooling in Hall 1 from 240 kW to 305.2 kW"
    std::string work;
    /// How many fit in all once it is done.
    int count = 0;
};

struct Fit {
    int count = 0;
    std::optional<int> fullSpeed;
    /// What stops the next one.
    Resource limit = Resource::Space;
    std::string reason;
    std::vector<FitPlace> places;
    std::vector<Upgrade> upgrades;
    /// What the count could not be held to, because it is not known.
    std::vector<std::string> notAssessed;
    /// Whom they were counted for.
    std::string tenant;
};

/// How many of a type the site's racks take with no new or worsened error. They are spread evenly, and kept out of
/// racks that hold another tenant's equipment.
/// Once it is cancelled, the answer is incomplete, and to be thrown away.
Fit fitOf(const Site& site, const Shared<Equipment>& type, const std::string& tenant = {},
          const Progress& progress = {});

/// The same without the upgrades and what is not assessed, which take most of the time.
Fit countThatFit(const Site& site, const RackAssessments& racks, const Device& sample);

/// How many of the chosen devices keep full speed with any one feed lost. None where that is not known.
std::optional<int> fullSpeedIn(const RackAssessments& racks, const std::function<bool(const Device&)>& chosen);

/// Racks them where the fit of this same plan says.
Result<Plan> placeFit(const Plan& plan, const Fit& fit, std::string_view typeId, const Catalog& catalog);

} // namespace rackwright
