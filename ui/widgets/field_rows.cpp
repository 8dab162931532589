#include "ui/widgets/field_rows.h"

#include "core/document/blocks/wording.h"
#include "ui/render/qt_text.h"

#include <QComboBox>
#include <QCoreApplication>
#include <QLineEdit>

namespace rackwright {

QString changeOf(const QString& label) {
    return QCoreApplication::translate("FieldRows", "Change “%1”").arg(label);
}

void addInheritedRow(Form& form, Workspace& workspace, const Field& declared, const Form::Read<std::string>& read,
                     const std::function<Result<Plan>(const std::string&)>& edit,
                     const Form::Read<std::string>& inherited) {
    const auto commit = [=, &workspace](const std::string& text) {
        return workspace.tryApply(changeOf(qs(declared.label)), edit(text));
    };
    const auto current = [declared, &workspace] { return withItemsOf(workspace.catalog(), declared); };
    const auto hint = [=, &workspace] {
        if (const std::string value = inherited(); !value.empty()) {
            // In a field the grey says so, and there is no room for more.
            const QString shown = qs(current().shown(value, workspace.units()));
            return declared.isNumeric() ? shown : QCoreApplication::translate("FieldRows", "%1 (inherited)").arg(shown);
        }
        return declared.shownDefault().empty()
                   ? QCoreApplication::translate("FieldRows", "Not stated")
                   : qs(inShownUnits(workspace.units(), declared.shownDefault(workspace.units())));
    };
    form.addField(declared, read, commit, hint, [current] { return current().choices; });
}

} // namespace rackwright
