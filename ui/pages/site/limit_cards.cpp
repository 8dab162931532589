#include "ui/pages/site/limit_cards.h"

#include "core/facility/power/circuit.h"
#include "core/plan/edits/edits.h"
#include "core/plan/edits/facility_edits.h"
#include "core/plan/fields/site_fields.h"
#include "ui/widgets/canvas_tools.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/hall_dialog.h"
#include "ui/widgets/limits_forms.h"

#include <QAbstractButton>
#include <QButtonGroup>
#include <QComboBox>
#include <QLineEdit>

#include <algorithm>

namespace rackwright {
namespace {

std::function<QString()> says(const QString& text) {
    return [text] { return text; };
}

} // namespace

LimitCards::LimitCards(Workspace& workspace)
    : workspace_(workspace),
      rooms_(makePicker(tr("Room in view"), 180,
                        [this](int index) {
                            scope_.room = workspace_.site().rooms.at(static_cast<std::size_t>(index)).id;
                            refresh();
                        })),
      zones_(makePicker(tr("Racks in view"), 200, [this](int index) { pickZone(index); })), body_(makeColumn()) {
    QHBoxLayout* tools = makeRow(nullptr, 0, 6);
    const QStringList groups{tr("Essentials"), tr("Cabinets"), tr("Floor and route"), tr("Air and liquid")};
    groups_ = makeSegments("site/group", groups, [this](int group) {
        scope_.group = group;
        if (built_) {
            refresh();
        }
    });
    tools->addWidget(groups_);
    tools->addStretch(1);
    tools->addWidget(rooms_, 1);
    tools->addWidget(zones_, 1);
    tools->addWidget(makeButton(tr("Add a zone"), ButtonRole::Plain, [this] { addZone(); }));
    tools->addWidget(makeButton(tr("Describe the hall…"), ButtonRole::Primary,
                                [this] { HallDialog(workspace_, this, scope_.room).exec(); }));
    QVBoxLayout* column = makeColumn(this, 0, 8);
    column->addLayout(tools);
    column->addLayout(body_);
    connect(&workspace, &Workspace::revealed, this, [this](const Finding& finding) {
        if (finding.subject.room && isVisible()) {
            scope_.room = *finding.subject.room;
            showField(finding.rule->fields);
        }
    });
    connect(&workspace, &Workspace::siteFieldRequested, this,
            [this](const QString& key) { showField({key.toStdString()}); });
}

void LimitCards::showField(const std::vector<std::string_view>& keys) {
    if (keys.empty()) {
        return;
    }
    scope_.zone.reset();
    const auto fieldOf = [this](std::string_view key) {
        return body_->itemAt(0)->widget()->findChild<QWidget*>(qs(key));
    };
    for (QAbstractButton* group : groups_->findChild<QButtonGroup*>()->buttons()) {
        group->click();
        if (fieldOf(keys.front()) != nullptr) {
            const auto firstEmpty = std::ranges::find_if(keys, [&](std::string_view key) {
                const auto* line = qobject_cast<QLineEdit*>(fieldOf(key));
                return line == nullptr || line->text().isEmpty();
            });
            fieldOf(firstEmpty != keys.end() ? *firstEmpty : keys.front())->setFocus(Qt::ShortcutFocusReason);
            return;
        }
    }
}

void LimitCards::pickZone(int index) {
    const std::vector<Zone>& zones = workspace_.site().standards.zones;
    scope_.zone = index == 0 ? std::nullopt : std::optional(zones.at(static_cast<std::size_t>(index) - 1).id);
    refresh();
}

void LimitCards::addZone() {
    if (workspace_.apply(tr("Add a zone"), setZone(workspace_.plan(), {}))) {
        scope_.zone = ZoneId{workspace_.plan().lastId};
        refresh();
    }
}

Form& LimitCards::addFormCard(QBoxLayout* row, const QString& title, const std::function<QString()>& note) {
    QVBoxLayout* card = addCard(row, title, 1);
    auto* form = new Form(workspace_, 160);
    QLabel* caption = makeParagraph({}, TextRole::Caption);
    card->addWidget(form);
    card->addWidget(caption);
    card->addStretch();
    readers_.emplace_back([=] {
        form->refresh();
        caption->setText(note());
    });
    return *form;
}

void LimitCards::addZoneCard(QBoxLayout* row) {
    const ZoneId id = *scope_.zone;
    const auto zone = [this, id] {
        const Zone* found = findZone(workspace_.site().standards, id);
        return found != nullptr ? *found : Zone{id};
    };
    Form& form = addFormCard(
        row, tr("This zone"),
        says(tr("Its limits replace the site's for its racks. Coolers, CDUs and panels can serve one zone alone.")));
    form.addText(
        tr("Zone"), [=] { return zone().name; },
        [=, this](const std::string& name) {
            return workspace_.tryApply(tr("Rename a zone"), setZone(workspace_.plan(), {id, name, zone().limits}));
        });
    form.addText(
        tr("Its racks"), [=, this] { return racksText(workspace_.site(), id); },
        [=, this](const std::string& text) {
            return workspace_.tryApply(
                tr("Change the racks of a zone"),
                parseRacks(text, workspace_.site()).and_then([&](const std::vector<RackId>& racks) {
                    return setZoneRacks(workspace_.plan(), id, racks);
                }));
        },
        says(tr("Such as A01..A10")));
    form.addWide(makeButton(tr("Remove the zone"), ButtonRole::Link,
                            [=, this] { workspace_.apply(tr("Remove a zone"), removeZone(workspace_.plan(), id)); }));
}

void LimitCards::addEssentials(QBoxLayout* row) {
    const FieldTarget<RackLimits> racks =
        scope_.zone ? zoneLimitsOf(workspace_, *scope_.zone) : rackLimitsOf(workspace_, std::nullopt);
    if (scope_.zone) {
        addZoneCard(row);
    } else {
        Form& room = addFormCard(
            row, tr("What the room offers"),
            says(tr(
                "Give what is left for IT equipment after the room's own redundancy and losses. Enter 0 for none.")));
        addRoomRows(room, workspace_, scope_.room);
        addCodeRows(room, workspace_);
    }
    Form& feeds = addFormCard(row, tr("Feeds to each rack"), [this] {
        const Standards& standards = workspace_.site().standards;
        const RackLimits limits = limitsOf(Rack{.zone = scope_.zone}, standards);
        return limits.feeds ? qs(usablePowerWorking(*limits.feeds, standards, limits.pdu)) + "."
                            : tr("Choose a circuit to have each rack checked with one feed lost.");
    });
    addFeedRows(feeds, workspace_, racks);
    Form& each = addFormCard(row, tr("Each rack"),
                             says(tr("To give one rack its own limits, select it on the Racks page. A limit left empty "
                                     "is not assessed, and never counts as a pass.")));
    addRackRows(each, workspace_, racks);
    each.addFlag(
        tr("Automatic placement may add racks"), [this] { return workspace_.site().standards.mayAddRacks; },
        [this](bool allowed) {
            Standards standards = workspace_.site().standards;
            standards.mayAddRacks = allowed;
            return workspace_.tryApply(tr("Change whether racks may be added"),
                                       setStandards(workspace_.plan(), standards));
        });
    each.addWide(
        makeButton(tr("Lay out the racks →"), ButtonRole::Link, [this] { workspace_.showPage(PageId::Racks); }));
}

void LimitCards::build() {
    if (isAncestorOf(window()->focusWidget()) && window()->focusWidget()->inherits("QLineEdit")) {
        setFocus();
    }
    clearLayout(body_);
    readers_.clear();
    auto* cards = new QWidget;
    QHBoxLayout* row = makeRow(cards, 0, 12);
    const FieldTarget<RackLimits> racks =
        scope_.zone ? zoneLimitsOf(workspace_, *scope_.zone) : rackLimitsOf(workspace_, std::nullopt);
    const auto rackCard = [&](const QString& title, const QString& note, const std::vector<std::string_view>& keys) {
        addFieldRows(addFormCard(row, title, says(note)), workspace_, rackFields(), racks, keys);
    };
    switch (scope_.group) {
    case Cabinets:
        rackCard(tr("Size"), tr("A cabinet from the catalog gives whatever is left empty."),
                 {"racks.cabinet", "racks.width_mm", "racks.depth_mm", "racks.numbering"});
        rackCard(tr("Weight"), tr("The floor bears these as well as the equipment."),
                 {"racks.cabinet_kg", "racks.cables_kg", "racks.rolling_kg", "racks.bolted"});
        rackCard(tr("Outlets"), tr("With a PDU named, its plugs, outlets and branch breakers are checked."),
                 {"racks.pdu", "racks.first_phase"});
        break;
    case Structure:
        rackCard(tr("What the floor bears"), tr("The area load is spread over a rack and its share of the aisles."),
                 {"floor.kg_m2", "floor.point_kg", "floor.rolling_kg"});
        rackCard(tr("Aisles"), tr("They set that share."), {"floor.cold_aisle_mm", "floor.hot_aisle_mm"});
        addFieldRows(addFormCard(row, tr("Delivery route"), says(tr("From the loading bay to the room."))), workspace_,
                     siteFields(), standardsOf(workspace_), {"route."});
        break;
    case Conditions:
        addFieldRows(
            addFormCard(row, tr("The room"), says(tr("Lights and people add to the heat that coolers remove."))),
            workspace_, roomFields(), roomLimitsOf(workspace_, scope_.room),
            {"airflow_m3_h", "coolant_l_min", "area_m2", "people", "remote"});
        rackCard(tr("Air at each rack"), {},
                 {"cooling.method", "cooling.density_kw", "cooling.supply_air_c", "cooling.humidity",
                  "cooling.ashrae_class", "racks.airflow_m3_h"});
        rackCard(tr("Liquid at each rack"), {},
                 {"racks.liquid_cooling_kw", "cooling.water_c", "cooling.approach_k", "cooling.coolant",
                  "cooling.coolant_rise_k"});
        break;
    default: addEssentials(row);
    }
    body_->addWidget(cards);
    cards->show();
}

void LimitCards::refresh() {
    const Site& site = workspace_.site();
    scope_.room = findRoom(site, scope_.room) != nullptr ? scope_.room : site.rooms.front().id;
    scope_.zone = findZone(site.standards, scope_.zone) != nullptr ? scope_.zone : std::nullopt;
    QStringList rooms;
    for (const Room& room : site.rooms) {
        rooms.append(qs(room.name));
    }
    setEntries(rooms_, rooms, static_cast<int>(findRoom(site, scope_.room) - site.rooms.data()));
    rooms_->setVisible(rooms.size() > 1);
    QStringList zones{tr("Every rack")};
    for (const Zone& zone : site.standards.zones) {
        zones.append(tr("Zone: %1").arg(qs(zone.name)));
    }
    setEntries(zones_, zones,
               scope_.zone ? static_cast<int>(findZone(site.standards, scope_.zone) - site.standards.zones.data()) + 1
                           : 0);
    if (built_ != scope_) {
        built_ = scope_;
        build();
    }
    for (const std::function<void()>& reader : readers_) {
        reader();
    }
}

} // namespace rackwright
