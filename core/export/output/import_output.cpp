#include "core/export/output/import_output.h"

#include "core/base/format.h"
#include "core/base/text.h"
#include "core/export/output/block_text.h"
#include "core/export/output/json_values.h"
#include "core/export/output/question_output.h"
#include "core/records/model_review.h"

#include <set>

namespace rackwright::inventory {
namespace {

using json::Json;

std::string section(const std::string& title, const Table& table) {
    return table.rows.empty() ? "" : "\n" + title + "\n" + textTable(table);
}

std::string columnsText(const Import& import) {
    std::string text;
    for (const TableReading& table : import.tables) {
        Table rows;
        for (const auto& [heading, field] : table.columns) {
            rows.add({heading, field ? std::string(keyOf(*field)) : "(not read)"});
        }
        text += section("Columns of " + table.title + " (" + (table.source.empty() ? "" : table.source + "; ") +
                            table.form + ")",
                        rows);
    }
    return text;
}

Json columnsJson(const Import& import) {
    Json columns = Json::array();
    for (const TableReading& table : import.tables) {
        for (const auto& [heading, field] : table.columns) {
            columns.push_back({{"place", table.title},
                               {"source", json::textOrNull(table.source)},
                               {"heading", heading},
                               {"field", field ? Json(keyOf(*field)) : Json()}});
        }
    }
    return columns;
}

/// The reasons after a colon, if they are few enough for one line.
std::string whyLeftOut(const Import& import) {
    constexpr std::size_t longest = 130;
    std::set<std::string_view> given;
    std::string reasons;
    for (const Note& note : import.notes) {
        if (!note.imported && reasons.size() <= longest && given.insert(note.reason).second) {
            reasons += (reasons.empty() ? ": " : "; ") + loweredFirst(note.reason);
        }
    }
    return reasons.size() <= longest ? reasons : "";
}

} // namespace

std::string headlineOf(const Import& import) {
    const std::string racks = formatCount(static_cast<double>(import.racks.size()), "rack");
    if (import.devices == 0) {
        return racks + ", with no devices";
    }
    const std::string draw =
        import.unknownDraws == import.devices
            ? ", with no known draw"
            : (import.unknownDraws > 0 ? ", drawing at least " : ", drawing ") + formatPower(import.draw);
    return formatCount(import.devices, "device") + " in " + racks + draw;
}

std::string accountOf(const Import& import) {
    std::string account = import.rowsLeftOut() == 0 ? "Every row is imported."
                                                    : formatCount(import.rowsLeftOut(), "row is", "rows are") +
                                                          " left out" + whyLeftOut(import) + ".";
    std::vector<std::string> unused;
    for (const TableReading& table : import.tables) {
        for (const auto& [heading, field] : table.columns) {
            if (!field && std::ranges::count(unused, inQuotes(heading)) == 0) {
                unused.push_back(inQuotes(heading));
            }
        }
    }
    if (!unused.empty()) {
        account += (unused.size() == 1 ? " The column " + unused.front() + " is"
                                       : " The columns " + listed(unused, 4) + " are") +
                   " not used.";
    }
    if (import.placed < import.devices) {
        account += " " + formatCount(import.devices - import.placed, "device has", "devices have") + " no U position.";
    }
    if (import.unknownDraws > 0) {
        account +=
            " The draw of " + formatCount(import.unknownDraws, "device") + " is unknown, and does not count as zero.";
    }
    return account;
}

std::string titleOf(const SheetTable& table) {
    constexpr std::array kinds{"devices",       "racks",  "power feeds", "figures by model",
                               "not equipment", "cables", "readings",    "not recognised"};
    const std::string rows =
        Note{.firstRow = table.firstRow + 1, .lastRow = std::max(table.endRow, table.firstRow + 1)}.rowsText();
    return placeOf(*table.book, *table.sheet) + ", " + rows + ": " +
           (table.source != nullptr ? table.source->name : kinds.at(static_cast<std::size_t>(table.kind))) +
           (table.rack.empty() || table.kind != TableKind::Devices ? "" : " in " + table.rack);
}

std::vector<NoteGroup> groupedNotes(const Import& import) {
    std::vector<NoteGroup> groups;
    std::map<std::pair<std::string_view, std::string_view>, std::size_t> indexes;
    for (const Note& note : import.notes) {
        const auto [entry, isNew] = indexes.try_emplace({note.place, note.reason}, groups.size());
        const std::string rows = note.rowsText();
        if (isNew) {
            groups.push_back({note.place, rows, note.imported, note.reason, note.firstRow});
        } else {
            std::string& all = groups[entry->second].rows;
            all.insert(3, all[3] == 's' ? "" : "s");
            all += "," + rows.substr(rows.find(' '));
        }
    }
    return groups;
}

std::string importToText(const Import& import) {
    Table leftOut;
    Table flagged;
    for (const NoteGroup& note : groupedNotes(import)) {
        (note.imported ? flagged : leftOut).add({note.place + ", " + note.rows + ": " + note.reason});
    }
    Table changes;
    for (const Change& change : import.changes) {
        changes.add({std::string(labelOf(change.kind)), change.name, change.detail});
    }
    Table models;
    for (const ModelReview& model : reviewModels(import.plan)) {
        if (model.needsAttention()) {
            models.add({model.type->info.name(), formatCount(model.devices, "device"), model.needs()});
        }
    }
    return headlineOf(import) + "\n" + blocksToText({Paragraph{accountOf(import)}}) + columnsText(import) +
           section("Left out", leftOut) + section("Imported, with a note", flagged) + section("Changes", changes) +
           section("Models to review", models);
}

std::string importToJson(const Import& import) {
    Json leftOut = Json::array();
    Json flagged = Json::array();
    for (const Note& note : import.notes) {
        (note.imported ? flagged : leftOut)
            .push_back(
                {{"place", note.place}, {"row", note.firstRow}, {"last_row", note.lastRow}, {"reason", note.reason}});
    }
    Json changes = Json::array();
    for (const Change& change : import.changes) {
        changes.push_back({{"kind", keyOf(change.kind)}, {"name", change.name}, {"detail", change.detail}});
    }
    Json models = Json::array();
    for (const ModelReview& model : reviewModels(import.plan)) {
        if (model.needsAttention()) {
            models.push_back({{"type", model.type->info.id},
                              {"name", model.type->info.name()},
                              {"devices", model.devices},
                              {"unknown_loads", model.unknownDraws},
                              {"resembles", model.type->resembles.empty() ? Json() : Json(model.type->resembles)}});
        }
    }
    return json::printed({{"devices", import.devices},
                          {"placed", import.placed},
                          {"racks", import.racks.size()},
                          {"it_kw", json::figure(inKilowatts(import.draw))},
                          {"unknown_loads", import.unknownDraws},
                          {"columns", columnsJson(import)},
                          {"skipped", std::move(leftOut)},
                          {"flagged", std::move(flagged)},
                          {"questions", json::openQuestions(import.questions)},
                          {"changes", std::move(changes)},
                          {"models", std::move(models)}});
}

} // namespace rackwright::inventory
