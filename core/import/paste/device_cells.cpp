#include "core/import/paste/device_cells.h"

#include "core/plan/bounds.h"
#include "core/plan/edits/rows.h"
#include "core/plan/occupancy.h"
#include "core/sheets/workbook_file.h"

#include <algorithm>
#include <sstream>

namespace rackwright {
namespace {

std::string bare(std::optional<double> figure, const Notation& notation) {
    std::string text = figure ? formatForField(*figure, {}) : "";
    std::ranges::replace(text, '.', notation.decimalComma ? ',' : '.');
    return text;
}

std::string positionText(const Located& found, const Standards& standards, const Notation& notation) {
    const Device& device = *found.device;
    if (!device.slot) {
        return found.rack != nullptr && device.height() == HalfUnits{} ? "0U" : "";
    }
    const Device* chassis = chassisOf(device, *found.rack);
    const std::string number =
        bare(rulerOf(limitsOf(*found.rack, standards)).numberOf(chassis != nullptr ? *chassis : device), notation);
    if (device.slot->bay > 0) {
        return number + " bay " + std::to_string(device.slot->bay);
    }
    return device.type->chassis.halfWidth ? number + " " + std::string(keyOf(device.slot->side)) : number;
}

std::string wordsInColumn(const Located& found, DeviceColumn column) {
    const Device& device = *found.device;
    switch (column) {
    case DeviceColumn::Name: return device.name;
    case DeviceColumn::Rack: return found.rack != nullptr ? found.rack->name : "";
    case DeviceColumn::Face: return device.slot ? std::string(labelOf(device.slot->face)) : "";
    case DeviceColumn::Type: return device.type->info.name();
    case DeviceColumn::Tenant: return device.tenant;
    case DeviceColumn::Status: return device.planned() ? "Planned" : "Existing";
    default: return "";
    }
}

} // namespace

std::string headingOf(DeviceColumn column, Units units) {
    return std::string(labelOf(column)) +
           (column == DeviceColumn::Weight ? " (" + std::string(units.unit("kg").name) + ")" : "");
}

std::optional<double> figureOf(const Located& found, DeviceColumn column, Units units) {
    const Device& device = *found.device;
    switch (column) {
    case DeviceColumn::Position: return device.slot ? std::optional(positionOf(*device.slot)) : std::nullopt;
    case DeviceColumn::Height: return inRackUnits(device.height());
    case DeviceColumn::Draw: return device.draw() ? std::optional(inWatts(*device.draw())) : std::nullopt;
    case DeviceColumn::Weight:
        return device.mass() ? std::optional(withoutConversionNoise(units.unit("kg").of(inKilograms(*device.mass())),
                                                                    bounds::deviceKilograms))
                             : std::nullopt;
    default: return std::nullopt;
    }
}

bool isEditable(DeviceColumn column) {
    return column != DeviceColumn::Type && column != DeviceColumn::Height && column != DeviceColumn::Status;
}

std::string cellOf(const Located& found, DeviceColumn column, const Standards& standards, const Notation& notation) {
    if (column == DeviceColumn::Position) {
        return positionText(found, standards, notation);
    }
    return bare(figureOf(found, column, standards.shownIn), notation) + wordsInColumn(found, column);
}

bool isEstimated(const Device& device, DeviceColumn column) {
    const auto estimated = [&](const char* key) {
        return device.type->info.provenance.basisOf(key) == Basis::Estimated;
    };
    switch (column) {
    case DeviceColumn::Height: return device.heightAssumed();
    case DeviceColumn::Draw: return !device.ownDraw && !device.measured && estimated("max_w");
    case DeviceColumn::Weight: return !device.ownMass && estimated("weight_kg");
    default: return false;
    }
}

std::vector<Located> listDevices(const Site& site, std::string_view filter, DeviceOrder order) {
    struct Entry {
        Located found;
        std::string words;
        std::optional<double> figure;
    };
    std::istringstream typed(lowered(filter));
    const std::vector<std::string> wanted{std::istream_iterator<std::string>(typed), {}};
    std::vector<Entry> entries;
    for (const Located& found : allDevices(site)) {
        std::string all;
        for (std::size_t index = 0; !wanted.empty() && index < namesOf<DeviceColumn>.size(); ++index) {
            all += lowered(wordsInColumn(found, namesOf<DeviceColumn>.at(index).value)) + "\n";
        }
        if (std::ranges::all_of(wanted, [&](const std::string& word) { return all.find(word) != std::string::npos; })) {
            // A rack's devices are listed as they are drawn, from the top.
            const std::optional<double> figure = order.column == DeviceColumn::Rack
                                                     ? -figureOf(found, DeviceColumn::Position).value_or(0)
                                                     : figureOf(found, order.column);
            entries.push_back({found, wordsInColumn(found, order.column), figure});
        }
    }
    const auto before = [](const Entry& one, const Entry& other) {
        return one.words != other.words ? naturallyBefore(one.words, other.words) : one.figure < other.figure;
    };
    std::ranges::stable_sort(entries, [&](const Entry& one, const Entry& other) {
        return order.descending ? before(other, one) : before(one, other);
    });
    std::vector<Located> devices;
    std::ranges::transform(entries, std::back_inserter(devices), &Entry::found);
    return devices;
}

std::string asSpreadsheetText(std::string text) {
    text = withTextMark(text);
    if (text.find_first_of("\t\r\n\"") == std::string::npos) {
        return text;
    }
    std::string quoted = "\"";
    for (const char letter : text) {
        quoted.append(letter == '"' ? 2 : 1, letter);
    }
    return quoted + "\"";
}

std::string tabbedText(const std::vector<Located>& devices, const Standards& standards, const Notation& notation) {
    std::string text;
    const auto addRow = [&](const auto& cell) {
        for (const Named<DeviceColumn>& column : namesOf<DeviceColumn>) {
            text += asSpreadsheetText(cell(column)) + "\t";
        }
        text.back() = '\n';
    };
    addRow([&](const Named<DeviceColumn>& column) { return headingOf(column.value, standards.shownIn); });
    for (const Located& found : devices) {
        addRow([&](const Named<DeviceColumn>& column) { return cellOf(found, column.value, standards, notation); });
    }
    return text;
}

} // namespace rackwright
