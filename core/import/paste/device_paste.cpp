#include "core/base/format.h"
#include "core/files/text_file.h"
#include "core/import/paste/device_cells.h"
#include "core/plan/bounds.h"
#include "core/plan/edits/relocation.h"
#include "core/plan/occupancy.h"
#include "core/sheets/workbook_file.h"

#include <algorithm>
#include <unordered_map>

namespace rackwright {
namespace {

/// What one row asks. With no device, its name says which.
struct RowEdit {
    std::string place;
    std::optional<DeviceId> device;
    std::map<DeviceColumn, std::string> cells;
    /// What the headings say that bare figures are in.
    std::map<DeviceColumn, std::string> units;
};

/// Applies rows to a plan. Devices move together at the end, so that two may change places.
class RowApplier {
public:
    RowApplier(const Plan& plan, const Catalog& catalog, const Notation& notation)
        : draft_(plan), before_(draft_.site()), catalog_(plan.catalog.over(catalog)), notation_(notation) {}

    Result<Plan> apply(const std::vector<RowEdit>& rows) && {
        index(rows);
        for (const RowEdit& row : rows) {
            if (const Result<void> read = take(row); !read) {
                return fail(row.place.empty() ? read.error() : read.error().at(row.place));
            }
        }
        DeviceIds described;
        for (const auto& [id, device] : described_) {
            described.insert(id);
        }
        draft_.changeDevices(described, [&](Device& device) { device = described_.at(device.id); });
        DeviceIds moved;
        for (const auto& [id, place] : places_) {
            moved.insert(id);
        }
        Relocations relocations = relocationsOf(draft_.site(), moved);
        for (Relocation& relocation : relocations) {
            relocation.place = places_.at(relocation.device.id);
        }
        const DeviceIds leaving = idsIn(relocations);
        return checkUnlocked(before_, leaving)
            .and_then([&] {
                draft_.takeAll([&](const Device& device) { return leaving.contains(device.id); });
                relocations.insert(relocations.end(), added_.begin(), added_.end());
                return deliver(draft_, std::move(relocations));
            })
            .map([&] { return std::move(draft_).finish(); });
    }

private:
    void index(const std::vector<RowEdit>& rows) {
        for (const RowEdit& row : rows) {
            if (row.device) {
                byId_[*row.device];
            } else if (row.cells.contains(DeviceColumn::Name)) {
                byName_[row.cells.at(DeviceColumn::Name)];
            }
        }
        for (const Located& found : allDevices(before_)) {
            if (const auto entry = byId_.find(found.device->id); entry != byId_.end()) {
                entry->second = found;
            }
            if (const auto entry = byName_.find(found.device->name); entry != byName_.end()) {
                entry->second.push_back(found);
            }
        }
        for (const Shared<Rack>& rack : allRacks(before_)) {
            racks_.emplace(lowered(rack->name), &*rack);
        }
    }

    Result<void> take(const RowEdit& row) {
        if (row.device) {
            const Located& found = byId_.at(*row.device);
            return found.device != nullptr ? change(found, row) : fail("That device is no longer in the plan");
        }
        const std::string name = row.cells.contains(DeviceColumn::Name) ? row.cells.at(DeviceColumn::Name) : "";
        std::vector<Located> namesakes = name.empty() ? std::vector<Located>() : byName_.at(name);
        if (namesakes.size() > 1) {
            const std::size_t count = namesakes.size();
            std::erase_if(namesakes, [&](const Located& found) {
                return asked(found, row, DeviceColumn::Rack) || asked(found, row, DeviceColumn::Position);
            });
            if (namesakes.size() != 1) {
                return fail(formatCount(static_cast<double>(count), "device") + " are named " + inQuotes(name) +
                            ", and its rack and position do not say which");
            }
        }
        return namesakes.empty() ? add(row, name) : change(namesakes.front(), row);
    }

