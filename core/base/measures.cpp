#include "core/base/measures.h"

#include "core/base/format.h"

#include <array>
#include <utility>

namespace rackwright {
namespace {

thread_local bool imperialInUse = false;

constexpr double pound = 0.45359237;
constexpr double foot = 0.3048;

constexpr std::array<std::pair<std::string_view, ShownUnit>, 9> imperialUnits{{
    {"kg", {"lb", 1 / pound}},
    {"kg/m²", {"lb/ft²", foot * foot / pound}},
    {"mm", {"in", 1 / 25.4}},
    {"m", {"ft", 1 / foot}},
    {"m²", {"ft²", 1 / (foot * foot)}},
    {"m³/h", {"CFM", 1 / (60 * foot * foot * foot)}},
    {"L/min", {"US gpm", 1 / 3.785411784}},
    {"°C", {"°F", 1.8, 32}},
    {"K", {"°F", 1.8}},
}};

} // namespace

UnitsInUse::UnitsInUse(bool imperial) : before_(std::exchange(imperialInUse, imperial)) {}

UnitsInUse::~UnitsInUse() {
    imperialInUse = before_;
}

ShownUnit shownUnit(std::string_view metric) {
    if (imperialInUse) {
        for (const auto& [name, shown] : imperialUnits) {
            if (name == metric) {
                return shown;
            }
        }
    }
    return {metric};
}

std::string formatMeasure(double value, std::string_view metricUnit, int decimals) {
    const ShownUnit unit = shownUnit(metricUnit);
    return formatUpTo(unit.of(value), decimals) + " " + std::string(unit.name);
}

} // namespace rackwright
