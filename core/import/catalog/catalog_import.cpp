#include "core/import/catalog/catalog_import.h"

#include "core/base/format.h"
#include "core/files/safe_write.h"
#include "core/files/text_file.h"
#include "core/import/catalog/netbox_types.h"
#include "core/store/catalog/catalog_json.h"
#include "core/store/catalog/item_editing.h"

#include <QDirIterator>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace rackwright {
namespace {

constexpr std::int64_t mostTypeBytes = 1 << 20;
constexpr std::int64_t mostCatalogBytes = 50 << 20;

QStringList filesIn(const QString& folder) {
    QStringList files;
    for (QDirIterator entry(folder, {"*.yaml", "*.yml"}, QDir::Files, QDirIterator::Subdirectories); entry.hasNext();) {
        // A checkout of the library also holds modules, its tests and its workflows.
        static const QStringList others{"module-types", "tests", "schema"};
        if (const QString path = entry.next();
            !others.contains(QDir(folder).relativeFilePath(path).section('/', 0, 0))) {
            files.append(path);
        }
    }
    files.sort();
    return files;
}

Result<Catalog> netboxItems(const std::string& text, const QFileInfo& file, const Catalog& own, const Catalog& soFar) {
    const std::string name = (file.absoluteDir().dirName() + "/" + file.fileName()).toStdString();
    return parseNetboxTypes(text, name).and_then([&](std::vector<Equipment> types) -> Result<Catalog> {
        Catalog items;
        for (Equipment& type : types) {
            if (itemOf(builtInCatalog(), type.info.id) != Catalog()) {
                type.info.id += "-netbox";
            }
            const Catalog held = itemOf(own, type.info.id);
            if (held != Catalog() && !isFromNetbox(*held.list().front())) {
                if (types.size() > 1) {
                    continue;
                }
                return fail("you have changed " + type.info.id + " in your catalog, so it is kept as it is");
            }
            for (const Catalog* earlier : std::initializer_list<const Catalog*>{&soFar, &items}) {
                if (const auto twin = earlier->equipment.find(type.info.id);
                    twin != earlier->equipment.end() && twin->second->info.name() != type.info.name()) {
                    return fail("its slug is also that of " + twin->second->info.name());
                }
            }
            items.equipment.emplace(type.info.id, Shared(type));
        }
        return items;
    });
}

Result<Catalog> itemsIn(const QString& path, const Catalog& own, const Catalog& soFar) {
    const QFileInfo file(path);
    const bool json = file.suffix().toLower() == "json";
    return readDecodedFile(path, json ? mostCatalogBytes : mostTypeBytes).and_then([&](const DecodedText& read) {
        const bool shared =
            json && (read.text.find("\"items\"") != std::string::npos || read.text.size() > mostTypeBytes);
        return shared ? parseCatalog(read.text) : netboxItems(read.text, file, own, soFar);
    });
}

} // namespace

int CatalogImport::toReview() const {
    return static_cast<int>(
        std::ranges::count_if(items.equipment, [](const auto& entry) { return needsPowerReview(entry.second->info); }));
}

std::string CatalogImport::summary() const {
    return "Imported " + formatCount(count(), "item") + "." +
           (toReview() > 0 ? " The draw of " + formatNumber(toReview()) + " is marked for review." : "") +
           (refused.empty()
                ? ""
                : " " + formatCount(static_cast<double>(refused.size()), "file was", "files were") + " refused.");
}

Result<CatalogImport> readCatalogFiles(const QStringList& paths, const Catalog& own, const Progress& progress) {
    QStringList files;
    for (const QString& path : paths) {
        const QStringList found = QFileInfo(path).isDir() ? filesIn(path) : QStringList(path);
        if (!QFileInfo::exists(path) || found.isEmpty()) {
            return fail(
                Error{found.isEmpty() ? "the folder holds no .yaml or .yml files" : "there is no such file or folder"}
                    .at(path.toStdString()));
        }
        files += found;
    }
    CatalogImport import;
    for (double done = 0; const QString& file : files) {
        if (!progress(done++ / static_cast<double>(files.size()))) {
            return fail("Cancelled");
        }
        if (const Result<Catalog> items = itemsIn(file, own, import.items)) {
            addItems(import.items, *items);
        } else {
            import.refused.push_back({file.toStdString(), items.error().message});
        }
    }
    return import;
}

Result<void> writeCatalogFile(const Catalog& items, const QString& path) {
    return writeWholeFile(path, nlohmann::ordered_json::parse(catalogToJson(items)).dump(2) + "\n");
}

} // namespace rackwright
