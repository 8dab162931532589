#include "ui/widgets/setting_rows.h"

#include "core/base/format.h"
#include "ui/render/qt_text.h"

#include <QComboBox>
#include <QCoreApplication>
#include <QLineEdit>

#include <algorithm>

namespace rackwright {
namespace {

Form::Choices choicesOf(const SettingInfo& setting, const Catalog& catalog, const QString& unstated) {
    Form::Choices choices{{"", unstated}};
    for (const auto& [key, name] : setting.choices) {
        choices.emplace_back(key, qs(name));
    }
    if (setting.form == SettingInfo::Form::Item) {
        for (const auto& [id, type] : catalog.equipment) {
            if (type->info.kind == setting.itemKind) {
                choices.emplace_back(id, qs(type->info.name()));
            }
        }
        std::ranges::sort(choices.begin() + 1, choices.end(), {},
                          [](const auto& choice) { return choice.second.toLower(); });
    }
    return choices;
}

} // namespace

QString changeOf(const QString& label) {
    return QCoreApplication::translate("SettingRows", "Change “%1”").arg(label);
}

void addSettingRow(Form& form, Workspace& workspace, const SettingInfo& setting, const Form::Read<std::string>& read,
                   const std::function<Result<Plan>(const std::string&)>& edit,
                   const Form::Read<std::string>& inherited) {
    const QString label = qs(setting.label);
    const auto commit = [=, &workspace](const std::string& text) {
        return workspace.tryApply(changeOf(label), edit(text));
    };
    const auto hint = [=, &workspace] {
        if (const std::string value = inherited(); !value.empty()) {
            // In a field the grey says so, and there is no room for more.
            const QString shown = qs(setting.shown(value, workspace.catalog()));
            return setting.form == SettingInfo::Form::Number
                       ? shown
                       : QCoreApplication::translate("SettingRows", "%1 (inherited)").arg(shown);
        }
        return setting.assumed.empty() ? QCoreApplication::translate("SettingRows", "Not stated") : qs(setting.assumed);
    };
    QWidget* field = nullptr;
    switch (setting.form) {
    case SettingInfo::Form::Number:
        field = form.addNumber(
            label, setting.rule,
            [=] {
                const Result<double> number = parseNumber(read(), setting.rule);
                return number ? std::optional(*number) : std::nullopt;
            },
            [=](const std::optional<double>& number) { return commit(number ? formatExact(*number) : ""); }, hint);
        break;
    case SettingInfo::Form::Text: field = form.addText(label, read, commit, hint); break;
    default:
        field = form.addChoice(
            label, [=, &workspace] { return choicesOf(setting, workspace.catalog(), hint()); }, read, commit);
    }
    field->setObjectName(qs(setting.key));
}

} // namespace rackwright
