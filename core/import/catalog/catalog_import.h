#pragma once

#include "core/base/progress.h"
#include "core/catalog/catalog.h"

#include <QStringList>

namespace rackwright {

struct RefusedFile {
    std::string file;
    std::string reason;
};

struct CatalogImport {
    Catalog items;
    std::vector<RefusedFile> refused;

    int count() const {
        return static_cast<int>(items.equipment.size() + items.accelerators.size() + items.models.size());
    }
    /// Those whose draw is a doubtful figure from NetBox.
    int toReview() const;
    /// "Imported 4,449 items. The draw of 1,700 is for review."
    std::string summary() const;
};

/// Reads NetBox types and shared catalog files, from files or whole folders. A NetBox type never displaces a built-in
/// item, nor one of `own` that the user has changed. A path that does not exist is refused outright.
Result<CatalogImport> readCatalogFiles(const QStringList& paths, const Catalog& own, const Progress& progress = {});

/// Writes items as a catalog file that a colleague can import.
Result<void> writeCatalogFile(const Catalog& items, const QString& path);

} // namespace rackwright
