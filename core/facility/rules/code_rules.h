#pragma once

#include "core/findings/raising.h"

namespace rackwright {

/// Names the code that is assumed for a North American circuit, or doubts one that holds it to its whole rating.
Findings checkCode(const Circuit& circuit, StatedCode code, const Subject& subject);

} // namespace rackwright
