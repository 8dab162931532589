#include "ui/widgets/hall_dialog.h"

#include "core/base/format.h"
#include "core/base/text.h"
#include "core/facility/power/circuit.h"
#include "core/plan/edits/edits.h"
#include "core/plan/edits/rows.h"
#include "core/plan/fields/site_fields.h"
#include "ui/render/qt_text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/form.h"

#include <QKeyEvent>
#include <QLabel>
#include <QPushButton>

namespace rackwright {

template <class Owner>
void HallDialog::addRow(Form& form, const FieldOf<Owner>& field, Owner& owner) {
    const auto commit = [this, field, &owner](const std::string& text) {
        return field.write(owner, text, workspace_.catalog()).map([this] { preview(); });
    };
    form.addField(
        field, [field, &owner] { return field.read(owner); }, commit,
        [field] { return field.shownDefault().empty() ? tr("Not stated") : qs(field.shownDefault()); });
}

HallDialog::HallDialog(Workspace& workspace, QWidget* parent, std::optional<RoomId> room)
    : QDialog(parent), workspace_(workspace), room_(room.value_or(workspace.site().rooms.front().id)),
      outline_{.planned = workspace.plan().project.purpose == Purpose::NewHall},
      racks_(workspace.site().standards.rack), outcome_(makeParagraph({})),
      add_(makeButton(tr("Add to the plan"), ButtonRole::Primary, [this] { accept(); })) {
    const Room& hall = *findRoom(workspace.site(), room_);
    setWindowTitle(tr("Describe the hall"));
    setMinimumWidth(1040);
    dress(this, Surface::Canvas);
    QVBoxLayout* column = makeColumn(this, 20, 10);
    column->addWidget(makeLabel(windowTitle(), TextRole::Title));
    column->addWidget(makeParagraph(tr("Fill in what you know. What you leave out is listed on the Missing data page, "
                                       "and everything can be changed afterwards."),
                                    TextRole::Muted));
    QHBoxLayout* cards = makeRow(nullptr, 0, 12);
    column->addLayout(cards);
    const auto addOutline = [this](Form& form, std::initializer_list<const char*> keys) {
        for (const char* key : keys) {
            addRow(form, *findField(hallFields(), std::string("hall.") + key), outline_);
        }
    };
    const auto addLimits = [this](Form& form, std::initializer_list<const char*> keys) {
        for (const char* key : keys) {
            addRow(form, *findField(rackFields(), key), racks_);
        }
    };

    Form& racks = addForm(cards, tr("Racks"));
    if (hall.racks.empty()) {
        addOutline(racks, {"rows", "racks_per_row"});
    } else {
        racks.addWide(
            makeParagraph(tr("%1 has %2 in %3, going by their names.")
                              .arg(qs(hall.name), qs(formatCount(static_cast<double>(hall.racks.size()), "rack")),
                                   qs(formatCount(static_cast<double>(rowsOf(hall).size()), "row"))),
                          TextRole::Caption));
    }
    addRow(racks, circuitField(workspace.plan().project.region, racks_.feeds), racks_);
    addLimits(racks, {"racks.units", "racks.max_kg"});
    addOutline(racks, {"planned"});

    Form& power = addForm(cards, tr("Power"));
    if (std::ranges::any_of(workspace.site().plant, &Plant::carriesPower)) {
        power.addWide(
            makeParagraph(tr("The site has a power chain already. Edit it on the Power page."), TextRole::Caption));
    } else {
        addOutline(power, {"power", "ups_module_kw", "ups_modules", "generator", "busways_by_row", "busway_amps"});
    }

    Form& cooling = addForm(cards, tr("Cooling"));
    addLimits(cooling, {"cooling.method", "racks.air_cooling_kw", "cooling.supply_air_c"});
    addOutline(cooling, {"coolers", "cooler_kw", "cooler_m3_h"});

    QHBoxLayout* foot = makeRow();
    foot->addWidget(outcome_, 1);
    foot->addWidget(makeButton(tr("Cancel"), ButtonRole::Plain, [this] { reject(); }));
    foot->addWidget(add_);
    column->addLayout(foot);
    preview();
}

Form& HallDialog::addForm(QBoxLayout* row, const QString& title) {
    auto* form = new Form(workspace_, 150);
    QVBoxLayout* card = addCard(row, title, 1);
    card->addWidget(form);
    card->addStretch();
    return *form;
}

Result<Plan> HallDialog::built() const {
    Standards standards = workspace_.site().standards;
    standards.rack = racks_;
    return setStandards(workspace_.plan(), standards).and_then([this](const Plan& plan) {
        return buildHall(plan, room_, outline_);
    });
}

void HallDialog::preview() {
    const Result<Plan> plan = built();
    if (!plan) {
        outcome_->setText(qs(formatSentence(plan.error().message)));
        return;
    }
    const Site& before = workspace_.site();
    const Site after = siteOf(*plan);
    std::vector<std::string> parts;
    if (const auto racks = static_cast<double>(allRacks(after).size() - allRacks(before).size()); racks > 0) {
        parts.push_back(formatCount(racks, "rack"));
    }
    for (const Named<PlantKind>& kind : namesOf<PlantKind>) {
        const auto count = std::ranges::count(after.plant, kind.value, &Plant::kind) -
                           std::ranges::count(before.plant, kind.value, &Plant::kind);
        if (count > 0) {
            parts.push_back(formatCount(static_cast<double>(count),
                                        kind.value == PlantKind::Panel ? "busway" : nounOf(kind.value)));
        }
    }
    const QString sentence =
        outline_.planned.value_or(false) ? tr("This plans %1.") : tr("This records %1 as standing today.");
    outcome_->setText(parts.empty() ? QString() : sentence.arg(qs(listed(parts))));
}

void HallDialog::keyPressEvent(QKeyEvent* event) {
    // Enter goes on to the next field, so that a half-filled form is never taken.
    event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter ? void(focusNextChild())
                                                                    : QDialog::keyPressEvent(event);
}

void HallDialog::accept() {
    Form::commitFocusedField();
    for (QWidget* field : findChildren<QWidget*>()) {
        if (field->property("invalid").toBool()) {
            field->setFocus();
            return;
        }
    }
    if (const Result<void> done = workspace_.tryApply(windowTitle(), built()); done) {
        QDialog::accept();
    } else {
        outcome_->setText(qs(formatSentence(done.error().message)));
    }
}

} // namespace rackwright
