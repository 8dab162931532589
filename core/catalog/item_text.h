#pragma once

#include "core/base/measures.h"
#include "core/base/working.h"
#include "core/catalog/catalog.h"

// Catalog items in words. An estimated figure is always marked as one.
namespace rackwright {

/// "8U · 10.2 kW · 130 kg · air", with "~" before an estimate.
std::string briefOf(const Equipment& item, Units units = {});
/// "80 GB · 3,350 GB/s · 700 W"
std::string briefOf(const Accelerator& item);

/// The figures that matter in a rack, each with its basis unless it is published.
Working factsOf(const Equipment& item, Units units = {});

/// Whether every word of `query` occurs in the item's name, id, kind or accelerator, whatever its case.
bool matchesSearch(const Equipment& item, std::string_view query);

/// The matching items that go in a rack: by kind, shipping before legacy, makers' before generic, and then by name.
std::vector<const Equipment*> searchRackable(const Catalog& catalog, std::string_view query);

} // namespace rackwright
