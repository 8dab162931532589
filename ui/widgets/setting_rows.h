#pragma once

#include "core/plan/fields/setting.h"
#include "ui/widgets/form.h"
#include "ui/workspace/workspace.h"

// Form rows from a table of settings. Each edit is one undo step.
namespace rackwright {

/// `read` and `edit` use a setting's own text. `inherited` gives what holds while it is empty, if anything does.
/// The field's object name is the setting's key.
void addSettingRow(Form& form, Workspace& workspace, const SettingInfo& setting, const Form::Read<std::string>& read,
                   const std::function<Result<Plan>(const std::string&)>& edit,
                   const Form::Read<std::string>& inherited);

/// Where some settings live in the plan.
template <class Owner>
struct SettingTarget {
    std::function<Owner()> read;
    std::function<Result<Plan>(const Owner&)> edit;
    /// Optional: what it takes its unstated figures from.
    std::function<Owner()> wider;
};

/// A row for each of `keys`, in their order. One that ends in a dot stands for all beneath it, and an empty one for
/// all. The table must outlive the form.
template <class Owner>
void addSettingRows(Form& form, Workspace& workspace, const Settings<Owner>& settings,
                    const SettingTarget<Owner>& target, const std::vector<std::string_view>& keys = {""}) {
    for (const std::string_view key : keys) {
        for (const Setting<Owner>& setting : settings) {
            const auto edit = [&workspace, &setting, target](const std::string& text) {
                Owner owner = target.read();
                return setting.write(owner, text, workspace.catalog()).and_then([&] { return target.edit(owner); });
            };
            if (key.empty() || key.ends_with('.') ? setting.key.starts_with(key) : setting.key == key) {
                addSettingRow(
                    form, workspace, setting, [&setting, target] { return setting.read(target.read()); }, edit,
                    [&setting, target] { return target.wider ? setting.read(target.wider()) : std::string(); });
            }
        }
    }
}

/// The title of the undo step that changes a field.
QString changeOf(const QString& label);

} // namespace rackwright
