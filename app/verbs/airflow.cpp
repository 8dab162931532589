#include "app/verbs/support.h"
#include "core/base/text.h"
#include "core/export/output/airflow_output.h"
#include "core/import/room_geometry.h"
#include "core/store/plan/plan_file.h"
#include "ui/render/qt_text.h"

#include <algorithm>

namespace rackwright::verbs {
namespace {

Error noSuch(std::string_view flag, const std::string& what, const std::string& name,
             const std::vector<std::string_view>& names) {
    return Error{"there is no " + what + " called " + inQuotes(name) + suggestion(name, names)}.at(flag);
}

/// The place of a name among others, whatever its case.
Result<std::size_t> indexOf(std::string_view flag, const std::string& what, const std::string& name,
                            const std::vector<std::string_view>& names) {
    const auto found = std::ranges::find(names, lowered(name), lowered);
    if (found == names.end()) {
        return fail(noSuch(flag, what, name, names));
    }
    return static_cast<std::size_t>(found - names.begin());
}

Result<Outages> outagesIn(const Site& site, const Arguments& arguments) {
    std::vector<std::string_view> names;
    Outages all;
    for (const Plant& unit : site.plant) {
        if (unit.kind == PlantKind::Cooler) {
            names.push_back(unit.name);
            all.push_back({Outage::Kind::Unit, unit.id});
        }
    }
    Outages chosen;
    for (const std::string& name : arguments.outages) {
        const Result<std::size_t> index = indexOf("--out", "cooler", name, names);
        if (!index) {
            return fail(index.error());
        }
        chosen.push_back(all[*index]);
    }
    return chosen;
}

Result<std::vector<const Room*>> roomsIn(const Site& site, const Arguments& arguments) {
    std::vector<std::string_view> names;
    std::vector<const Room*> rooms;
    for (const Room& room : site.rooms) {
        names.push_back(room.name);
        if (std::ranges::any_of(room.racks, [](const Shared<Rack>& rack) { return !rack->devices.empty(); })) {
            rooms.push_back(&room);
        }
    }
    if (arguments.room.empty()) {
        return rooms.empty() ? std::vector{&site.rooms.front()} : rooms;
    }
    return indexOf("--room", "room", arguments.room, names).map([&](std::size_t index) {
        return std::vector{&site.rooms[index]};
    });
}

Result<AirflowResult> withRemedies(AirflowResult result, const Plan& plan, const Outages& outages,
                                   const std::string& rackName) {
    std::vector<std::string_view> names;
    std::vector<std::pair<const air::RoomEstimate*, RackId>> racks;
    for (const air::RoomEstimate& room : result.rooms) {
        for (const air::RackInlet& rack : room.racks) {
            names.push_back(rack.name);
            racks.emplace_back(&room, *rack.facts.id);
        }
    }
    return indexOf("--remedies", "rack", rackName, names).map([&](std::size_t index) {
        result.remedies = air::tryRemedies(plan, library(), outages, *racks[index].first, racks[index].second);
        return std::move(result);
    });
}

Result<AirflowResult> estimatePlan(const Plan& plan, const Arguments& arguments) {
    const Site site = siteOf(plan);
    const Result<Outages> outages = outagesIn(site, arguments);
    const Result<std::vector<const Room*>> rooms = roomsIn(site, arguments);
    if (!outages || !rooms) {
        return fail(outages ? rooms.error() : outages.error());
    }
    AirflowResult result{.readings = inletReadingsOf(plan)};
    for (const Room* room : *rooms) {
        result.rooms.push_back(air::estimateAir(air::modelOf(site, *room, *outages)));
    }
    if (arguments.remediesFor.empty()) {
        return result;
    }
    return withRemedies(std::move(result), plan, *outages, arguments.remediesFor);
}

Result<AirflowResult> estimateFile(const Arguments& arguments) {
    if (isPlanFile(qs(arguments.input))) {
        return openPlan(arguments).and_then([&](const Plan& plan) { return estimatePlan(plan, arguments); });
    }
    if (!arguments.option.empty() || !arguments.room.empty() || !arguments.outages.empty() ||
        !arguments.remediesFor.empty()) {
        return fail("--option, --room, --out and --remedies need a plan, and " + arguments.input + " is not one");
    }
    return readRoomGeometry(qs(arguments.input)).map([](air::RoomModel model) {
        return AirflowResult{{air::estimateAir(std::move(model))}};
    });
}

} // namespace

Result<ExitStatus> airflow(const Arguments& arguments) {
    return estimateFile(arguments).map([&](const AirflowResult& result) {
        return print(arguments.json ? airflowToJson(result) : airflowToText(result));
    });
}

} // namespace rackwright::verbs
