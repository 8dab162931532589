#include "ui/pages/inventory/kept_choices.h"

#include "ui/render/qt_text.h"

#include <QCryptographicHash>
#include <QSettings>

namespace rackwright {
namespace {

using namespace inventory;

QString groupOf(const SheetTable& table) {
    return "import/" +
           QCryptographicHash::hash(QByteArray::fromStdString(table.signature()), QCryptographicHash::Sha1).toHex();
}

} // namespace

inventory::Choices keptChoicesFor(const Workbooks& books) {
    const QSettings settings;
    inventory::Choices choices;
    for (const SheetTable& table : findTables(*books, {}).value_or(std::vector<SheetTable>())) {
        const QVariantMap columns = settings.value(groupOf(table) + "/columns").toMap();
        for (const auto& [key, column] : columns.asKeyValueRange()) {
            if (const std::optional<Fact> field = fromKey<Fact>(key.toStdString())) {
                choices.mapping.bySignature[table.signature()][*field] = column.toInt();
            }
        }
        const QVariantMap answers = settings.value(groupOf(table) + "/answers").toMap();
        for (const auto& [key, answer] : answers.asKeyValueRange()) {
            choices.answers[key.toStdString()] = answer.toString().toStdString();
        }
    }
    return choices;
}

void keepChoices(const std::vector<SheetTable>& tables, const inventory::Choices& choices) {
    QSettings settings;
    for (const SheetTable& table : tables) {
        settings.remove(groupOf(table));
        QVariantMap columns;
        for (const auto& [field, column] : table.columns) {
            columns[qs(keyOf(field))] = column;
        }
        if (choices.mapping.bySignature.contains(table.signature())) {
            settings.setValue(groupOf(table) + "/columns", columns);
        }
        QVariantMap answers;
        for (const auto& [key, answer] : choices.answers) {
            // How a layout is read holds for its next file. That this file's figures are right does not.
            if (key.find("-draw") == std::string::npos && key != "ambiguous-racks" && key != "hidden-rows" &&
                key != encodingKey) {
                answers[qs(key)] = qs(answer);
            }
        }
        if (!answers.isEmpty() && table.kind == TableKind::Devices) {
            settings.setValue(groupOf(table) + "/answers", answers);
        }
    }
}

} // namespace rackwright
