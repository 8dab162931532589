#pragma once

#include "core/base/arithmetic.h"
#include "core/base/field.h"

// Values as they stand in a field or a table's cell: in the plan's units, and with the user's decimal mark.

namespace rackwright {

/// "3750 lb", "55%"
std::string typedText(double value, const NumberRule& rule, const Notation& notation);

/// The reverse. A share is typed as a percentage.
Result<double> readTyped(std::string_view text, const NumberRule& rule, const Notation& notation);

/// The same pair for a declared field, whose value is its own text. A choice goes by its label.
std::string typedText(std::string_view value, const Field& field, const Notation& notation);
Result<std::string> readTyped(std::string_view text, const Field& field, const Notation& notation);

} // namespace rackwright
