#include "core/facility/rules/floor_rules.h"
#include "core/plan/edits/bulk_edits.h"
#include "core/plan/edits/facility_edits.h"
#include "core/plan/fields/site_fields.h"
#include "ui/pages/floor/floor_inspector.h"
#include "ui/widgets/controls.h"

namespace rackwright {
namespace {

const NumberRule& sizeRule() {
    return findField(rackFields(), "racks.width_mm")->rule;
}

/// Sets one size on every rack and unit among them; with none, it is their type's again.
Result<Plan> withSize(Result<Plan> plan, const Things& things, std::optional<Length> RackLimits::* ofRack,
                      std::optional<Length> Siting::* ofUnit, std::optional<Length> size) {
    for (const FloorThing& thing : things) {
        if (thing.kind == ThingKind::Rack) {
            continue;
        }
        plan = plan.and_then([&](const Plan& soFar) {
            Plant unit = *findPlant(siteOf(soFar), PlantId{thing.id.value});
            unit.siting.*ofUnit = size;
            return setPlant(soFar, unit);
        });
    }
    return plan.and_then([&](const Plan& soFar) {
        return changeRacks(soFar, racksAmong(things), [&](Rack& rack) {
            rack.ownLimits.*ofRack = size;
            return Result<void>();
        });
    });
}

} // namespace

void FloorInspector::addNameRow() {
    const bool one = things_.size() == 1;
    const auto rename = [this](const std::string& name) -> Result<void> {
        Things things = things_;
        const FloorThing& first = things.front();
        if (!first.isEquipment()) {
            things.front().name = name;
            return name.empty() ? fail(tr("It needs a name").toStdString()) : editor_.place(tr("Rename %1"), things);
        }
        return editor_.apply(tr("Rename %1").arg(editor_.selectionName()), [&](const Plan& plan, RoomId) {
            if (first.kind != ThingKind::Rack) {
                Plant unit = *findPlant(siteOf(plan), PlantId{first.id.value});
                unit.name = name;
                return setPlant(plan, unit);
            }
            return nameRacks(plan, racksAmong(things), name);
        });
    };
    form().addText(
        tr("Name"), [=, this] { return one ? things_.front().name : ""; }, rename, [] { return tr("Such as B{01}"); });
}

void FloorInspector::addSizeRows() {
    const bool equipment = things_.front().isEquipment();
    const auto add = [&](const QString& label, double (FloorThing::*read)() const,
                         std::optional<Length> RackLimits::* ofRack, std::optional<Length> Siting::* ofUnit) {
        const auto common = [=, this] {
            return commonTo(things_, [&](const FloorThing& thing) { return (thing.*read)(); });
        };
        const auto commit = [=, this](const Figure& size) -> Result<void> {
            if (equipment) {
                return editor_.apply(tr("Resize %1").arg(editor_.selectionName()),
                                     [&, things = things_](const Plan& plan, RoomId room) {
                                         return withSize(fixLayout(plan, room), things, ofRack, ofUnit,
                                                         size ? std::optional(millimetres(*size)) : std::nullopt);
                                     });
            }
            Things things = things_;
            for (FloorThing& thing : things) {
                (rowRunsAcross(thing.facing) == (read == &FloorThing::width) ? thing.area.width : thing.area.height) =
                    size.value_or((thing.*read)());
            }
            return editor_.place(tr("Resize %1"), things);
        };
        addLength(label, equipment ? sizeRule() : bounds::floorSize, common, commit, [] { return tr("Mixed"); });
    };
    add(tr("Width"), &FloorThing::width, &RackLimits::width, &Siting::width);
    add(tr("Depth"), &FloorThing::depth, &RackLimits::depth, &Siting::depth);
    if (!equipment) {
        return;
    }
    addLength(
        tr("Keep free in front"), sizeRule(),
        [this] {
            return things_.front().frontStated ? commonTo(things_, [](const FloorThing& thing) { return thing.front; })
                                               : std::nullopt;
        },
        [this](const Figure& size) {
            return editor_.apply(tr("Change the clearance of %1").arg(editor_.selectionName()),
                                 [&, things = things_](const Plan& plan, RoomId room) {
                                     return withSize(fixLayout(plan, room), things, &RackLimits::coldAisle,
                                                     &Siting::clearance,
                                                     size ? std::optional(millimetres(*size)) : std::nullopt);
                                 });
        },
        [this] {
            return things_.front().frontStated ? tr("Mixed") : tr("%1 advised").arg(length(things_.front().front));
        });
    addNote([this] {
        return std::ranges::any_of(things_, &FloorThing::sizeAssumed)
                   ? tr("The footprint is assumed until both sizes are entered.")
                   : QString();
    });
}

void FloorInspector::addRoomRow() {
    const auto rooms = [this] {
        Form::Choices choices;
        for (const Room& room : editor_.workspace().site().rooms) {
            choices.emplace_back(std::to_string(room.id.value), qs(room.name));
        }
        return choices;
    };
    form().addChoice(
        tr("In room"), rooms, [this] { return std::to_string(editor_.floor().room.value); },
        [this](const std::string& key) {
            const RoomId target{std::stoll(key)};
            const ThingIds ids = editor_.selectedIds();
            if (target == editor_.floor().room) {
                return Result<void>();
            }
            return editor_
                .apply(tr("Move %1 to another room").arg(editor_.selectionName()),
                       [&](const Plan& plan, RoomId) { return releaseThings(plan, ids, target); })
                .map([&] {
                    editor_.showRoom(target);
                    editor_.select(ids);
                });
        });
}

void FloorInspector::addArranging() {
    const auto arrange = [this](const QString& title, const std::function<Things(Things)>& how) {
        return [=, this] { editor_.report(editor_.place(title, how(things_))); };
    };
    const auto align = [&](Facing side) {
        return arrange(tr("Align %1"), [side](Things things) { return alignedTo(std::move(things), side); });
    };
    form().addSection(tr("Arrange"));
    addButtons({{tr("Turn 90°"), [this] { view_.turn(1); }},
                {tr("Turn around"), arrange(tr("Turn %1 around"), turnedAround)}});
    if (things_.size() > 1) {
        addButtons({{tr("Align west"), align(Facing::West)},
                    {tr("Align east"), align(Facing::East)},
                    {tr("Align north"), align(Facing::North)},
                    {tr("Align south"), align(Facing::South)},
                    {tr("Close up"), arrange(tr("Close up %1"), closedUp)},
                    {tr("Space evenly"), arrange(tr("Space %1 evenly"), spreadEvenly)}});
    }
}

Working FloorInspector::gaps() const {
    constexpr double reach = 30'000;
    const FloorThing& thing = things_.front();
    const FloorJudge judge(editor_.floor());
    Working facts;
    for (const auto& [label, quarters] :
         {std::pair(tr("In front"), 0), {tr("Behind"), 2}, {tr("To its left"), 3}, {tr("To its right"), 1}}) {
        const std::optional<Obstacle> obstacle = judge.obstacleAhead(thing, turned(thing.facing, quarters), reach);
        const QString text = !obstacle
                                 ? tr("Open floor")
                                 : tr("%1 to %2")
                                       .arg(length(obstacle->distance),
                                            obstacle->thing != nullptr ? qs(obstacle->thing->name) : tr("a wall"));
        facts.push_back({label.toStdString(), text.toStdString()});
    }
    return facts;
}

void FloorInspector::addPoseRows() {
    for (const auto& [label, across] : {std::pair(tr("East"), true), {tr("South"), false}}) {
        const auto now = [this, east = across] { return east ? boundsOf(things_).x : boundsOf(things_).y; };
        addNeeded(label, bounds::floorPosition, now, [=, this, east = across](double at) {
            return editor_.place(tr("Move %1"), movedBy(things_, east ? Spot{at - now(), 0} : Spot{0, at - now()}));
        });
    }
    form().addChoice(
        tr("Front faces"), facings,
        [this] {
            return commonTo(things_, [](const FloorThing& thing) { return std::string(keyOf(thing.facing)); })
                .value_or("");
        },
        [this](const std::string& key) {
            Things things = things_;
            for (FloorThing& thing : things) {
                thing.standAt({thing.area.corner(), *fromKey<Facing>(key)});
            }
            return editor_.place(tr("Turn %1"), things);
        });
}

void FloorInspector::buildThings() {
    const bool one = things_.size() == 1;
    const bool racks = std::ranges::count(things_, ThingKind::Rack, &FloorThing::kind) == std::ssize(things_);
    const std::optional<bool> equipment =
        commonTo(things_, [](const FloorThing& thing) { return thing.isEquipment(); });
    follow([=, this] {
        const FloorThing& first = things_.front();
        const bool assumed =
            std::ranges::any_of(things_, [](const FloorThing& thing) { return thing.placing != Placing::Stated; });
        QStringList facts{one ? qs(labelOf(first.kind)) : qs(editor_.floor().name)};
        if (one && first.isEquipment()) {
            facts << (first.planned ? tr("planned") : tr("existing"));
        }
        facts << (assumed ? QStringList{tr("position assumed")} : QStringList())
              << (first.locked ? QStringList{tr("locked")} : QStringList());
        setTitles(editor_.selectionName(), facts.join(" · "));
    });
    form().addSection(tr("Place, by the north-west corner"));
    if (one || racks) {
        addNameRow();
    }
    addPoseRows();
    if (equipment == true && editor_.workspace().site().rooms.size() > 1) {
        addRoomRow();
    }
    if (equipment) {
        form().addSection(tr("Size"));
        addSizeRows();
    }
    addArranging();
    if (one && equipment == true) {
        addFacts(tr("Clear floor"), [this] { return gaps(); });
    }
    if (racks) {
        form().addWide(makeButton(one ? tr("Open its elevation") : tr("Lay these out in rows…"), ButtonRole::Link,
                                  [=, this] { one ? editor_.openElevation() : startRowLayout(); }));
    }
    form().addWide(makeButton(tr("Remove from the plan"), ButtonRole::Link, [this] { editor_.remove(); }));
}

} // namespace rackwright
