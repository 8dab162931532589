#pragma once

#include "core/base/result.h"
#include "core/catalog/equipment.h"

namespace rackwright {

/// The device and rack types in NetBox's YAML, one to a document. Each id is its slug. Errors name the line and the
/// key.
Result<std::vector<Equipment>> parseNetboxTypes(const std::string& text, const std::string& fileName);

/// Whether an item is as such a file gave it, with nothing changed since.
bool isFromNetbox(const ItemInfo& item);

/// Whether its draw is what NetBox gives for its power ports, which may be a supply's rating.
bool needsPowerReview(const ItemInfo& item);

} // namespace rackwright
