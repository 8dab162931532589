#include "app/verbs/support.h"
#include "core/io/exports/plan_export.h"
#include "core/io/inventory/import_output.h"
#include "core/io/readings/log_file.h"
#include "core/io/readings/readings_output.h"
#include "ui/render/pictures.h"
#include "ui/render/qt_text.h"

#include <QFileInfo>

#include <numeric>

namespace rackwright::verbs {
namespace {

Result<std::pair<std::string, std::string>> namedValueOf(const std::string& text, const char* flag) {
    return halvesOf(text, flag).and_then([&](const auto& halves) -> Result<std::pair<std::string, std::string>> {
        if (halves.second.empty()) {
            return fail(Error{inQuotes(text) + " has no value after the '='"}.at(flag));
        }
        return std::pair(normalisedKey(halves.first, '-'), halves.second);
    });
}

Result<inventory::Choices> choicesOf(const Arguments& arguments) {
    inventory::Choices choices;
    if (arguments.headerRow >= 0) {
        choices.mapping.headingRows[""] = arguments.headerRow;
    }
    for (const std::string& text : arguments.mappings) {
        const auto halves = namedValueOf(text, "--map");
        const auto field = halves.and_then([](const auto& pair) {
            return inventory::parseField(pair.first).map_error([](const Error& error) { return error.at("--map"); });
        });
        if (!field) {
            return fail(field.error());
        }
        choices.mapping.byName[*field] = halves->second;
    }
    for (const std::string& text : arguments.assumptions) {
        const auto halves = namedValueOf(text, "--assume");
        if (!halves) {
            return fail(halves.error());
        }
        choices.answers[halves->first] = lowered(halves->second);
    }
    return choices;
}

OutputKind outputKindOf(exports::Format format) {
    using exports::Format;
    switch (format) {
    case Format::Xlsx: return OutputKind::Workbook;
    case Format::Netbox: return OutputKind::Any;
    case Format::Svg: return OutputKind::Svg;
    case Format::Png: return OutputKind::Png;
    case Format::Dxf: return OutputKind::Dxf;
    default: return OutputKind::Table;
    }
}

} // namespace

Result<ExitStatus> importInventories(const Arguments& arguments) {
    const std::string name = QFileInfo(qs(arguments.sources.front())).completeBaseName().toStdString();
    const Result<Plan> plan = checkOutput(arguments, OutputKind::Plan).and_then([&] {
        return arguments.input.empty() ? newPlan(name) : openPlan(arguments);
    });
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
    return saveIfAsked(import->plan, arguments).map([&] {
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
    return checkOutput(arguments, outputKindOf(*format))
        .and_then([&] { return openPlan(arguments); })
        .and_then([&](const Plan& plan) { return exportPlan(plan, request); })
        .map([&](const Written& written) {
            std::ranges::for_each(written.notes, warn);
            std::ranges::for_each(written.files, saySaved);
            return arguments.json ? print(writtenToJson(written)) : Done;
        });
}

Result<ExitStatus> readings(const Arguments& arguments) {
    Result<Plan> plan = checkOutput(arguments, OutputKind::Plan).and_then([&] { return openPlan(arguments); });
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
    return saveIfAsked(*plan, arguments).map([&] {
        const std::vector<ReadingReview> reviews = reviewReadings(*plan);
        return print(arguments.json ? readingsToJson(reviews) : readingsToText(reviews));
    });
}

} // namespace rackwright::verbs