    /// The row's cell, if it differs from what the device shows. So a figure that comes back unchanged stays the
    /// catalog's.
    std::optional<std::string> asked(const Located& found, const RowEdit& row, DeviceColumn column) const {
        const auto cell = row.cells.find(column);
        const bool differs =
            cell != row.cells.end() && cell->second != cellOf(found, column, before_.standards, notation_);
        return differs ? std::optional(cell->second) : std::nullopt;
    }

    Result<void> add(const RowEdit& row, const std::string& name) {
        if (!row.cells.contains(DeviceColumn::Type) || row.cells.at(DeviceColumn::Type).empty()) {
            return fail("no device is named " + inQuotes(name) + ", and a new one needs a Type");
        }
        const std::string& typed = row.cells.at(DeviceColumn::Type);
        const auto named = std::ranges::find_if(catalog_.equipment, [&](const auto& item) {
            return lowered(item.second->info.name()) == lowered(typed) ||
                   lowered(item.second->info.model) == lowered(typed);
        });
        return draft_.adopt(named != catalog_.equipment.end() ? named->first : typed, catalog_)
            .and_then([&](const Shared<Equipment>& type) {
                const Device blank = draft_.newDevice(type);
                RowEdit stated = row;
                std::erase_if(stated.cells,
                              [](const auto& cell) { return cell.second.empty() || cell.first == DeviceColumn::Type; });
                return read({&blank, nullptr}, stated).map([&](Relocation relocation) {
                    added_.push_back(std::move(relocation));
                });
            });
    }

    Result<void> change(const Located& found, const RowEdit& row) {
        if (described_.contains(found.device->id)) {
            return fail(found.device->name + " is in an earlier row too");
        }
        return read(found, row).map([&](const Relocation& relocation) {
            described_.emplace(relocation.device.id, relocation.device);
            const std::optional<RackId> home = found.rack != nullptr ? std::optional(found.rack->id) : std::nullopt;
            if (relocation.place.rack != home || relocation.place.slot != found.device->slot) {
                places_.emplace(relocation.device.id, relocation.place);
            }
        });
    }

    template <class Amount>
    Result<void> readFigure(const Located& found, const RowEdit& row, DeviceColumn column, const NumberRule& rule,
                            std::optional<Amount>& own) const {
        const std::string shown(rule.shownIn(before_.standards.shownIn).name);
        const std::string unit =
            row.units.contains(column) && !row.units.at(column).empty() ? row.units.at(column) : shown;
        const std::optional<std::string> text = unit == shown ? asked(found, row, column) : row.cells.at(column);
        if (text && text->empty()) {
            own.reset();
        }
        if (!text || text->empty()) {
            return {};
        }
        Notation notation = notation_;
        notation.units = before_.standards.shownIn;
        return parseTyped(unit != shown && isDigit(text->back()) ? *text + " " + unit : *text, rule, notation)
            .map([&](double figure) { own = Amount{figure}; });
    }

    Result<Relocation> read(const Located& found, const RowEdit& row) const {
        Device device = *found.device;
        device.name = asked(found, row, DeviceColumn::Name).value_or(device.name);
        device.tenant = asked(found, row, DeviceColumn::Tenant).value_or(device.tenant);
        if (device.name.empty()) {
            return fail("a device needs a name");
        }
        if (const std::optional<std::string> type = asked(found, row, DeviceColumn::Type);
            type && !type->empty() && type != device.type->info.id && type != device.type->info.model) {
            return fail(device.name + " is a " + device.type->info.name() + ", and a device's type cannot be changed");
        }
        return readFigure(found, row, DeviceColumn::Draw, bounds::deviceWatts, device.ownDraw)
            .and_then(
                [&] { return readFigure(found, row, DeviceColumn::Weight, bounds::deviceKilograms, device.ownMass); })
            .and_then([&] { return readPlace(found, row); })
            .map([&](const Place& place) { return Relocation{device, place}; });
    }

