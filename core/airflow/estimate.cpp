#include "core/airflow/estimate.h"

#include <algorithm>

namespace rackwright::air {
namespace {

/// ASHRAE's lowest recommended inlet, and the lowest that class A1 allows.
constexpr double lowestRecommended = 18;
constexpr double lowestAllowed = 15;

InletState stateOf(double celsius, const InletLimit& limit, double recommended) {
    // Judged as shown, to a tenth of a degree.
    const double shown = std::round(celsius * 10) / 10;
    if (exceeds(shown, limit.celsius)) {
        return InletState::OverLimit;
    }
    return exceeds(shown, recommended) ? InletState::OverRecommended : InletState::Within;
}

void judge(RackInlet& rack, const CabinetAir& air) {
    rack.celsius = air.inletCelsius;
    double sum = 0;
    double count = 0;
    double leastMargin = 0;
    for (std::size_t band = 0; band < bandCount; ++band) {
        const std::optional<double>& celsius = rack.celsius[band];
        sum += celsius.value_or(0);
        count += celsius ? 1 : 0;
        if (const std::optional<InletLimit>& limit = rack.facts.limits[band]; celsius && limit) {
            const InletState state = stateOf(*celsius, *limit, rack.facts.recommendedCelsius);
            if (std::pair(state, limit->celsius - *celsius) < std::pair(rack.state, leastMargin)) {
                rack.state = state;
                leastMargin = limit->celsius - *celsius;
                rack.worstBand = band;
                rack.backflowKelvin = air.backflowKelvin[band];
            }
        }
    }
    rack.meanCelsius = count > 0 ? std::optional(sum / count) : std::nullopt;
}

void addIndexes(RoomEstimate& estimate) {
    double over = 0;
    double roomAbove = 0;
    double under = 0;
    double inlets = 0;
    for (const RackInlet& rack : estimate.racks) {
        for (std::size_t band = 0; band < bandCount; ++band) {
            if (const std::optional<InletLimit>& limit = rack.facts.limits[band]; limit && rack.celsius[band]) {
                const double recommended = std::min(rack.facts.recommendedCelsius, limit->celsius);
                over += std::max(0.0, *rack.celsius[band] - recommended);
                roomAbove += limit->celsius - recommended;
                under += std::max(0.0, lowestRecommended - *rack.celsius[band]);
                ++inlets;
            }
        }
    }
    if (roomAbove > 0) {
        estimate.rciHigh = 100 * (1 - over / roomAbove);
    }
    if (inlets > 0) {
        estimate.rciLow = 100 * (1 - under / (inlets * (lowestRecommended - lowestAllowed)));
    }
    // The coolers' drop over the equipment's rise: for the same heat, that is the one flow over the other,
    // less the share that rear doors cool.
    double drawn = 0;
    double supplied = 0;
    for (const Cabinet& cabinet : estimate.model.hall.cabinets) {
        for (const Band& band : cabinet.bands) {
            drawn += band.watts > 0 ? band.kilogramsPerSecond * band.watts / (band.watts + band.doorWatts) : 0;
        }
    }
    for (const Cooler& cooler : estimate.model.hall.coolers) {
        supplied += cooler.kilogramsPerSecond;
    }
    estimate.rti = drawn > 0 ? std::optional(100 * drawn / supplied) : std::nullopt;
}

} // namespace

const RackInlet* RoomEstimate::find(RackId id) const {
    const auto found = std::ranges::find_if(racks, [&](const RackInlet& rack) { return rack.facts.id == id; });
    return found == racks.end() ? nullptr : &*found;
}

std::vector<const RackInlet*> RoomEstimate::worstFirst() const {
    std::vector<const RackInlet*> sorted;
    sorted.reserve(racks.size());
    for (const RackInlet& rack : racks) {
        sorted.push_back(&rack);
    }
    std::ranges::stable_sort(sorted, {}, [](const RackInlet* rack) {
        const bool judged = rack->state != InletState::Empty;
        return std::pair(rack->state, judged ? std::round(10 * (rack->limit()->celsius - *rack->worstCelsius())) : 0);
    });
    return sorted;
}

RoomEstimate estimateAir(RoomModel model, const SolveOptions& options) {
    RoomEstimate estimate{std::move(model)};
    const Hall& hall = estimate.model.hall;
    const auto breathes = [](const Cabinet& cabinet) { return kilogramsPerSecondOf(cabinet.bands) > 0; };
    if (estimate.model.floor && std::ranges::none_of(hall.cabinets, breathes)) {
        estimate.solution.reason = "Nothing on this floor is known to heat the air";
    } else {
        estimate.solution = solve(hall, options);
    }
    estimate.coarsened = estimate.solution.field.grid.pitch > options.pitch;
    for (std::size_t index = 0; index < estimate.model.racks.size(); ++index) {
        estimate.racks.push_back({hall.cabinets[index].name, estimate.model.racks[index]});
        if (estimate.solution.solved()) {
            judge(estimate.racks.back(), estimate.solution.cabinets[index]);
        }
    }
    if (estimate.solution.solved()) {
        addIndexes(estimate);
    }
    return estimate;
}

} // namespace rackwright::air
