#include "core/import/catalog/catalog_import.h"
#include "core/store/catalog/user_catalog.h"
#include "tests/fuzz/fuzzing.h"

#include <QFile>

namespace rackwright::fuzz {

void tryInput(std::string_view input) {
    const Result<CatalogImport> import =
        readCatalogFiles({fileOf(input.starts_with('{') ? "items.json" : "type.yaml", input)}, {});
    if (import && import->count() > 0) {
        const QString kept = scratchPath("catalog.sqlite");
        QFile::remove(kept);
        const Result<Catalog> own =
            changeUserCatalog({}, import->items, kept).and_then([&] { return loadUserCatalog(kept); });
        require(own.has_value(), own ? "" : "imported items are read back: " + own.error().message);
    }
}

} // namespace rackwright::fuzz
