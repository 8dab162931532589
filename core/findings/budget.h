#pragma once

#include "core/base/cell_value.h"
#include "core/base/measures.h"
#include "core/findings/finding.h"

#include <optional>
#include <string>

namespace rackwright {

enum class BudgetState {
    Within,
    /// Within, with less than a tenth left.
    Tight,
    Over,
    /// There is no limit, or the sum leaves out unknown loads. Never a pass.
    NotAssessed,
};

/// A load beside its limit, as every meter and budget table shows it.
struct Budget {
    Resource resource = Resource::Other;
    std::string label;
    double required = 0;
    std::optional<double> available;
    /// Such as "kW", "A" or "m³/h".
    std::string unit;
    /// The sum leaves out devices whose figure is unknown.
    bool partial = false;
    Units shownIn;

    BudgetState state() const;
    Budget in(Units units) && {
        shownIn = units;
        return std::move(*this);
    }
    /// Required over available; zero with no limit, and more than 1 when over.
    double share() const;

    std::string requiredText() const;  ///< "20.4 kW", or "≥ 20.4 kW" when partial.
    std::string availableText() const; ///< "21.1 kW", or "Not stated".
    std::string ratioText() const;     ///< "20.4 / 21.1 kW", or "20.4 / ? kW".
    std::string marginText() const;    ///< "0.7 kW left", "9.5 kW short", or "Not assessed".

    /// The first two of those for a table.
    CellValue requiredCell() const;
    CellValue availableCell() const;

    bool operator==(const Budget&) const = default;
};

} // namespace rackwright
