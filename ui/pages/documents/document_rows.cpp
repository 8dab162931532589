#include "ui/pages/documents/document_rows.h"

#include "core/import/logo_file.h"
#include "core/plan/edits/edits.h"
#include "core/plan/edits/paperwork_edits.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/field_rows.h"
#include "ui/workspace/preferences.h"

#include <QCoreApplication>
#include <QFileDialog>

namespace rackwright {
namespace {

struct Words {
    Q_DECLARE_TR_FUNCTIONS(DocumentRows)
};

Result<void> changeProject(Workspace& workspace, const QString& label, std::string Project::* field,
                           const std::string& text) {
    Project project = workspace.plan().project;
    project.*field = text;
    return workspace.tryApply(changeOf(label), setProject(workspace.plan(), project));
}

void rememberCompany(const Plan& plan) {
    preferences::setCompany({plan.project.preparedBy, plan.paperwork->brand});
}

Result<void> changeBrand(Workspace& workspace, const QString& label, std::string Brand::* field,
                         const std::string& value) {
    return changePaperwork(workspace, label, [&](Paperwork& paperwork) { paperwork.brand.*field = value; }).map([&] {
        rememberCompany(workspace.plan());
    });
}

Result<void> chooseLogo(Workspace& workspace, QWidget* parent) {
    const QString path = QFileDialog::getOpenFileName(parent, Words::tr("Choose a logo"), preferences::lastFolder(),
                                                      Words::tr("Pictures (*.png *.jpg *.jpeg)"));
    if (path.isEmpty()) {
        return {};
    }
    return readLogo(path).and_then([&](const std::string& bytes) -> Result<void> {
        if (logoOf({bytes}).isNull()) {
            return fail(Error{Words::tr("the picture is damaged").toStdString()}.at(path.toStdString()));
        }
        return changeBrand(workspace, Words::tr("Logo"), &Brand::logo, bytes);
    });
}

} // namespace

Result<void> changePaperwork(Workspace& workspace, const QString& label,
                             const std::function<void(Paperwork&)>& change) {
    Paperwork paperwork = *workspace.plan().paperwork;
    change(paperwork);
    return workspace.tryApply(changeOf(label), setPaperwork(workspace.plan(), std::move(paperwork)));
}

void addTitleRows(Form& form, Workspace& workspace) {
    form.addSection(Words::tr("Title block"));
    for (const auto& [label, field] : {std::pair(Words::tr("Project"), &Project::name),
                                       {Words::tr("Client"), &Project::client},
                                       {Words::tr("Revision"), &Project::revision}}) {
        form.addText(
            label, [&workspace, field = field] { return workspace.plan().project.*field; },
            [&workspace, label = label, field = field](const std::string& text) {
                return changeProject(workspace, label, field, text);
            },
            [] { return Words::tr("None"); });
    }
}

void addCompanyRows(Form& form, Workspace& workspace) {
    form.addSection(Words::tr("Your company, remembered"));
    form.addText(
        Words::tr("Prepared by"), [&workspace] { return workspace.plan().project.preparedBy; },
        [&workspace](const std::string& name) {
            return changeProject(workspace, Words::tr("Prepared by"), &Project::preparedBy, name).map([&] {
                rememberCompany(workspace.plan());
            });
        },
        [] { return Words::tr("Company name"); });
    const auto addBrandRow = [&](const QString& label, std::string Brand::* field, const QString& hint) {
        form.addText(
            label, [&workspace, field] { return workspace.plan().paperwork->brand.*field; },
            [&workspace, label, field](const std::string& text) { return changeBrand(workspace, label, field, text); },
            [hint] { return hint; });
    };
    addBrandRow(Words::tr("Contact"), &Brand::contact, Words::tr("Address, telephone"));
    addBrandRow(Words::tr("Colour"), &Brand::colour, Words::tr("Such as #0b6e4f"));
    const auto hasLogo = [&workspace] { return !workspace.plan().paperwork->brand.logo.empty(); };
    form.addChoice(
        Words::tr("Logo"),
        [hasLogo] {
            Form::Choices choices{{"", Words::tr("None")}, {"choose", Words::tr("Choose a picture…")}};
            if (hasLogo()) {
                choices.insert(choices.begin(), {"kept", Words::tr("Kept in the plan")});
            }
            return choices;
        },
        [hasLogo] { return hasLogo() ? "kept" : ""; },
        [&workspace, &form](const std::string& key) {
            if (key == "choose") {
                return chooseLogo(workspace, &form);
            }
            return key.empty() ? changeBrand(workspace, Words::tr("Logo"), &Brand::logo, "") : Result<void>();
        });
}

void addLayoutRows(Form& form, const std::function<void()>& paperChanged) {
    form.addSection(Words::tr("Layout"));
    form.addChoice(
        Words::tr("Paper"), [] { return Form::Choices{{"a4", Words::tr("A4")}, {"letter", Words::tr("Letter")}}; },
        [] { return std::string(keyOf(preferences::paper())); },
        [paperChanged](const std::string& key) {
            return parseChoice<Paper>(key).map(preferences::setPaper).map(paperChanged);
        });
}

} // namespace rackwright
