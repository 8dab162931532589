#include "core/import/catalog/netbox_types.h"

#include "core/base/format.h"
#include "core/files/yaml_section.h"
#include "core/plan/bounds.h"
#include "core/plan/occupancy.h"
#include "core/sheets/cell_values.h"
#include "core/sheets/vocabulary.h"
#include "core/store/catalog/item_editing.h"

#include <algorithm>

namespace rackwright {
namespace {

using yaml::Value;

constexpr std::string_view sourceLead = "NetBox type library: ";
constexpr std::string_view reviewLead = "NetBox gives ";

/// A mapping of which only some keys are read, as the library keeps gaining more.
class Entry {
public:
    explicit Entry(const Value& value) : value_(value) {
        for (const auto& [key, entry] : value.entries()) {
            if (!entry.empty()) {
                entries_.emplace(normalisedKey(key, '_'), entry);
            }
        }
    }

    bool has(const char* key) const { return entries_.contains(key); }
    std::string text(const char* key) const { return has(key) ? entries_.at(key).text() : ""; }
    std::string required(const char* key) const {
        if (!has(key)) {
            value_.refuse({"this is not a NetBox device type or rack type: " + inQuotes(key) + " is missing"});
        }
        return text(key);
    }
    std::vector<Value> items(const char* key) const {
        return has(key) ? entries_.at(key).items() : std::vector<Value>();
    }
    bool flag(const char* key, bool otherwise) const {
        return has(key) ? entries_.at(key).accept(parseFlag(text(key))) : otherwise;
    }

    /// YAML's own numbers come first, since "1.250" is no thousand here.
    std::optional<double> number(const char* key, const NumberRule& rule) const {
        if (!has(key)) {
            return std::nullopt;
        }
        bool plain = false;
        const double figure = QByteArray::fromStdString(text(key)).toDouble(&plain);
        return plain ? entries_.at(key).accept(checkNumber(figure, rule)) : entries_.at(key).number(rule);
    }

    /// Zero is how the library writes an unknown weight.
    std::optional<Mass> mass(const char* key) const {
        const double figure = number(key, {.most = 1e7}).value_or(0);
        const auto factor = kilogramsByUnit().find(unitSymbol(text("weight_unit")));
        const bool known = figure > 0 && factor != kilogramsByUnit().end() && !factor->first.empty();
        return known ? std::optional(kilograms(std::round(figure * factor->second * 1e4) / 1e4)) : std::nullopt;
    }

