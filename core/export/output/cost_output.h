#pragma once

#include "core/design/options.h"

namespace rackwright {

/// With `internal`, the seller's costs and margins and the economics of the hosting offers too.
std::string costToJson(const cost::Costing& costing, bool internal, const Questions& questions = {});
std::string costToText(const cost::Costing& costing, bool internal);

std::string optionsToJson(const std::vector<OptionSummary>& options);
std::string optionsToText(const std::vector<OptionSummary>& options);

} // namespace rackwright
