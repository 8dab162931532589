#include "core/sheets/sources.h"

#include "core/sheets/vocabulary.h"

#include <QFile>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace rackwright {
namespace {

std::vector<Source> readSources() {
    using Words = std::vector<std::string>;
    QFile file(":/catalog/import/sources.json");
    const auto data = nlohmann::json::parse(file.open(QIODevice::ReadOnly) ? file.readAll().toStdString() : "");
    std::vector<Source> sources;
    for (const auto& program : data) {
        for (const auto& table : program.at("tables")) {
            Source& source = sources.emplace_back();
            source.name = program.at("program").get<std::string>() + " " + table.at("name").get<std::string>();
            source.lists = table.at("lists");
            std::ranges::transform(table.value("needs", Words()), std::back_inserter(source.needs), squashed);
            for (const auto& [heading, field] : table.value("fields", std::map<std::string, std::string>())) {
                source.fields[squashed(heading)] = field;
            }
            const Words habits = program.value("habits", Words());
            source.habits = {habits.begin(), habits.end()};
            source.record = table.value("record", "");
            source.columns = table.value("columns", Words());
        }
    }
    return sources;
}

const std::vector<Source>& knownSources() {
    static const std::vector<Source> known = readSources();
    return known;
}

} // namespace

const std::string* Source::fieldOf(std::string_view heading) const {
    const auto found = fields.find(squashed(heading));
    return found == fields.end() ? nullptr : &found->second;
}

const Source* sourceWith(const std::vector<std::string>& headings) {
    std::set<std::string> present;
    std::ranges::transform(headings, std::inserter(present, present.end()), squashed);
    const Source* best = nullptr;
    for (const Source& source : knownSources()) {
        if (source.needs.size() > (best == nullptr ? 0 : best->needs.size()) &&
            std::ranges::all_of(source.needs, [&](const std::string& need) { return present.contains(need); })) {
            best = &source;
        }
    }
    return best;
}

const Source* sourceOfRecord(std::string_view firstCell) {
    const auto found = std::ranges::find(knownSources(), firstCell, &Source::record);
    return firstCell.empty() || found == knownSources().end() ? nullptr : &*found;
}

} // namespace rackwright