    std::optional<Length> length(const char* key) const {
        const double figure = number(key, {.most = 1e5}).value_or(0);
        return figure > 0 && has("outer_unit")
                   ? std::optional(millimetres(figure * (lowered(text("outer_unit")) == "in" ? 25.4 : 1)))
                   : std::nullopt;
    }

private:
    Value value_;
    std::map<std::string, Value> entries_;
};

void readRack(const Entry& entry, Equipment& type) {
    type.info.kind = ItemKind::Rack;
    type.style = entry.text("form_factor");
    type.chassis.mounting = Mounting::Floor;
    type.chassis.height = nearestHalfUnits(entry.number("u_height", bounds::rackUnits).value_or(defaultRackUnits));
    type.chassis.outerWidth = entry.length("outer_width");
    type.chassis.outerDepth = entry.length("outer_depth");
    type.chassis.outerHeight = entry.length("outer_height");
    type.draw.sustained = Power{};
    // NetBox's max_weight is compared with the rack and its equipment together.
    if (const std::optional<Mass> most = entry.mass("max_weight"); most && *most > type.chassis.mass.value_or(Mass{})) {
        type.rating.staticLoad = *most - type.chassis.mass.value_or(Mass{});
        type.info.provenance.derived.emplace_back("static_load_kg");
    }
}

ItemKind kindOf(const Entry& entry, const Equipment& type) {
    const ItemKind named = kindSuggestedBy(type.info.model + " " + entry.text("description"));
    const std::size_t interfaces = entry.items("interfaces").size();
    if (entry.has("power_outlets") && interfaces < 5) {
        const std::string words = lowered(type.info.model + " " + entry.text("comments"));
        return named == ItemKind::Ups || mentionsWord("ups", words) ? ItemKind::Ups : ItemKind::Pdu;
    }
    if (!entry.has("power_ports") && interfaces == 0 && (entry.has("front_ports") || entry.has("rear_ports"))) {
        return ItemKind::Panel;
    }
    if (mentionsWord("server", type.info.model) || named == ItemKind::Storage) {
        return named == ItemKind::Storage ? named : ItemKind::Server;
    }
    constexpr std::size_t mostOnServer = 7;
    return interfaces > mostOnServer && named == ItemKind::Server ? ItemKind::Switch : named;
}

void readPower(const Entry& entry, Equipment& type) {
    Provenance& provenance = type.info.provenance;
    const std::vector<Value> ports = entry.items("power_ports");
    int rated = 0;
    Power sum;
    for (const Value& value : ports) {
        const Entry port(value);
        const double most = port.number("maximum_draw", bounds::deviceWatts).value_or(0);
        rated += most > 0 ? 1 : 0;
        sum += watts(most);
        if (const std::string inlet = port.text("type"); inlet.starts_with("iec-60320-c")) {
            type.supplies.inlet = "C" + inlet.substr(inlet.rfind('c') + 1);
        }
    }
    const auto isSupply = [](const Value& bay) {
        const std::string name = lowered(Entry(bay).text("name"));
        return name.starts_with("ps") || name.find("psu") != std::string::npos ||
               name.find("power") != std::string::npos;
    };
    if (const auto count =
            ports.empty() ? std::ranges::count_if(entry.items("module_bays"), isSupply) : std::ssize(ports);
        count > 0 && count <= 1024) {
        type.supplies.count = static_cast<int>(count);
        provenance.derived.emplace_back("psu_count");
    }
    if (type.info.kind == ItemKind::Pdu || type.info.kind == ItemKind::Ups) {
        // What passes through it is a rating, never a load.
        if (rated > 0) {
            type.rating.capacity = sum / rated;
            provenance.unverified.emplace_back("capacity_kw");
        }
    } else if (rated > 0) {
        type.draw.sustained = sum;
        provenance.estimates["max_w"] =
            std::string(reviewLead) + formatPower(sum) + " over " + formatCount(rated, "power port") +
            ". That may be the supplies' rating and not their load, so it is an upper bound to review.";
    }
    if (type.info.kind == ItemKind::Pdu || (type.info.kind == ItemKind::Panel && !type.supplies.count) ||
        !entry.flag("is_powered", true)) {
        type.draw.sustained = Power{};
        provenance.estimates.erase("max_w");
        provenance.derived.emplace_back("max_w");
    }
}

void readDevice(const Entry& entry, Equipment& type) {
    // NetBox's own default is 1U.
    const HalfUnits height = nearestHalfUnits(entry.number("u_height", {.most = bounds::rackUnits.most}).value_or(1));
    const bool child = lowered(entry.text("subdevice_role")) == "child";
    type.info.kind = kindOf(entry, type);
    type.chassis.mounting = child ? Mounting::Bay : height == HalfUnits{} ? Mounting::ZeroU : Mounting::Rack;
    type.chassis.height = type.chassis.mounting == Mounting::Rack ? std::optional(height) : std::nullopt;
    type.chassis.fullDepth = entry.flag("is_full_depth", true);
    if (const auto bays = std::ssize(entry.items("device_bays")); bays > 0) {
        type.chassis.bays = static_cast<int>(std::min<double>(static_cast<double>(bays), bounds::bay.most));
    }
    readPower(entry, type);
}

Equipment typeIn(const Value& document, const std::string& fileName) {
    const Entry entry(document);
    Equipment type;
    type.info.vendor = entry.required("manufacturer");
    type.info.model = entry.required("model");
    if (!entry.has("u_height") && !entry.has("slug")) {
        document.refuse({"this has no 'slug' and no 'u_height', as a module type has not; only device and rack "
                         "types are read"});
    }
    type.info.id = entry.has("slug") ? lowered(entry.text("slug")) : slugOf(type.info.name());
    const std::string part = entry.text("part_number");
    type.info.notes = part.empty() || part == type.info.model ? "" : "Part number " + part + ".";
    type.info.provenance.sources = {std::string(sourceLead) + fileName};
    type.chassis.mass = entry.mass("weight");
    if (entry.has("form_factor") || entry.has("width") || entry.has("outer_width")) {
        readRack(entry, type);
    } else {
        readDevice(entry, type);
    }
    return type;
}

} // namespace

Result<std::vector<Equipment>> parseNetboxTypes(const std::string& text, const std::string& fileName) {
    try {
        std::vector<Equipment> types;
        for (const Value& document : yaml::parseAll(text)) {
            for (const Value& item : document.isList() ? document.items() : std::vector{document}) {
                types.push_back(typeIn(item, fileName));
            }
        }
        return types;
    } catch (const yaml::Complaint& complaint) {
        return fail(complaint.error);
    }
}

bool isFromNetbox(const ItemInfo& item) {
    return item.provenance.sources.size() == 1 && item.provenance.sources.front().starts_with(sourceLead);
}

bool needsPowerReview(const ItemInfo& item) {
    const auto estimate = item.provenance.estimates.find("max_w");
    return estimate != item.provenance.estimates.end() && estimate->second.starts_with(reviewLead);
}

} // namespace rackwright
