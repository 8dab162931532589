#pragma once

#include "core/model/base/result.h"
#include "core/model/catalog/equipment.h"

namespace rackwright {

/// A device type or a rack type in the YAML of NetBox's library. Its id is its slug. Errors name the line and the key.
Result<Equipment> parseNetboxType(const std::string& text, const std::string& fileName);

/// Whether an item is as such a file gave it, with nothing changed since.
bool isFromNetbox(const ItemInfo& item);

/// Whether its draw is what NetBox gives for its power ports, which may be a supply's rating.
bool needsPowerReview(const ItemInfo& item);

} // namespace rackwright
