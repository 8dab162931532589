#include "core/design/lifecycle/comparing.h"

#include "core/base/format.h"
#include "core/base/text.h"
#include "core/cost/terms.h"
#include "core/plan/edits/phase_edits.h"
#include "core/plan/fields/cluster_fields.h"
#include "core/plan/fields/site_fields.h"
#include "core/plan/occupancy.h"
#include "core/plan/tenancy.h"
#include "core/workload/workload_inputs.h"

#include <algorithm>
#include <unordered_map>

namespace rackwright {
namespace {

using Kind = Change::Kind;
using Figures = std::map<std::string, Step>;

/// Anything that has a name and figures.
struct Compared {
    std::int64_t id = 0;
    std::string noun;
    std::string name;
    /// What tells namesakes apart: a device's rack, or a rack's room.
    std::string within;
    /// Said when it comes or goes.
    std::string what;
    std::string place;
    RackId rack;
    /// It is called only if the two sides may differ.
    std::function<Figures()> figures;
};
using Things = std::vector<Compared>;
/// Whether two are sure to have the same figures.
using Alike = std::function<bool(std::size_t, std::size_t)>;

template <class Owner>
void addFigures(Figures& figures, const FieldsOf<Owner>& fields, const Owner& owner, Units units) {
    for (const FieldOf<Owner>& field : fields) {
        if (const std::string value = field.read(owner); !value.empty()) {
            figures[field.key] = {field.label, field.shown(value, units)};
        }
    }
}

std::vector<std::string> differences(Figures was, Figures now) {
    const WordedThing before{.figures = std::move(was)};
    const WordedThing after{.figures = std::move(now)};
    Figures either = before.figures;
    either.insert(after.figures.begin(), after.figures.end());
    std::vector<std::string> texts;
    for (const auto& [key, figure] : either) {
        if (std::string text = figureChangeText(before, after, key); !text.empty()) {
            texts.push_back(std::move(text));
        }
    }
    return texts;
}

/// For each of `after`, its place in `before`.
std::vector<std::optional<std::size_t>> pairUp(const Things& before, const Things& after) {
    using Key = std::string (*)(const Compared&);
    const std::array<Key, 4> keys{
        [](const Compared& thing) { return std::to_string(thing.id) + " " + thing.name; },
        [](const Compared& thing) { return thing.within + "\n" + thing.name; },
        [](const Compared& thing) { return thing.name; },
        [](const Compared& thing) { return thing.id == 0 ? thing.name : std::to_string(thing.id) + " " + thing.what; }};
    std::vector<std::optional<std::size_t>> partners(after.size());
    std::vector<bool> taken(before.size());
    for (const Key key : keys) {
        std::unordered_map<std::string, std::vector<std::size_t>> free;
        for (std::size_t index = before.size(); index-- > 0;) {
            if (!taken[index]) {
                free[before[index].noun + key(before[index])].push_back(index);
            }
        }
        for (std::size_t index = 0; index < after.size(); ++index) {
            if (const auto found = partners[index] ? free.end() : free.find(after[index].noun + key(after[index]));
                found != free.end() && !found->second.empty()) {
                taken[*(partners[index] = found->second.back())] = true;
                found->second.pop_back();
            }
        }
    }
    return partners;
}

void compareThings(std::vector<Change>& changes, const Things& before, const Things& after, const Alike& alike = {}) {
    const auto described = [](const Compared& thing) {
        return thing.what + (thing.what.empty() || thing.place.empty() ? "" : ", ") + thing.place;
    };
    std::vector<bool> kept(before.size());
    for (std::size_t index = 0; const std::optional<std::size_t> partner : pairUp(before, after)) {
        const Compared& now = after[index++];
        if (!partner) {
            changes.push_back({Kind::Added, now.noun, now.name, described(now), 0, now.id, {}, now.rack});
            continue;
        }
        const Compared& was = before[*partner];
        kept[*partner] = true;
        if (was.place != now.place) {
            changes.push_back({Kind::Moved, now.noun, now.name, "From " + was.place + " to " + now.place, was.id,
                               now.id, was.rack, now.rack});
        }
        std::vector<std::string> texts = alike && alike(*partner, index - 1)
                                             ? std::vector<std::string>()
                                             : differences(was.figures(), now.figures());
        if (was.name != now.name) {
            texts.insert(texts.begin(), "Renamed from " + was.name);
        }
        if (!texts.empty()) {
            changes.push_back(
                {Kind::Changed, now.noun, now.name, joined(texts, "; "), was.id, now.id, was.rack, now.rack});
        }
    }
    for (std::size_t index = 0; index < before.size(); ++index) {
        if (const Compared& was = before[index]; !kept[index]) {
            changes.push_back({Kind::Removed, was.noun, was.name, described(was), was.id, 0, was.rack});
        }
    }
}

Step statusOf(const Plan& plan, int phase) {
    return {"Status",
            phase == existingPhase ? "installed" : "planned for " + nameOfPhase(activeOptionOf(plan)->phases, phase)};
}

Figures figuresOfDevice(const Device& device, const Plan& plan) {
    const Units units = plan.baseline.standards.shownIn;
    Figures figures{{"1", {"Model", device.type->info.name()}},
                    {"2", statusOf(plan, device.phase)},
                    {"3", {"Draw", device.draw() ? formatNumber(inWatts(*device.draw())) + " W" : "unknown"}},
                    {"4", {"Weight", device.mass() ? units.mass(*device.mass()) : "unknown"}},
                    {"5", {"Height", formatHeight(device.height())}},
                    {"6", {"Tenant", device.tenant}},
                    {"7", {"Cords", cordsText(device.cords)}}};
    std::erase_if(figures, [](const auto& figure) { return figure.second.value.empty(); });
    return figures;
}

/// In the order of allDevices.
Things devicesToCompare(const Plan& plan, const Site& site) {
    Things things;
    const auto add = [&](const Device& device, const Rack* rack, const Ruler& ruler) {
        const std::string place = rack == nullptr ? "no rack"
                                                  : rack->name + " " + spanText(device, ruler) +
                                                        (device.slot && device.slot->face == Face::Rear ? " rear" : "");
        things.push_back({device.id.value, "Device", device.name, rack != nullptr ? rack->name : "",
                          device.type->info.name(), place, rack != nullptr ? rack->id : RackId{},
                          [&] { return figuresOfDevice(device, plan); }});
    };
    for (const Shared<Rack>& rack : allRacks(site)) {
        const Ruler ruler = rulerOf(limitsOf(*rack, site.standards));
        for (const Device& device : rack->devices) {
            add(device, &*rack, ruler);
        }
    }
    for (const Device& device : site.unracked) {
        add(device, nullptr, {});
    }
    return things;
}

/// In the order of allRacks.
Things racksToCompare(const Plan& plan, const Site& site) {
    Things things;
    for (const Room& room : site.rooms) {
        for (const Shared<Rack>& rack : room.racks) {
            const auto figures = [&] {
                const Site alone{.standards = site.standards, .rooms = {{.racks = {rack}}}};
                Figures all =
                    wordedThings(alone, [&](std::int64_t id) { return id == rack->id.value; }).begin()->second.figures;
                addFigures(all, tenancyFields(), rack->tenancy, site.standards.shownIn);
                all["status"] = statusOf(plan, rack->phase);
                return all;
            };
            things.push_back({rack->id.value,
                              "Rack",
                              rack->name,
                              room.name,
                              {},
                              site.rooms.size() > 1 ? room.name : "",
                              rack->id,
                              figures});
        }
    }
    return things;
}

/// The standards, the zones, the plant and the rooms.
Things facilityToCompare(const Plan& plan, Site site) {
    for (Room& room : site.rooms) {
        room.racks.clear();
    }
    Things things;
    for (auto& [id, thing] : wordedThings(site, [](std::int64_t) { return true; })) {
        if (const Plant* unit = findPlant(site, PlantId{id})) {
            thing.figures["status"] = statusOf(plan, unit->phase);
        }
        if (id == 0) {
            addFigures(thing.figures, siteFields(), site.standards, site.standards.shownIn);
            addFigures(thing.figures, clusterFields(), *site.cluster, site.standards.shownIn);
            thing.figures["code"] = {"Electrical code",
                                     site.standards.code ? std::string(labelOf(*site.standards.code)) : "not stated"};
            thing.figures["power_factor"] = {"Power factor", formatUpTo(site.standards.powerFactor, 3)};
        }
        things.push_back({.id = id,
                          .noun = thing.noun,
                          .name = id == 0 ? "Standards" : thing.name,
                          .figures = [figures = thing.figures] { return figures; }});
    }
    return things;
}

void addFixed(Things& things, std::string noun, std::string name, std::string what, const Figures& figures) {
    things.push_back({.noun = std::move(noun), .name = std::move(name), .what = std::move(what), .figures = [figures] {
                          return figures;
                      }});
}

void addPricesToCompare(Things& things, const Plan& plan) {
    const cost::Terms terms(plan.costs);
    Figures stated{{"currency", {"Currency", plan.costs.currency}}};
    for (const cost::CostField& field : cost::costFields()) {
        if (!field.internal && terms.stated(field.term, field.scope)) {
            stated[field.key] = {field.label, terms.shown(field.term, field.scope)};
        }
    }
    addFixed(things, "Term", "Costs and quote", {}, stated);
    for (const auto& [id, entry] : plan.costs.book) {
        const auto type = plan.catalog.equipment.find(id);
        const auto line = std::ranges::find(plan.costs.lines, id, &FreeLine::id);
        const std::string price = entry.price ? terms.currency().exact(entry.price) : "the catalog's";
        if (line == plan.costs.lines.end() && (entry.price || entry.discount)) {
            addFixed(things, "Price", type != plan.catalog.equipment.end() ? type->second->info.name() : id, price,
                     {{"1", {"List price", price}},
                      {"2", {"Discount", entry.discount ? cost::formatShare(*entry.discount) : "the usual"}}});
        }
    }
    for (const FreeLine& line : plan.costs.lines) {
        const BookEntry entry = plan.costs.book.contains(line.id) ? plan.costs.book.at(line.id) : BookEntry{};
        addFixed(things, "Line", line.name, "× " + formatNumber(line.quantity),
                 {{"1", {"Quantity", formatNumber(line.quantity)}},
                  {"2", {"List price", terms.currency().exact(entry.price)}},
                  {"3", {"Discount", cost::formatShare(entry.discount.value_or(0))}},
                  {"4", {"Optional", plan.costs.optional.contains(line.id) ? "yes" : "no"}}});
    }
}

Things paperToCompare(const Plan& plan, const Site& site) {
    Things things;
    for (const Workload& workload : plan.workloads) {
        Figures figures{{"model", {"Model", workload.model}}};
        for (const auto& [key, value] : statedInputs(workload)) {
            const Field* field = findField(inputsOf(workload.kind), key);
            figures[key] = field != nullptr ? Step{field->label, field->shown(value)} : Step{key, value};
        }
        addFixed(things, "Workload", workload.name, std::string(labelOf(workload.kind)), figures);
    }
    for (const auto& [number, phase] : plan.activeOption ? activeOptionOf(plan)->phases : Phases()) {
        if (phase != Phase{}) {
            addFixed(things, "Phase", nameOfPhase({{number, phase}}, number), phase.date,
                     {{"1", {"Date", phase.date.empty() ? "none" : phase.date}}});
        }
    }
    for (const CableRecord& record : site.cables->records) {
        const auto endText = [&](const CableEnd& end) {
            const std::optional<Located> found = findDevice(site, end.device);
            return (found ? found->device->name : "removed") + " " + end.port;
        };
        if (record.byHand) {
            const std::string ends = endText(record.from) + " to " + endText(record.to);
            addFixed(things, "Cable", cableLabel(record.number), ends, {{"1", {"Ends", ends}}});
        }
    }
    addPricesToCompare(things, plan);
    return things;
}

/// Whether a phase that only `before` plans was built, as against dropped or merged into another.
bool wasInstalled(int phase, const Plan& before, const Site& planned, const Plan& after) {
    std::set<std::int64_t> added;
    for (const auto& [device, rack] : allDevices(planned)) {
        if (device->phase == phase) {
            added.insert(device->id.value);
        }
    }
    const auto stands = [&](const Located& found) { return added.contains(found.device->id.value); };
    return !phasesOf(after).contains(phase) &&
           (added.empty() ? before.baseline != after.baseline
                          : std::ranges::any_of(allDevices(after.baseline), stands));
}

void tellOfInstalledPhases(std::vector<Change>& changes, const Plan& before, const Site& planned, const Plan& after) {
    for (const auto& [number, phase] : before.activeOption ? activeOptionOf(before)->phases : Phases()) {
        const auto gone =
            std::ranges::find_if(changes, [name = nameOfPhase({{number, phase}}, number)](const Change& change) {
                return change.kind == Kind::Removed && change.noun == "Phase" && change.name == name;
            });
        if (gone != changes.end() && wasInstalled(number, before, planned, after)) {
            gone->kind = Kind::Changed;
            gone->detail = "Status: from planned to installed";
        }
    }
}

} // namespace

std::vector<Change> changesBetween(const Plan& before, const Plan& after) {
    const Site was = siteOf(before);
    const Site now = siteOf(after);
    std::vector<Change> changes;
    compareThings(changes, facilityToCompare(before, was), facilityToCompare(after, now));
    const std::vector<Shared<Rack>> oldRacks = allRacks(was);
    const std::vector<Shared<Rack>> newRacks = allRacks(now);
    // What a rack only inherits is told once, under the standards or its zone.
    compareThings(changes, racksToCompare(before, was), racksToCompare(after, now),
                  [&](std::size_t one, std::size_t other) {
                      const auto own = [](const Rack& rack) {
                          return std::tie(rack.ownLimits, rack.zone, rack.pose, rack.tenancy, rack.phase);
                      };
                      return own(*oldRacks[one]) == own(*newRacks[other]);
                  });
    const std::vector<Located> oldDevices = allDevices(was);
    const std::vector<Located> newDevices = allDevices(now);
    compareThings(
        changes, devicesToCompare(before, was), devicesToCompare(after, now),
        [&](std::size_t one, std::size_t other) { return *oldDevices[one].device == *newDevices[other].device; });
    compareThings(changes, paperToCompare(before, was), paperToCompare(after, now));
    tellOfInstalledPhases(changes, before, was, after);
    return changes;
}

namespace {

std::string countedAs(const std::string& noun, int count) {
    if (noun == "Site" || noun == "Term") {
        return noun == "Site" ? "the site's standards" : "the terms";
    }
    const std::string word = lowered(noun.substr(1)) == noun.substr(1) ? lowered(noun) : noun;
    if (word == "panel or busway") {
        return formatCount(count, word, "panels or busways");
    }
    return formatCount(count, word, word == "utility" ? "utilities" : "");
}

} // namespace

std::string summaryOf(const std::vector<Change>& changes) {
    std::vector<std::string> clauses;
    for (const Named<Kind>& kind : namesOf<Kind>) {
        std::map<std::string, int> counts;
        for (const Change& change : changes) {
            if (change.kind == kind.value) {
                ++counts[change.noun];
            }
        }
        std::vector<std::string> parts;
        for (const auto& [noun, count] : counts) {
            parts.push_back(countedAs(noun, count));
        }
        if (!parts.empty()) {
            clauses.push_back(std::string(kind.key) + " " + listed(parts));
        }
    }
    return clauses.empty() ? "No equipment, limit or price changed."
                           : formatSentence(capitalised(joined(clauses, "; ")));
}

} // namespace rackwright
