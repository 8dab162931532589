#pragma once

#include <string>
#include <string_view>

// Figures are always metric. They are converted only as they become text, and so are rounded once.
namespace rackwright {

/// While one lives, this thread writes weights, lengths, flows and temperatures in imperial units, if asked to.
class UnitsInUse {
public:
    explicit UnitsInUse(bool imperial);
    ~UnitsInUse();
    UnitsInUse(const UnitsInUse&) = delete;
    UnitsInUse& operator=(const UnitsInUse&) = delete;

private:
    bool before_;
};

/// A metric unit as it is shown now.
struct ShownUnit {
    std::string_view name;
    double factor = 1;
    double offset = 0;

    double of(double metric) const { return metric * factor + offset; }
};

ShownUnit shownUnit(std::string_view metric);

/// "1,200 kg/m²", or "246 lb/ft²".
std::string formatMeasure(double value, std::string_view metricUnit, int decimals = 0);

} // namespace rackwright
