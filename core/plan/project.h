#pragma once

#include "core/plan/floor.h"
#include "core/plan/limits.h"

namespace rackwright {

/// The job that a plan is made for. It orders the window's pages, and changes no result.
enum class Purpose { Assess, NewHall, Deal, Hosting };

template <>
inline constexpr auto namesOf<Purpose> = std::to_array<Named<Purpose>>({
    {Purpose::Assess, "assess", "Assess a room"},
    {Purpose::NewHall, "new-hall", "Plan a new hall"},
    {Purpose::Deal, "deal", "Quote a deal"},
    {Purpose::Hosting, "hosting", "Offer hosting"},
});

enum class Region { UnitedStates, Canada, EuroArea, UnitedKingdom, Australia, Elsewhere };

template <>
inline constexpr auto namesOf<Region> = std::to_array<Named<Region>>({
    {Region::UnitedStates, "us", "United States"},
    {Region::Canada, "canada", "Canada"},
    {Region::EuroArea, "euro", "Euro area"},
    {Region::UnitedKingdom, "uk", "United Kingdom"},
    {Region::Australia, "australia", "Australia"},
    {Region::Elsewhere, "elsewhere", "Elsewhere"},
});

enum class Paper { A4, Letter };

template <>
inline constexpr auto namesOf<Paper> = std::to_array<Named<Paper>>({
    {Paper::A4, "a4", "A4"},
    {Paper::Letter, "letter", "Letter"},
});

/// What a region starts a plan with. Each can be changed afterwards.
struct Customs {
    Units units;
    std::string_view currency;
    Paper paper;
    StatedCode code;
    Length tile = metricTile;
};

constexpr Customs customsOf(Region region) {
    switch (region) {
    case Region::UnitedStates:
        return {{.imperial = true}, "USD", Paper::Letter, ElectricalCode::Nec, millimetres(609.6)};
    // The Canadian code holds a continuous load to the same 80%.
    case Region::Canada: return {{}, "CAD", Paper::Letter, ElectricalCode::Nec, millimetres(609.6)};
    case Region::EuroArea: return {{}, "EUR", Paper::A4, ElectricalCode::Iec};
    case Region::UnitedKingdom: return {{}, "GBP", Paper::A4, ElectricalCode::Iec};
    case Region::Australia: return {{}, "AUD", Paper::A4, ElectricalCode::Iec};
    case Region::Elsewhere: break;
    }
    return {{}, "USD", Paper::A4, std::nullopt};
}

/// The words that head a plan's documents, and what it is for.
struct Project {
    std::string name;
    std::string client;
    std::string preparedBy;
    std::string revision;
    std::optional<Purpose> purpose;
    std::optional<Region> region;

    bool operator==(const Project&) const = default;
};

} // namespace rackwright
