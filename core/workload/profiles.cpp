#include "core/workload/profiles.h"

#include "core/workload/kinds/strategy.h"

#include <numeric>

namespace rackwright {

PerCriterion PerCriterion::shares() const {
    const double sum = std::accumulate(values.begin(), values.end(), 0.0);
    PerCriterion result;
    std::ranges::transform(values, result.values.begin(), [&](double value) {
        return sum > 0 ? value / sum : 1.0 / static_cast<double>(values.size());
    });
    return result;
}

std::span<const Profile> allProfiles() {
    static const std::vector<Profile> profiles = ofEveryKind(&KindStrategy::profiles);
    return profiles;
}

const Profile& profileOf(const Workload& workload, const Catalog& catalog) {
    const std::string_view key = isStated(workload, Input::Profile)
                                     ? textOf(workload, Input::Profile)
                                     : strategyOf(workload.kind).profileFor(workload, catalog);
    return *std::ranges::find(allProfiles(), key, &Profile::key);
}

PerCriterion weightsOf(const Workload& workload, const Catalog& catalog) {
    PerCriterion weights = profileOf(workload, catalog).weights;
    for (const Named<Criterion>& criterion : namesOf<Criterion>) {
        weights[criterion.value] = statedWeight(workload, criterion.value).value_or(weights[criterion.value]);
    }
    return weights;
}

} // namespace rackwright
