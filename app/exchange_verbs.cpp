#include "app/exchange_verbs.h"

#include "app/verb_support.h"
#include "core/io/exports/plan_export.h"
#include "core/io/inventory/import_output.h"
#include "core/io/library/catalog_import.h"
#include "core/io/library/item_editing.h"
#include "core/io/library/plan_update.h"
#include "core/io/library/user_catalog.h"
#include "core/io/output/check_output.h"
#include "core/io/plan/plan_file.h"
#include "core/io/readings/log_file.h"
#include "core/io/readings/readings_output.h"
#include "ui/render/pictures.h"
#include "ui/render/qt_text.h"

#include <QFileInfo>

#include <iostream>
#include <numeric>

namespace rackwright::verbs {
namespace {

Result<std::pair<std::string, std::string>> halvesOf(const std::string& text, const char* flag) {
    const std::size_t mark = text.find('=');
    if (mark == std::string::npos || mark + 1 == text.size()) {
        return fail(Error{inQuotes(text) + " should be a name, '=' and a value"}.at(flag));
    }
    return std::pair(normalisedKey(text.substr(0, mark), '-'), std::string(trimmed(text.substr(mark + 1))));
}

Result<inventory::Choices> choicesOf(const Arguments& arguments) {
    inventory::Choices choices;
    if (arguments.headerRow >= 0) {
        choices.mapping.headingRows[""] = arguments.headerRow;
    }
    for (const std::string& text : arguments.mappings) {
        const auto halves = halvesOf(text, "--map");
        const auto field = halves.and_then([](const auto& pair) {
            return inventory::parseField(pair.first).map_error([](const Error& error) { return error.at("--map"); });
        });
        if (!field) {
            return fail(field.error());
        }
        choices.mapping.byName[*field] = halves->second;
    }
    for (const std::string& text : arguments.assumptions) {
        const auto halves = halvesOf(text, "--assume");
        if (!halves) {
            return fail(halves.error());
        }
        choices.answers[halves->first] = lowered(halves->second);
    }
    return choices;
}

/// Without an output, the command only shows what it would do.
Result<void> saveIfAsked(const Plan& plan, const Arguments& arguments) {
    return arguments.output.empty()
               ? Result<void>()
               : savePlan(plan, qs(arguments.output)).map([&] { std::cerr << "Saved " << arguments.output << "\n"; });
}

Result<void> checkOutputIsNoSource(const Arguments& arguments) {
    for (const std::string& source : arguments.sources) {
        if (Result<void> distinct = checkOutputIsNotInput({.input = source, .output = arguments.output}); !distinct) {
            return distinct;
        }
    }
    return {};
}

/// `--option` chooses what a command works on, and not what the saved plan shows.
Result<void> saveWithOwnOption(Plan plan, const Arguments& arguments) {
    if (!arguments.option.empty() && !arguments.input.empty()) {
        plan.activeOption = loadPlan(qs(arguments.input)).value_or(plan).activeOption;
    }
    return saveIfAsked(plan, arguments);
}

} // namespace

Result<ExitStatus> importInventories(const Arguments& arguments) {
    const std::string name = QFileInfo(qs(arguments.sources.front())).completeBaseName().toStdString();
    const Result<Plan> plan = checkOutputIsNoSource(arguments).and_then(
        [&] { return arguments.input.empty() ? newPlan(name) : openPlan(arguments); });
    const Result<inventory::Import> import =
        plan.and_then([&](const Plan&) { return choicesOf(arguments); })
            .and_then([&](const inventory::Choices& choices) {
                return inventory::importFiles(arguments.sources, choices, *plan, library());
            });
    if (!import) {
        const bool mappable = import.error().message.ends_with("which column is which");
        return fail(import.error().message + (mappable ? ", as in --map name=A --map rack=B --map position=C" : ""));
    }
    for (const inventory::Question& question : import->questions) {
        if (!question.answered) {
            warn(inventory::warningOf(question));
        }
    }
    return saveWithOwnOption(import->plan, arguments).map([&] {
        for (const inventory::Note& note : arguments.json ? import->notes : std::vector<inventory::Note>()) {
            if (!note.imported) {
                warn(note.place + ", " + note.rowsText() + ", left out: " + note.reason);
            }
        }
        return print(arguments.json ? importToJson(*import) : importToText(*import));
    });
}

Result<ExitStatus> exportFiles(const Arguments& arguments) {
    using namespace exports;
    const Result<Format> format = parseChoice<Format>(arguments.format);
    const Result<View> view = parseChoice<View>(arguments.view);
    if (!format || !view) {
        return fail(format ? view.error().at("--view") : format.error().at("--format"));
    }
    const Request request{*format, qs(arguments.output), *view, arguments.room,
                          format == Format::Png ? encodePng : encodeSvg};
    return checkOutputIsNotInput(arguments)
        .and_then([&] { return openPlan(arguments); })
        .and_then([&](const Plan& plan) { return exportPlan(plan, request); })
        .map([&](const Written& written) {
            std::ranges::for_each(written.notes, warn);
            std::ranges::for_each(written.files,
                                  [](const std::string& file) { std::cerr << "Saved " << file << "\n"; });
            return arguments.json ? print(writtenToJson(written)) : Done;
        });
}

Result<ExitStatus> readings(const Arguments& arguments) {
    Result<Plan> plan = checkOutputIsNoSource(arguments).and_then([&] { return openPlan(arguments); });
    const Result<Log> log = plan.and_then([&](const Plan& opened) { return readLogFiles(arguments.sources, opened); });
    if (!log) {
        return fail(log.error());
    }
    std::ranges::for_each(log->notes, warn);
    plan = withReadings(*plan, log->series);
    if (arguments.usePeaks) {
        std::vector<std::size_t> all(plan->readings->size());
        std::iota(all.begin(), all.end(), 0);
        plan = usePeaks(*plan, all, true);
    }
    return saveWithOwnOption(*plan, arguments).map([&] {
        const std::vector<ReadingReview> reviews = reviewReadings(*plan);
        return print(arguments.json ? readingsToJson(reviews) : readingsToText(reviews));
    });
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
        .map([&] {
            std::cerr << "Saved " << arguments.output << "\n";
            return arguments.json ? print(writtenFileToJson(arguments.output)) : Done;
        });
}

Result<ExitStatus> updatePlanItems(const Arguments& arguments) {
    return openPlan(arguments).and_then([&](const Plan& plan) {
        const std::vector<ItemUpdate> updates = pendingUpdates(plan, library());
        std::vector<std::string> ids;
        std::ranges::transform(updates, std::back_inserter(ids), &ItemUpdate::id);
        const Plan updated = withUpdates(plan, ids, library());
        const std::vector<FigureChange> effect = effectOf(plan, updated);
        return saveWithOwnOption(updated, arguments).map([&] {
            return print(arguments.json ? updatesToJson(updates, effect) : updatesToText(updates, effect));
        });
    });
}

} // namespace rackwright::verbs
