#include "tests/calibration/tables.h"

#include "core/files/text_file.h"
#include "core/store/catalog/catalog_json.h"
#include "core/store/models/model_config.h"

#include <QDir>

namespace rackwright::fitting {

std::vector<Row> readTable(const QString& folder, const char* name) {
    std::vector<std::vector<std::string>> lines{{""}};
    bool quoted = false;
    for (const char next : orThrow(readTextFile(QDir(folder).filePath(name), 1 << 26))) {
        if (next == '"') {
            quoted = !quoted;
        } else if (next == ',' && !quoted) {
            lines.back().emplace_back();
        } else if (next == '\n' && !quoted) {
            lines.push_back({""});
        } else {
            lines.back().back() += next;
        }
    }
    std::vector<Row> rows;
    for (std::size_t line = 1; line < lines.size(); ++line) {
        if (lines[line].size() == lines.front().size()) {
            Row& row = rows.emplace_back();
            for (std::size_t column = 0; column < lines.front().size(); ++column) {
                row[lines.front()[column]] = lines[line][column];
            }
        }
    }
    return rows;
}

Hardware hardwareNamed(const std::string& id) {
    return orThrow(hardwareOf(*orThrow(builtInCatalog().findAccelerator(id))));
}

Shared<Model> modelNamed(const QString& folder, const std::string& id) {
    static std::map<QString, Shared<Model>> read;
    const QString path = QDir(folder).filePath("models/" + QString::fromStdString(id) + ".json");
    if (!read.contains(path)) {
        read.emplace(path, orThrow(readModelFile(path)));
    }
    return read.at(path);
}

int wholeIn(const Row& row, const char* column) {
    return std::stoi(row.at(column));
}

Samples weighted(Samples samples) {
    std::map<std::string, double> rows;
    const auto groupOf = [](const Sample& sample) { return sample.metric + sample.source + sample.pair(); };
    for (const Sample& sample : samples) {
        ++rows[groupOf(sample)];
    }
    for (Sample& sample : samples) {
        sample.weight = 1 / rows[groupOf(sample)];
    }
    return samples;
}

} // namespace rackwright::fitting
