#pragma once

#include "core/plan/fields/field_of.h"
#include "ui/widgets/form.h"
#include "ui/workspace/workspace.h"

// Form rows from a table of fields. Each edit is one undo step.
namespace rackwright {

/// `read` and `edit` use a field's own text. `inherited` gives what holds while it is empty, if anything does.
/// The field's object name is the field's key.
void addInheritedRow(Form& form, Workspace& workspace, const Field& declared, const Form::Read<std::string>& read,
                     const std::function<Result<Plan>(const std::string&)>& edit,
                     const Form::Read<std::string>& inherited);

/// Where some fields live in the plan.
template <class Owner>
struct FieldTarget {
    std::function<Owner()> read;
    std::function<Result<Plan>(const Owner&)> edit;
    /// Optional: what it takes its unstated figures from.
    std::function<Owner()> wider;
};

/// A row for each of `keys`, in their order. One that ends in a dot stands for all beneath it, and an empty one for
/// all. The table must outlive the form.
template <class Owner>
void addFieldRows(Form& form, Workspace& workspace, const FieldsOf<Owner>& fields, const FieldTarget<Owner>& target,
                  const std::vector<std::string_view>& keys = {""}) {
    for (const std::string_view key : keys) {
        for (const FieldOf<Owner>& field : fields) {
            const auto edit = [&workspace, &field, target](const std::string& text) {
                Owner owner = target.read();
                return field.write(owner, text, workspace.catalog()).and_then([&] { return target.edit(owner); });
            };
            if (key.empty() || key.ends_with('.') ? field.key.starts_with(key) : field.key == key) {
                addInheritedRow(
                    form, workspace, field, [&field, target] { return field.read(target.read()); }, edit,
                    [&field, target] { return target.wider ? field.read(target.wider()) : std::string(); });
            }
        }
    }
}

/// The title of the undo step that changes a field.
QString changeOf(const QString& label);

} // namespace rackwright
