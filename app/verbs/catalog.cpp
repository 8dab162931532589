#include "app/verbs/support.h"
#include "core/export/output/catalog_output.h"
#include "core/export/output/plan_update.h"
#include "core/import/catalog/catalog_import.h"
#include "core/store/catalog/item_editing.h"
#include "core/store/catalog/user_catalog.h"
#include "ui/render/qt_text.h"

#include <algorithm>

namespace rackwright::verbs {

Result<ExitStatus> listCatalog(const Arguments& arguments) {
    return print(arguments.json ? catalogListToJson(library()) : catalogListToText(library()));
}

Result<ExitStatus> importCatalog(const Arguments& arguments) {
    QStringList paths;
    std::ranges::transform(arguments.sources, std::back_inserter(paths), qs);
    const Result<CatalogImport> import =
        loadUserCatalog().and_then([&](const Catalog& own) { return readCatalogFiles(paths, own); });
    if (import && import->count() == 0) {
        print(arguments.json ? catalogImportToJson(*import) : "");
        const RefusedFile first = import->refused.empty() ? RefusedFile{arguments.sources.front(), "it holds no items"}
                                                          : import->refused.front();
        return fail(Error{first.reason}.at(first.file));
    }
    return import.and_then([](const CatalogImport& read) { return changeUserCatalog({}, read.items); }).map([&] {
        return print(arguments.json ? catalogImportToJson(*import) : catalogImportToText(*import));
    });
}

Result<ExitStatus> exportCatalog(const Arguments& arguments) {
    if (const Result<void> free = checkOutput(arguments, OutputKind::Json); !free) {
        return fail(free.error());
    }
    Result<Catalog> items = arguments.sources.empty() ? loadUserCatalog() : Catalog();
    for (const std::string& id : arguments.sources) {
        const Catalog item = itemOf(library(), id);
        if (item == Catalog()) {
            return fail("the catalog has no item " + inQuotes(id));
        }
        addItems(*items, item);
    }
    return items
        .and_then([&](const Catalog& chosen) {
            return writeCatalogFile(withWhatTheyNeed(chosen, library()), qs(arguments.output));
        })
        .map([&] { return reportOutput(arguments); });
}

Result<ExitStatus> updatePlanItems(const Arguments& arguments) {
    const Result<Plan> opened = checkOutput(arguments, OutputKind::Plan).and_then([&] { return openPlan(arguments); });
    return opened.and_then([&](const Plan& plan) {
        const std::vector<ItemUpdate> updates = pendingUpdates(plan, library());
        std::vector<std::string> ids;
        std::ranges::transform(updates, std::back_inserter(ids), &ItemUpdate::id);
        const Plan updated = withUpdates(plan, ids, library());
        const std::vector<FigureChange> effect = effectOf(plan, updated);
        return saveIfAsked(updated, arguments).map([&] {
            return print(arguments.json ? updatesToJson(updates, effect) : updatesToText(updates, effect));
        });
    });
}

} // namespace rackwright::verbs
