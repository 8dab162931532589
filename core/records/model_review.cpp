#include "core/records/model_review.h"

#include "core/base/format.h"
#include "core/base/measures.h"
#include "core/base/text.h"
#include "core/plan/edits/retyping.h"

#include <algorithm>

namespace rackwright {
namespace {

Plan withType(const Plan& plan, Equipment type) {
    Catalog items;
    items.equipment.emplace(type.info.id, Shared(type));
    return withItems(plan, items);
}

template <class Amount>
void widen(std::optional<std::pair<Amount, Amount>>& range, std::optional<Amount> figure) {
    if (figure) {
        const auto [least, most] = range.value_or(std::pair(*figure, *figure));
        range = {std::min(least, *figure), std::max(most, *figure)};
    }
}

template <class Amount, class Format>
std::string rangeText(const std::optional<std::pair<Amount, Amount>>& range, int unknown, const Format& format) {
    if (!range || unknown > 0) {
        return range ? formatNumber(unknown) + " unknown" : "Unknown";
    }
    const std::string least = format(range->first);
    const std::string most = format(range->second);
    const std::size_t unit = least.find(' ');
    return least == most ? most : (most.ends_with(least.substr(unit)) ? least.substr(0, unit) : least) + "–" + most;
}

} // namespace

std::string ModelReview::drawText() const {
    return (estimatedDraws > 0 && unknownDraws == 0 ? "~" : "") + rangeText(draws, unknownDraws, formatPower);
}

std::string ModelReview::massText(Units units) const {
    return rangeText(masses, unknownMasses, [units](Mass mass) { return units.fineMass(mass); });
}

std::string ModelReview::totalText() const {
    const char* const sign = estimatedDraws > 0 ? "~" : "";
    const std::string sum = (unknownDraws > 0 ? "≥ " : sign) + formatPower(draw);
    return draws ? sum : "Unknown";
}

std::string ModelReview::drawBasis() const {
    std::string text;
    if (ownDraws > 0) {
        text = (ownDraws == devices ? "Every device has" : formatCount(ownDraws, "device has", "devices have")) +
               " a draw of its own, which wins over the model's. ";
    }
    if (estimatedDraws > 0) {
        text += "The model's draw is an estimate. " + type->info.provenance.estimates.at("max_w") + " ";
    }
    return text + (unknownDraws > 0 ? "Until the draw is known, the budgets are marked as incomplete." : "");
}

std::string headlineOf(const std::vector<ModelReview>& models) {
    int devices = 0;
    int unknown = 0;
    for (const ModelReview& model : models) {
        devices += model.devices;
        unknown += model.unknownDraws;
    }
    const auto doubtful = static_cast<double>(std::ranges::count_if(models, &ModelReview::doubtful));
    const auto open = static_cast<double>(std::ranges::count_if(models, &ModelReview::needsAttention));
    std::vector<std::string> parts;
    if (unknown > 0) {
        parts.push_back(formatNumber(unknown) + " of " + formatCount(devices, "device") +
                        (unknown == 1 ? " has" : " have") + " no known draw");
    }
    if (doubtful > 0) {
        parts.push_back(formatCount(doubtful, "match is", "matches are") + " to be reviewed");
    }
    if (!parts.empty()) {
        return listed(parts);
    }
    return open > 0 ? "The height of " + formatCount(open, "model") + " is not known"
                    : "The draw of every device is known: " + formatCount(devices, "device") + " of " +
                          formatCount(static_cast<double>(models.size()), "model");
}

std::string inventorySourcesText(const Plan& plan) {
    std::map<std::string_view, int> counts;
    for (const Located& located : allDevices(plan.baseline)) {
        if (located.device->record) {
            ++counts[(*located.device->record)->source];
        }
    }
    std::vector<std::string> parts;
    for (const auto& [source, count] : counts) {
        parts.push_back(std::string(source) + " (" + formatCount(count, "device") + ")");
    }
    return parts.empty() ? "" : "The existing equipment is as listed in " + listed(parts, 5) + ".";
}

std::string ModelReview::needs() const {
    std::vector<std::string> unknown;
    for (const auto& [count, name] :
         {std::pair(unknownDraws, "draw"), {assumedHeights, "height"}, {unknownMasses, "weight"}}) {
        if (count > 0) {
            unknown.emplace_back(name);
        }
    }
    const std::string gaps = unknown.empty() ? "" : "Unknown " + listed(unknown);
    return doubtful() ? "May be " + type->resembles + (gaps.empty() ? "" : ". " + gaps) : gaps;
}

std::vector<ModelReview> reviewModels(const Plan& plan) {
    std::map<std::string_view, ModelReview> byId;
    const auto count = [&](const Device& device) {
        auto entry = byId.find(device.type->info.id);
        entry = entry == byId.end() ? byId.emplace(device.type->info.id, ModelReview{device.type}).first : entry;
        ModelReview& model = entry->second;
        ++model.devices;
        model.unknownDraws += device.draw() ? 0 : 1;
        model.unknownMasses += device.mass() ? 0 : 1;
        model.assumedHeights += device.heightAssumed() ? 1 : 0;
        model.estimatedDraws +=
            !device.ownDraw && !device.measured && device.type->info.provenance.estimates.contains("max_w") ? 1 : 0;
        model.draw += device.draw().value_or(Power{});
        model.ownDraws += device.ownDraw || device.measured ? 1 : 0;
        widen(model.draws, device.draw());
        widen(model.masses, device.mass());
    };
    const auto countListed = [&](const std::vector<Device>& devices) {
        for (const Device& device : devices) {
            if (device.record) {
                count(device);
            }
        }
    };
    std::ranges::for_each(allDevices(plan.baseline), [&](const Located& located) { count(*located.device); });
    if (const Option* option = activeOptionOf(plan)) {
        countListed(option->unracked);
        std::ranges::for_each(option->additions, [&](const auto& addition) { countListed(addition.second); });
        std::ranges::for_each(option->racks, [&](const AddedRack& added) { countListed(added.rack->devices); });
    }
    std::vector<ModelReview> models;
    std::ranges::transform(byId, std::back_inserter(models), [](const auto& entry) { return entry.second; });
    std::ranges::stable_sort(models, {}, [](const ModelReview& model) {
        return std::tuple(!model.doubtful(), !model.needsAttention(), -model.unknownDraws, -model.devices);
    });
    return models;
}

ModelFigures figuresOf(const Equipment& type) {
    const bool assumed = type.info.provenance.estimates.contains(assumedUnitsKey);
    return {type.draw.sustained,
            type.chassis.mass,
            assumed ? std::nullopt : std::optional(type.chassis.height.value_or(HalfUnits{})),
            type.supplies.count,
            type.supplies.neededForFullSpeed,
            type.chassis.fullDepth};
}

Result<Plan> setModelFigures(const Plan& plan, std::string_view typeId, const ModelFigures& figures) {
    return plan.catalog.findEquipment(typeId).and_then([&](const Shared<Equipment>& found) -> Result<Plan> {
        const ModelFigures old = figuresOf(*found);
        Equipment type = *found;
        Provenance& provenance = type.info.provenance;
        const auto state = [&](const char* key, const auto& figure, auto& member) {
            if (figure != member) {
                member = figure;
                markAsStated(provenance, key);
            }
        };
        if (figures.suppliesNeeded && figures.suppliesNeeded > figures.supplies) {
            return fail("It cannot need more supplies than it has");
        }
        state("max_w", figures.draw, type.draw.sustained);
        state("weight_kg", figures.mass, type.chassis.mass);
        state("psu_count", figures.supplies, type.supplies.count);
        state("psus_needed", figures.suppliesNeeded, type.supplies.neededForFullSpeed);
        type.chassis.fullDepth = figures.fullDepth;
        if (figures.height != old.height) {
            if (!figures.height || type.fillsRack()) {
                return fail(type.fillsRack() ? "A rack-scale system keeps its own height"
                                             : "Give its height in units, or 0 if it takes none");
            }
            const bool none = figures.height == HalfUnits{};
            type.chassis.mounting = none ? Mounting::ZeroU : Mounting::Rack;
            type.chassis.height = none ? std::nullopt : figures.height;
            provenance.estimates.erase(assumedUnitsKey);
            markAsStated(provenance, "units");
        }
        return withType(plan, std::move(type));
    });
}

Result<Plan> confirmMatch(const Plan& plan, std::string_view standInId, std::string_view typeId,
                          const Catalog& catalog) {
    const Catalog known = plan.catalog.over(catalog);
    const Result<Shared<Equipment>> standIn = plan.catalog.findEquipment(standInId);
    const Result<Shared<Equipment>> type = standIn.and_then([&](const auto&) { return known.findEquipment(typeId); });
    if (!type) {
        return fail(type.error());
    }
    if (!(*type)->goesInRack() || isStandIn(**type)) {
        return fail((*type)->info.name() + " is not a catalog item that goes in a rack");
    }
    Plan matched = plan;
    changeEveryDevice(matched, [&](Device& device) {
        if (device.type->info.id != standInId) {
            return;
        }
        const std::optional<HalfUnits> stated = device.heightAssumed() ? std::nullopt : std::optional(device.height());
        device.type = *type;
        device.ownHeight.reset();
        if (device.type->fillsRack()) {
            device.slot = device.slot ? std::optional(Slot{}) : std::nullopt;
        } else if (stated && *stated != device.height()) {
            device.ownHeight = stated;
        } else if (device.height() == HalfUnits{}) {
            device.slot.reset();
        }
    });
    Equipment alias = **standIn;
    alias.resembles = (*type)->info.id;
    alias.chassis.mounting = Mounting::None;
    matched.catalog.equipment.insert_or_assign(alias.info.id, Shared(alias));
    matched.catalog.equipment.emplace(alias.resembles, *type);
    if (const auto chip = known.accelerators.find((*type)->compute.accelerator); chip != known.accelerators.end()) {
        matched.catalog.accelerators.insert(*chip);
    }
    return matched;
}

Result<Plan> rejectMatch(const Plan& plan, std::string_view standInId) {
    return plan.catalog.findEquipment(standInId).map([&](const Shared<Equipment>& found) {
        Equipment type = *found;
        type.resembles.clear();
        return withType(plan, std::move(type));
    });
}

} // namespace rackwright
