#pragma once

#include "core/base/parse.h"

namespace rackwright {

/// How the person at the keyboard writes numbers.
struct Notation {
    bool decimalComma = false;
    /// The plan's. A number with no unit is in these, and an amount may carry the sign of this currency alone.
    Units units;
    std::string currency = "USD";
};

/// Reads a field: whatever parseNumber does, feet and inches, and sums such as "2*600 mm" or "(1 m - 200) / 2".
/// Files do not take sums, because there "10-20" is a range and "400/230" a pair.
Result<double> parseTyped(std::string_view text, const NumberRule& rule, const Notation& notation = {});

} // namespace rackwright
