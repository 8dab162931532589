#include "ui/pages/audit/answer_panel.h"

#include "core/base/format.h"
#include "core/plan/edits/paperwork_edits.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/field_rows.h"

namespace rackwright {

void AnswerPanel::showItem(const ChecklistItem& item) {
    if (std::exchange(item_, item).id != item.id) {
        rebuild([this] { build(); });
    }
    setTitles(qs(item.area), item.computed ? tr("Answered from the plan") : tr("Only a person can answer this"));
    reread();
}

Result<void> AnswerPanel::commit(const QString& label, const Answer& answer) {
    return workspace_.tryApply(changeOf(label), setAnswer(workspace_.plan(), item_.id, answer));
}

void AnswerPanel::addTextRow(const QString& label, std::string Answer::* field, const QString& hint) {
    form().addText(
        label, [this, field] { return item_.answer.*field; },
        [this, label, field](const std::string& text) -> Result<void> {
            if (item_.own && field == &Answer::item && text.empty()) {
                return fail(tr("An item of your own needs its wording").toStdString());
            }
            Answer answer = item_.answer;
            answer.*field = text;
            return commit(label, answer);
        },
        [hint] { return hint; });
}

void AnswerPanel::build() {
    QLabel* text = makeParagraph({});
    form().addWide(text);
    follow([this, text] { text->setText(qs(formatSentence(item_.text))); });
    form().addSection(tr("Answer"));
    if (!item_.computed) {
        Form::Choices statuses;
        for (const Named<AnswerStatus>& status : namesOf<AnswerStatus>) {
            statuses.emplace_back(status.key, qs(status.label));
        }
        addTextRow(tr("Evidence"), &Answer::evidence, tr("A document, a test"));
        form().addChoice(
            tr("Status"), [statuses] { return statuses; }, [this] { return std::string(keyOf(item_.answer.status)); },
            [this](const std::string& key) {
                Answer answer = item_.answer;
                answer.status = *fromKey<AnswerStatus>(key);
                return commit(tr("Status"), answer);
            });
    }
    addNote([this] {
        return !item_.computed && item_.status != item_.answer.status
                   ? tr("It stays not assessed until you give the evidence, or the reason.")
                   : qs(item_.evidence);
    });
    addTextRow(tr("Owner"), &Answer::owner, tr("Nobody yet"));
    addTextRow(tr("Due"), &Answer::due, tr("Year-month-day"));
    if (!item_.computed) {
        form().addSection(tr("This item"));
        addTextRow(tr("Wording"), &Answer::item, tr("As above"));
    }
    if (item_.own) {
        form().addWide(makeButton(tr("Remove the item"), ButtonRole::Link, [this] {
            workspace_.apply(tr("Remove a checklist item"), setAnswer(workspace_.plan(), item_.id, {}));
        }));
    }
}

} // namespace rackwright
