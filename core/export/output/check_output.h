#pragma once

#include "core/assess/evaluation.h"

#include <string>

namespace rackwright {

/// What `rackwright-cli check --json` prints.
std::string checkToJson(const Evaluation& evaluation);

/// The verdict, the budgets, the racks and the findings as tables for a terminal.
std::string checkToText(const Evaluation& evaluation);

/// What `report --json` prints.
std::string writtenFileToJson(const std::string& path);

} // namespace rackwright