    Result<Place> readPlace(const Located& found, const RowEdit& row) const {
        const Rack* rack = found.rack;
        if (const std::optional<std::string> name = asked(found, row, DeviceColumn::Rack)) {
            const auto named = racks_.find(lowered(*name));
            if (!name->empty() && named == racks_.end()) {
                return fail("there is no rack named " + inQuotes(*name));
            }
            rack = name->empty() ? nullptr : named->second;
        }
        const std::optional<std::string> position = asked(found, row, DeviceColumn::Position);
        if (rack == nullptr) {
            return position && !position->empty() ? fail("a position needs a rack") : Result<Place>(Place{});
        }
        Result<std::optional<Slot>> slot = found.device->slot;
        if (row.cells.contains(DeviceColumn::Position) && (position || rack != found.rack)) {
            slot = readSlot(lowered(row.cells.at(DeviceColumn::Position)), *found.device, *rack);
        } else if (rack != found.rack && !checkRoomFor(*found.device, *rack, before_.standards)) {
            slot = std::optional<Slot>();
        }
        if (const std::optional<std::string> face = asked(found, row, DeviceColumn::Face);
            face && !face->empty() && slot && *slot) {
            slot = parseChoice<Face>(*face).map(
                [&](Face chosen) { return std::optional(Slot{(*slot)->bottom, chosen, (*slot)->side, (*slot)->bay}); });
        }
        return slot.map([&](const std::optional<Slot>& chosen) { return Place{rack->id, chosen}; });
    }

    /// "12", "U12", "12 left" or "12 bay 3". With none, the lowest free units.
    Result<std::optional<Slot>> readSlot(std::string_view text, const Device& device, const Rack& rack) const {
        if (text.empty() || text == "0u") {
            return std::optional<Slot>();
        }
        text.remove_prefix(text.starts_with('u') ? 1 : 0);
        const std::size_t end = std::min({text.find("bay"), text.find("left"), text.find("right"), text.size()});
        const std::string_view rest = text.substr(end);
        const Ruler ruler = rulerOf(limitsOf(rack, before_.standards));
        return parseTyped(text.substr(0, end), bounds::position, notation_)
            .and_then([&](double number) -> Result<std::optional<Slot>> {
                Slot slot = device.slot.value_or(Slot{});
                slot.bottom = ruler.bottomAt(number, device.height());
                slot.side = rest.empty() ? slot.side : (rest == "right" ? Side::Right : Side::Left);
                if (!rest.starts_with("bay")) {
                    return std::optional(slot);
                }
                const auto chassis = std::ranges::find_if(rack.devices, [&](const Device& other) {
                    return other.slot && other.type->chassis.bays && ruler.numberOf(other) == number;
                });
                slot = chassis != rack.devices.end() ? *chassis->slot : slot;
                return parseNumber(rest.substr(3), bounds::bay).map([&](double bay) {
                    slot.bay = static_cast<int>(bay);
                    return std::optional(slot);
                });
            });
    }

