#include "ui/widgets/limits_forms.h"

#include "core/document/blocks/wording.h"
#include "core/facility/power/circuit.h"
#include "core/plan/bounds.h"
#include "core/plan/edits/edits.h"
#include "core/plan/edits/facility_edits.h"
#include "core/plan/fields/site_fields.h"
#include "ui/render/qt_text.h"

#include <QComboBox>
#include <QCoreApplication>

namespace rackwright {
namespace {

using MaybeNumber = std::optional<double>;

struct Text {
    Q_DECLARE_TR_FUNCTIONS(LimitsForms)
};

QString notStated() {
    return Text::tr("Not stated");
}

/// Reads and writes the feeds among some limits.
struct LimitsTarget {
    Workspace* workspace;
    FieldTarget<RackLimits> limits;

    RackLimits own() const { return limits.read(); }
    std::optional<Feeds> inherited() const { return limits.wider ? limits.wider().feeds : std::nullopt; }
    std::optional<Feeds> feeds() const { return own().feeds ? own().feeds : inherited(); }

    Result<void> commitFeeds(const QString& label, std::optional<Feeds> feeds) const {
        RackLimits changed = own();
        changed.feeds = feeds;
        return workspace->tryApply(changeOf(label), limits.edit(changed));
    }
};

const Room& roomOf(const Workspace& workspace, std::optional<RoomId> id) {
    const Room* found = id ? findRoom(workspace.site(), *id) : nullptr;
    return found != nullptr ? *found : workspace.site().rooms.front();
}

/// One figure of the feeds. It can be set once a circuit has been chosen.
void addFeedRow(Form& form, const LimitsTarget& target, const QString& label, const NumberRule& rule,
                double (*read)(const Feeds&), void (*write)(Feeds&, double)) {
    const auto commit = [=](const MaybeNumber& figure) -> Result<void> {
        std::optional<Feeds> feeds = target.feeds();
        if (!feeds || !figure) {
            return fail((feeds ? Text::tr("Enter a number, or choose another circuit above")
                               : Text::tr("Choose a circuit above first"))
                            .toStdString());
        }
        write(*feeds, *figure);
        return target.commitFeeds(label, feeds);
    };
    form.addNumber(
        label, rule, [=] { return target.feeds() ? MaybeNumber(read(*target.feeds())) : std::nullopt; }, commit,
        notStated);
}

void addCircuitRow(Form& form, const LimitsTarget& target) {
    const auto field = [=] { return circuitField(target.workspace->plan().project.region, target.own().feeds); };
    const auto commit = [=](const std::string& key) {
        RackLimits limits{.feeds = target.feeds()};
        return field().write(limits, key, {}).and_then([&] {
            return target.commitFeeds(qs(field().label), limits.feeds);
        });
    };
    form.addField(
        field(), [=] { return field().read(target.own()); }, commit,
        [=] { return target.inherited() ? Text::tr("Inherited") : notStated(); }, [=] { return field().choices; });
}

} // namespace

FieldTarget<Standards> standardsOf(Workspace& workspace) {
    return {[&workspace] { return workspace.site().standards; },
            [&workspace](const Standards& standards) { return setStandards(workspace.plan(), standards); }};
}

FieldTarget<RackLimits> rackLimitsOf(Workspace& workspace, std::optional<RackId> rack) {
    if (!rack) {
        return {[&workspace] { return workspace.site().standards.rack; },
                [&workspace](const RackLimits& limits) {
                    Standards standards = workspace.site().standards;
                    standards.rack = limits;
                    return setStandards(workspace.plan(), standards);
                }};
    }
    const auto own = [&workspace, rack] {
        const Rack* found = findRack(workspace.site(), *rack);
        return found != nullptr ? found->ownLimits : RackLimits{};
    };
    const auto wider = [&workspace, rack] {
        const Rack* found = findRack(workspace.site(), *rack);
        return limitsOf(Rack{.zone = found != nullptr ? found->zone : std::nullopt}, workspace.site().standards);
    };
    return {own,
            [&workspace, rack](const RackLimits& limits) { return setRackLimits(workspace.plan(), *rack, limits); },
            wider};
}

FieldTarget<RackLimits> zoneLimitsOf(Workspace& workspace, ZoneId zone) {
    const auto read = [&workspace, zone] {
        const Zone* found = findZone(workspace.site().standards, zone);
        return found != nullptr ? *found : Zone{zone};
    };
    return {[read] { return read().limits; },
            [&workspace, read](const RackLimits& limits) {
                return setZone(workspace.plan(), {read().id, read().name, limits});
            },
            rackLimitsOf(workspace, std::nullopt).read};
}

FieldTarget<RoomLimits> roomLimitsOf(Workspace& workspace, std::optional<RoomId> room) {
    return {[&workspace, room] { return roomOf(workspace, room).limits; },
            [&workspace, room](const RoomLimits& limits) {
                return setRoom(workspace.plan(), roomOf(workspace, room).id, roomOf(workspace, room).name, limits);
            }};
}

void addRoomRows(Form& form, Workspace& workspace, std::optional<RoomId> room) {
    form.addText(
        Text::tr("Room"), [&workspace, room] { return roomOf(workspace, room).name; },
        [&workspace, room](const std::string& name) {
            const Room& now = roomOf(workspace, room);
            return workspace.tryApply(Text::tr("Rename the room"), setRoom(workspace.plan(), now.id, name, now.limits));
        });
    addFieldRows(form, workspace, roomFields(), roomLimitsOf(workspace, room),
                 {"it_power_kw", "air_cooling_kw", "liquid_cooling_kw"});
}

void addCodeRows(Form& form, Workspace& workspace) {
    const auto change = [&workspace](const QString& label, const auto& edit) {
        Standards standards = workspace.site().standards;
        edit(standards);
        return workspace.tryApply(changeOf(label), setStandards(workspace.plan(), standards));
    };
    form.addChoice(
        Text::tr("Electrical code"),
        [] {
            return Form::Choices{
                {"", Text::tr("By the circuit")}, {"iec", Text::tr("IEC, 100%")}, {"nec", Text::tr("NEC, 80%")}};
        },
        [&workspace] {
            const StatedCode& code = workspace.site().standards.code;
            return code ? std::string(keyOf(*code)) : std::string();
        },
        [=](const std::string& key) {
            return change(Text::tr("Electrical code"),
                          [&](Standards& standards) { standards.code = fromKey<ElectricalCode>(key); });
        });
    // Engineers quote it as 0.95, not as a percentage.
    constexpr NumberRule factor{.least = bounds::powerFactor.least, .most = bounds::powerFactor.most};
    form.addNumber(
        Text::tr("Power factor"), factor, [&workspace] { return workspace.site().standards.powerFactor; },
        [=](const MaybeNumber& figure) {
            return change(Text::tr("Power factor"), [&](Standards& standards) {
                standards.powerFactor = figure.value_or(Standards{}.powerFactor);
            });
        });
}

void addRackRows(Form& form, Workspace& workspace, const FieldTarget<RackLimits>& racks) {
    addFieldRows(form, workspace, rackFields(), racks, {"racks.units", "racks.air_cooling_kw", "racks.max_kg"});
}

void addFeedRows(Form& form, Workspace& workspace, const FieldTarget<RackLimits>& racks) {
    const LimitsTarget target{&workspace, racks};
    addCircuitRow(form, target);
    addFeedRow(
        form, target, Text::tr("Feeds"), bounds::sources, [](const Feeds& feeds) -> double { return feeds.sources; },
        [](Feeds& feeds, double count) { feeds.sources = static_cast<int>(count); });
    addFeedRow(
        form, target, Text::tr("Circuits per feed"), bounds::circuits,
        [](const Feeds& feeds) -> double { return feeds.circuitsPerSource; },
        [](Feeds& feeds, double count) { feeds.circuitsPerSource = static_cast<int>(count); });
    addFeedRow(
        form, target, Text::tr("Line voltage"), bounds::volts,
        [](const Feeds& feeds) { return inVolts(feeds.circuit.voltage); },
        [](Feeds& feeds, double figure) { feeds.circuit.voltage = volts(figure); });
    addFeedRow(
        form, target, Text::tr("Breaker"), bounds::amps,
        [](const Feeds& feeds) { return inAmperes(feeds.circuit.rating); },
        [](Feeds& feeds, double figure) { feeds.circuit.rating = amperes(figure); });
    const QString label = Text::tr("Supplies wired");
    form.addChoice(
        label,
        [] {
            return Form::Choices{
                {"", Text::tr("By the voltage")}, {"wye", Text::tr("Wye")}, {"delta", Text::tr("Delta")}};
        },
        [=] {
            return target.feeds() && target.feeds()->circuit.wiring
                       ? std::string(keyOf(*target.feeds()->circuit.wiring))
                       : "";
        },
        [=](const std::string& key) -> Result<void> {
            std::optional<Feeds> feeds = target.feeds();
            if (!feeds || feeds->circuit.phases != 3) {
                return fail(Text::tr("Only a three-phase circuit is wye or delta").toStdString());
            }
            feeds->circuit.wiring = fromKey<Wiring>(key);
            return target.commitFeeds(label, feeds);
        });
}

void addDevicePowerRows(Form& form, Workspace& workspace, const std::vector<DeviceId>& devices) {
    const auto first = [&workspace, id = devices.front()] { return findDevice(workspace.site(), id); };
    if (first()->device->type->accelerators() > 0) {
        const QString label = Text::tr("Cap each GPU at");
        form.addNumber(
            label, bounds::deviceWatts,
            [=] {
                return first() && first()->device->cap ? MaybeNumber(inWatts(first()->device->cap->limit))
                                                       : std::nullopt;
            },
            [=, &workspace](const MaybeNumber& limit) {
                return workspace.tryApply(
                    changeOf(label),
                    setPowerCap(workspace.plan(), devices, limit ? std::optional(watts(*limit)) : std::nullopt));
            },
            [] { return Text::tr("No cap"); });
    }
    if (devices.size() > 1) {
        return;
    }
    const QString label = Text::tr("Cords");
    form.addText(
        label, [=] { return first() ? cordsText(first()->device->cords) : ""; },
        [=, &workspace](const std::string& text) {
            return workspace.tryApply(changeOf(label),
                                      parseCords(text).and_then([&](const std::vector<CordChoice>& cords) {
                                          return setCords(workspace.plan(), devices.front(), cords);
                                      }));
        },
        [] { return Text::tr("Automatic; or A, B/L2"); });
}

Working feedFacts(const Standards& standards) {
    const std::optional<Feeds>& feeds = standards.rack.feeds;
    Working facts{{Text::tr("Feeds").toStdString(), feedsText(feeds)}};
    if (feeds) {
        facts.push_back({Text::tr("Usable per rack").toStdString(),
                         formatKilowatts(usablePower(*feeds, standards, standards.rack.pdu) * standards.plannable())});
        facts.push_back(
            {Text::tr("Electrical code").toStdString(), std::string(labelOf(codeFor(feeds->circuit, standards.code)))});
    }
    return facts;
}

} // namespace rackwright
