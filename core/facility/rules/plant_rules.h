#pragma once

#include "core/facility/failures.h"

namespace rackwright {

/// Every unit of the chain, in its worst case.
Findings checkChain(const PowerChain& chain, const Sweep& sweep);

/// Warnings only: maintenance is a passing state, and never makes a plan not ready.
Findings checkMaintenance(const Sweep& sweep);

/// How long a UPS's batteries carry a load. It scales their time at full load, which errs short at part load.
std::optional<Duration> runtimeOf(const ChainUnit& ups, Power load);

/// "with UPS B lost", or "with nothing lost".
std::string whenText(const Sweep& sweep, const WorstCase& worst);

} // namespace rackwright
