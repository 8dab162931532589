#pragma once

#include "core/design/matrix/matrix.h"

#include <string>
#include <vector>

namespace rackwright {

/// What `match --json` prints.
std::string matchToJson(const std::vector<Matrix>& matrices);

/// What `match` prints: for each workload the answer, a table of candidates, and those ruled out with the reason.
std::string matchToText(const std::vector<Matrix>& matrices);

} // namespace rackwright
