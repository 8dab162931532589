#include "ui/widgets/workload_fields.h"

#include "core/base/format.h"
#include "core/plan/edits/edits.h"
#include "ui/widgets/appearance.h"
#include "ui/workspace/item_roles.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>

namespace rackwright {
namespace {

Error withLabels(const Error& error, WorkloadKind kind) {
    QString message = qs(error.message);
    for (const InputSpec* spec : inputsOf(kind)) {
        QString label = qs(spec->label).toLower();
        message.replace("'" + qs(spec->key) + "'", label.startsWith("or ") ? label.mid(3) : label);
    }
    return {message.toStdString()};
}

std::string statedText(const Workspace& workspace, const InputSpec& spec) {
    const Workload& workload = selectedWorkload(workspace);
    return std::string(isStated(workload, spec.input) ? textOf(workload, spec.input) : "");
}

Form::Choices choicesFor(const InputSpec& spec) {
    const bool automatic = spec.assumed == "auto";
    const QString assumed = QObject::tr("%1 (assumed)").arg(qs(shownText(spec, spec.assumed)));
    Form::Choices choices{
        {"", automatic ? QObject::tr("Automatic") : (spec.assumed.empty() ? QObject::tr("Not stated") : assumed)}};
    for (const Choice& choice : spec.choices) {
        if (choice.key != "auto") {
            choices.emplace_back(choice.key, qs(choice.label));
        }
    }
    return choices;
}

QString hintFor(const InputSpec& spec) {
    if (!spec.assumed.empty()) {
        // Millions in full would not fit the field.
        const double value = parseNumber(spec.assumed, spec.rule).value_or(0);
        return QObject::tr("%1, assumed")
            .arg(qs(value >= 1e6 ? formatScaled(value) : shownWithUnit(spec, spec.assumed)));
    }
    if (spec.group == InputGroup::Limits) {
        return QObject::tr("Any");
    }
    return spec.group == InputGroup::Targets ? QObject::tr("No limit") : QObject::tr("Not stated");
}

QWidget* addQuestion(Form& form, Workspace& workspace, const InputSpec& spec) {
    const QString label = qs(spec.label);
    const auto answer = [&workspace, &spec, label](const std::string& text) {
        return commitWorkload(workspace, QObject::tr("Change %1").arg(label.toLower()),
                              withAnswer(selectedWorkload(workspace), spec.key, text));
    };
    if (spec.type == InputType::Flag) {
        return form.addFlag(
            label, [&workspace, &spec] { return flagOf(selectedWorkload(workspace), spec.input); },
            [answer](bool on) { return answer(on ? "yes" : ""); });
    }
    if (spec.type == InputType::Choice) {
        const auto read = [&workspace, &spec] {
            const std::string text = statedText(workspace, spec);
            return text == "auto" ? std::string() : text;
        };
        return form.addChoice(label, [&spec] { return choicesFor(spec); }, read, answer);
    }
    return form.addText(
        label, [&workspace, &spec] { return shownWithUnit(spec, statedText(workspace, spec)); }, answer,
        [&spec] { return hintFor(spec); });
}

} // namespace

const Workload& selectedWorkload(const Workspace& workspace) {
    static const Workload none;
    const std::optional<WorkloadId> id = workspace.selection().workload;
    const Workload* workload = id ? findWorkload(workspace.plan(), *id) : nullptr;
    return workload != nullptr ? *workload : none;
}

Result<void> commitWorkload(Workspace& workspace, const QString& title, const Result<Workload>& changed) {
    if (!changed) {
        return fail(changed.error());
    }
    if (const Result<void> complete = checkComplete(*changed); !complete) {
        return fail(withLabels(complete.error(), changed->kind));
    }
    return workspace.tryApply(title, replaceWorkload(workspace.plan(), *changed, workspace.catalog()));
}

bool addQuestions(Form& form, Workspace& workspace, WorkloadKind kind, InputGroup group) {
    bool any = false;
    for (const InputSpec* spec : inputsOf(kind)) {
        if (spec->group == group) {
            addQuestion(form, workspace, *spec)->setToolTip(plainTip(qs(spec->help)));
            any = true;
        }
    }
    return any;
}

} // namespace rackwright
