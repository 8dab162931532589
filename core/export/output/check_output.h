#pragma once

#include "core/assess/evaluation.h"
#include "core/design/missing_data.h"

#include <string>

namespace rackwright {

/// What `rackwright-cli check --json` prints.
std::string checkToJson(const Evaluation& evaluation);

/// The verdict, the budgets, the racks and the findings as tables for a terminal.
std::string checkToText(const Evaluation& evaluation);

/// What `report --json` prints.
std::string writtenFileToJson(const std::string& path);

std::string missingToJson(const std::vector<MissingFigure>& figures);

} // namespace rackwright