    Draft draft_;
    Site before_;
    Catalog catalog_;
    Notation notation_;
    std::map<DeviceId, Located> byId_;
    std::unordered_map<std::string, std::vector<Located>> byName_;
    std::unordered_map<std::string, const Rack*> racks_;
    std::map<DeviceId, Device> described_;
    std::map<DeviceId, Place> places_;
    Relocations added_;
};

std::optional<DeviceColumn> columnHeaded(std::string_view heading) {
    return fromKey<DeviceColumn>(lowered(trimmed(heading.substr(0, heading.find('(')))));
}

/// "lb", of "Weight (lb)".
std::string unitHeaded(std::string_view heading) {
    const std::size_t open = heading.find('(');
    return open == std::string_view::npos
               ? ""
               : std::string(trimmed(heading.substr(open + 1, heading.find(')', open) - open - 1)));
}

/// The sheet's first row is the hint that names its separator.
constexpr int firstRow = 1;

Result<Workbook> parseClipboard(std::string_view text) {
    return parseDelimited("sep=\t\n" + withPlainLineEnds(std::string(text)), "The clipboard");
}

Result<std::vector<RowEdit>> headedRows(const Sheet& sheet) {
    std::map<int, DeviceColumn> columns;
    for (const Cell& heading : sheet.filled(firstRow)) {
        const std::optional<DeviceColumn> column = columnHeaded(heading.text);
        if (!column) {
            return fail(unknownChoice(heading.text, allKeys<DeviceColumn>())
                            .at("The heading of column " + columnLetters(heading.column)));
        }
        columns.emplace(heading.column, *column);
    }
    std::vector<RowEdit> rows;
    for (int row = firstRow + 1; row < sheet.rows(); ++row) {
        if (!sheet.filled(row).empty()) {
            rows.push_back({"Pasted row " + std::to_string(row)});
            for (const auto& [index, column] : columns) {
                rows.back().cells.emplace(column, sheet.at(row, index).text);
                rows.back().units.emplace(column, unitHeaded(sheet.at(firstRow, index).text));
            }
        }
    }
    return rows;
}

Result<std::vector<RowEdit>> plainRows(const Sheet& sheet, const PasteTarget& target) {
    const bool repeats = sheet.rows() == firstRow + 1 && sheet.columns() == 1 && target.selected.size() > 1;
    const std::vector<DeviceId>& devices = repeats ? target.selected : target.devices;
    const int count = repeats ? static_cast<int>(devices.size()) : sheet.rows() - firstRow;
    const int first = static_cast<int>(target.column);
    if (count > std::ssize(devices) || first + sheet.columns() > std::ssize(namesOf<DeviceColumn>)) {
        return fail("The pasted cells run past the end of the table. To add devices, paste them under headings such as "
                    "Name, Type and Rack");
    }
    std::vector<RowEdit> rows;
    for (int row = 0; row < count; ++row) {
        rows.push_back({"Pasted row " + std::to_string(row + 1), devices[static_cast<std::size_t>(row)]});
        for (int column = 0; column < sheet.columns(); ++column) {
            rows.back().cells.emplace(static_cast<DeviceColumn>(first + column),
                                      sheet.at(firstRow + (repeats ? 0 : row), column).text);
        }
    }
    return rows;
}

} // namespace

Result<std::vector<std::vector<std::string>>> clipboardRows(std::string_view text) {
    return parseClipboard(text).map([](const Workbook& book) {
        const Sheet& sheet = book.sheets.front();
        std::vector<std::vector<std::string>> rows;
        for (int row = firstRow; row < sheet.rows(); ++row) {
            rows.emplace_back();
            for (int column = 0; column < sheet.columns(); ++column) {
                rows.back().emplace_back(sheet.at(row, column).text);
            }
        }
        return rows;
    });
}

Result<Plan> pasteCells(const Plan& plan, std::string_view text, const PasteTarget& target, const Catalog& catalog,
                        const Notation& notation) {
    if (trimmed(text).empty()) {
        return fail("There are no cells to paste");
    }
    return parseClipboard(text)
        .and_then([&](const Workbook& book) {
            const Sheet& sheet = book.sheets.front();
            const bool headed =
                sheet.rows() > firstRow + 1 && std::ranges::any_of(sheet.filled(firstRow), [](const Cell& cell) {
                    return columnHeaded(cell.text) == DeviceColumn::Name ||
                           columnHeaded(cell.text) == DeviceColumn::Type;
                });
            return headed ? headedRows(sheet) : plainRows(sheet, target);
        })
        .and_then([&](const std::vector<RowEdit>& rows) { return RowApplier(plan, catalog, notation).apply(rows); });
}

Result<Plan> setCell(const Plan& plan, DeviceId device, DeviceColumn column, const std::string& text,
                     const Notation& notation) {
    return setCells(plan, {device}, column, text, notation);
}

Result<Plan> setCells(const Plan& plan, const std::vector<DeviceId>& devices, DeviceColumn column,
                      const std::string& text, const Notation& notation) {
    std::vector<RowEdit> rows;
    rows.reserve(devices.size());
    for (const DeviceId device : devices) {
        rows.push_back({"", device, {{column, std::string(trimmed(text))}}});
    }
    return RowApplier(plan, {}, notation).apply(rows);
}

} // namespace rackwright
