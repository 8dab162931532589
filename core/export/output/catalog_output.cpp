#include "core/export/output/catalog_output.h"

#include "core/export/output/block_text.h"
#include "core/export/output/json_values.h"
#include "core/import/catalog/catalog_listing.h"

namespace rackwright {
namespace {

using json::Json;

} // namespace

std::string catalogListToJson(const Catalog& catalog) {
    Json items = Json::array();
    for (const ItemInfo* item : catalog.list()) {
        Json estimated = Json::array();
        for (const auto& [key, method] : item->provenance.estimates) {
            estimated.push_back(key);
        }
        Json entry{{"id", item->id}, {"kind", keyOf(item->kind)}, {"name", item->name()}};
        if (const auto equipment = catalog.equipment.find(item->id); equipment != catalog.equipment.end()) {
            entry["watts"] = json::figure(equipment->second->draw.sustained, inWatts);
            entry["kg"] = json::figure(equipment->second->chassis.mass, inKilograms);
        }
        entry.update(Json{{"price_usd", json::figure(item->price, inWholeUnits)},
                          {"lead_time_weeks", json::figure(item->leadTimeWeeks)},
                          {"date", json::textOrNull(item->provenance.date)},
                          {"sources", item->provenance.sources},
                          {"estimated", std::move(estimated)},
                          {"unverified", item->provenance.unverified}});
        items.push_back(std::move(entry));
    }
    return json::printed({{"items", std::move(items)}});
}

std::string catalogListToText(const Catalog& catalog) {
    Table table = tableNamed({}, {"Id", "Kind", "Name", "Figures (~ marks an estimate)"});
    for (const ItemInfo* item : catalog.list()) {
        table.add({item->id, std::string(keyOf(item->kind)), item->name(), figuresOf(*item, catalog)});
    }
    return textTable(table);
}

std::string modelToJson(const Model& model) {
    return json::printed({{"name", model.info.name()},
                          {"parameters", parameterCount(model.shape)},
                          {"active_parameters", activeParameterCount(model.shape)},
                          {"kv_bytes_per_token", kvBytesPerToken(model.shape)},
                          {"warnings", model.shape.warnings}});
}

std::string modelToText(const Model& model) {
    Table table;
    table.add({"Model", model.info.name()});
    for (const Step& step : describe(model.shape)) {
        table.add({step.label, step.value});
    }
    return textTable(table);
}

std::string catalogImportToText(const CatalogImport& import) {
    Table table;
    for (const RefusedFile& refused : import.refused) {
        table.add({refused.file, refused.reason});
    }
    return import.summary() + "\n" + textTable(table);
}

std::string catalogImportToJson(const CatalogImport& import) {
    json::Json refused = json::Json::array();
    for (const RefusedFile& file : import.refused) {
        refused.push_back({{"file", file.file}, {"reason", file.reason}});
    }
    return json::printed(
        {{"imported", import.count()}, {"to_review", import.toReview()}, {"refused", std::move(refused)}});
}

} // namespace rackwright
