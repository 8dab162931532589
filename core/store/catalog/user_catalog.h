#pragma once

#include "core/catalog/catalog.h"

#include <QString>

// The items that a user has made, corrected or imported. They live in one SQLite file, and outrank the built-in ones.
namespace rackwright {

/// In the user's data folder.
QString userCatalogPath();

/// Empty where there is no such file yet. Errors name the file and the item.
Result<Catalog> loadUserCatalog(const QString& path = userCatalogPath());

/// Removes the items of `removed` and then writes those of `stored`, all or nothing. Other items are left alone, so
/// two programs may share the file.
Result<void> changeUserCatalog(const Catalog& removed, const Catalog& stored, const QString& path = userCatalogPath());

/// The user's items, and then the built-in ones.
Result<Catalog> loadLibrary();

} // namespace rackwright
