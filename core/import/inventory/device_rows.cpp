#include "core/base/format.h"
#include "core/import/inventory/column_guess.h"
#include "core/import/inventory/column_values.h"
#include "core/import/inventory/repeated_names.h"
#include "core/import/inventory/rows.h"
#include "core/plan/bounds.h"
#include "core/plan/occupancy.h"
#include "core/sheets/vocabulary.h"

#include <algorithm>

namespace rackwright::inventory {
namespace {

class DeviceRows {
public:
    DeviceRows(const SheetTable& table, RowValues& values, Inventory& inventory, const Catalog& catalog)
        : table_(table), values_(values), inventory_(inventory), repeats_(table, values, catalog),
          first_(inventory.devices.size()), dittoSite_(statedOnce(Fact::Site)), dittoRoom_(statedOnce(Fact::Room)),
          dittoRack_(statedOnce(Fact::Rack)), last_{.rack = table.rack} {
        surveyUnits();
        for (const auto& [face, other] : {std::pair(Face::Front, Face::Rear), {Face::Rear, Face::Front}}) {
            if (table.has(Fact::Name) && table.columns.at(Fact::Name) == columnOfFace(table, face)) {
                face_ = face;
                otherFace_ = columnOfFace(table, other);
            }
        }
    }

    Result<void> read() {
        for (int row = table_.firstRow; row < table_.endRow; ++row) {
            readRow(row);
            if (inventory_.devices.size() > mostRows) {
                return fail(
                    Error{"its quantities come to more than the limit of " + formatNumber(mostRows) + " devices"}.at(
                        table_.book->name));
            }
        }
        settleSharing(table_, std::span(inventory_.devices).subspan(first_));
        if (!spanned_) {
            settleAnchor(table_, std::span(inventory_.devices).subspan(first_), descending_, values_);
        }

        return {};
    }

private:
    /// Whether a column gives each value only where it changes, as merged cells do once they are saved as text.
    bool statedOnce(Fact field) const {
        std::string_view previous;
        for (int row = table_.firstRow; table_.has(field) && row < table_.endRow; ++row) {
            const std::string_view text = table_.sheet->at(row, table_.columns.at(field)).text;
            if (!text.empty() && text == previous) {
                return false;
            }
            previous = text.empty() ? previous : text;
        }
        return true;
    }

    /// An elevation has a row for each unit, used or not.
    void surveyUnits() {
        constexpr int enough = 400;
        int rising = 0;
        int falling = 0;
        int others = 0;
        int unused = 0;
        std::optional<double> previous;
        for (int row = table_.firstRow; row < std::min(table_.endRow, table_.firstRow + enough); ++row) {
            if (const std::optional<UnitRange> range = readUnitRange(table_.text(row, Fact::Position))) {
                const double step = range->lowest - previous.value_or(range->lowest);
                (step == 1 ? rising : step == -1 ? falling : others) += previous ? 1 : 0;
                unused += isUnused(row) || continuesMerge(row) ? 1 : 0;
                previous = range->lowest;
            }
        }
        elevation_ = std::max(rising, falling) >= std::max(3, 4 * others) && (unused > 0 || !table_.has(Fact::Rack));
        descending_ = elevation_ && falling > rising;
    }

    bool isUnused(int row) const {
        const std::string_view name = table_.text(row, Fact::Name);
        const std::string_view model = table_.text(row, Fact::Model);
        const auto says = [&](Fact field) {
            const std::string_view text = table_.has(field) ? table_.sheet->at(row, table_.columns.at(field)).text : "";
            return !saysUnknown(text) && !isWord("empty", text);
        };
        const bool described =
            name.empty() && model.empty() && (says(Fact::Manufacturer) || says(Fact::Role) || says(Fact::AssetTag));
        return (name.empty() || isWord("empty", name)) && (model.empty() || isWord("empty", model)) && !described &&
               table_.text(row, Fact::CatalogId).empty() && table_.text(row, Fact::Serial).empty();
    }

    /// Whether a row with no name and no model has a draw, or in a plain list a height.
    bool isOccupiedAllTheSame(int row) {
        return table_.text(row, Fact::Name).empty() && table_.text(row, Fact::Model).empty() &&
               (values_.power(row) > Power{} || (!elevation_ && !table_.text(row, Fact::Height).empty()));
    }

    bool continuesMerge(int row) const {
        const Fact field = table_.has(Fact::Name) && !table_.text(row, Fact::Name).empty() ? Fact::Name : Fact::Model;
        return table_.has(field) && table_.sheet->originRow(row, table_.columns.at(field)) != row &&
               (field == Fact::Name || elevation_);
    }

    /// The name on the other face of an elevation that shows both.
    std::string_view opposite(int row) const {
        return otherFace_ ? table_.sheet->at(table_.sheet->originRow(row, *otherFace_), *otherFace_).text
                          : std::string_view();
    }

    /// A device that is named on both faces is read once, from the front.
    bool belongsToOtherFace(int row) const {
        const std::string_view name = table_.text(row, Fact::Name);
        return !opposite(row).empty() && (name.empty() || (face_ == Face::Rear && name == opposite(row)));
    }

    /// Two devices back to back are shallow, and the figures of their one row are the front one's.
    void shareRow(int row, DeviceRow& device) const {
        device.face = face_;
        if (!opposite(row).empty() && opposite(row) != device.name) {
            const bool frontStartsHere = face_ == Face::Rear && table_.sheet->originRow(row, *otherFace_) == row;
            if (frontStartsHere) {
                device = {.origin = device.origin,
                          .place = device.place,
                          .name = device.name,
                          .unit = device.unit,
                          .face = face_};
            }
            device.fullDepth = false;
        }
    }

    void skip(int row, std::string reason) { inventory_.note({&table_, row}, false, std::move(reason)); }

    void readRow(int row) {
        const std::vector<Cell> cells = table_.sheet->filled(row, table_.firstColumn, table_.endColumn);
        const std::string_view written = table_.text(row, Fact::Position);
        std::optional<UnitRange> units = readUnitRange(written);
        if (cells.empty() && !units) {
            return;
        }
        if (table_.sheet->hiddenRows.contains(row) && !isUnused(row) &&
            values_.ask("hidden-rows",
                        "Some rows are hidden, from row " + std::to_string(row + 1) + ". Is their equipment there?",
                        "count") == "omit") {
            skip(row, "A hidden row");
            return;
        }
        // A row of totals may sum the positions too.
        const bool summed =
            !cells.empty() && isWord("total", cells.front().text) && table_.text(row, Fact::Model).empty();
        if ((!units || summed) && setAside(row, cells)) {
            return;
        }
        const RackName place = placeIn(row, units);
        if (!place.rack.empty()) {
            noteRack(row, place, units);
        }
        if (belongsToOtherFace(row) || extendsLastDevice(row, place, units)) {
            return;
        }
        if (!units && !place.rack.empty() && isRackItself(row, place)) {
            if (const std::optional<HalfUnits> height = values_.height(row); height >= rackUnits(1)) {
                inventory_.racks.back().units = height->base / 2;
            }
        } else if (!isUnused(row) || (units && isOccupiedAllTheSame(row))) {
            addDevices(row, place, units);
        } else if (!units && (table_.text(row, Fact::Rack).empty() || place.rack.empty() ||
                              !table_.text(row, Fact::Power).empty())) {
            // The rest are free units and empty racks.
            skip(row, "It has no name and no model");
        }
    }

    /// Deals with a row that has no position and is no device: a total, a remark, or a rack's name above its rows.
    bool setAside(int row, const std::vector<Cell>& cells) {
        const auto repeated = [&](const Cell& cell) {
            return cell.text == table_.headings[static_cast<std::size_t>(cell.column)];
        };
        if (cells.size() > 1 && repeated(cells[0]) && repeated(cells[1])) {
            skip(row, "The headings again");
            return true;
        }
        const std::string_view model = table_.text(row, Fact::Model);
        const auto saysTotal = [&](const Cell& cell) {
            const bool hostLike = cell.text.find_first_of("-_.") != std::string_view::npos && hasDigit(cell.text) &&
                                  cell.text.find(' ') == std::string_view::npos;
            return !hostLike && cell.text != table_.text(row, Fact::Notes) && mentionsWord("total", cell.text);
        };
        if (isWord("total", cells.front().text) ||
            ((model.empty() || saysTotal({model})) && std::ranges::any_of(cells, saysTotal))) {
            skip(row, "A total");
            return true;
        }
        const std::string_view first = cells.front().text;
        if (first.starts_with("# ") || (cells.size() <= 2 && first.ends_with(':') && !isWord("rack", first))) {
            skip(row, "A remark");
            return true;
        }
        return cells.size() == 1 && setAsideLoneCell(row, cells.front());
    }

    bool setAsideLoneCell(int row, const Cell& cell) {
        const auto isIn = [&](Fact field) { return table_.has(field) && table_.columns.at(field) == cell.column; };
        if (looksLikeRackName(cell.text) && (isIn(Fact::Rack) || mentionsWord("rack", cell.text))) {
            const std::string_view next = table_.text(row + 1, Fact::Rack);
            if (next.empty() || (isIn(Fact::Rack) && (!cell.text.ends_with(next) || cell.text == next))) {
                last_.rack = rackNameIn(cell.text);
                headed_ = true;
                noteRack(row, last_, std::nullopt);
            } else {
                skip(row, "A title");
            }
            return true;
        }
        const bool couldBeDevice = (isIn(Fact::Name) || isIn(Fact::Model)) &&
                                   (table_.columns.size() == 1 ||
                                    (hasDigit(cell.text) && cell.text.find_first_of(" :") == std::string_view::npos));
        if (!couldBeDevice) {
            skip(row, "A remark, with nothing else in its row");
        }
        return !couldBeDevice;
    }

    RackName placeIn(int row, std::optional<UnitRange>& units) {
        RackName place = values_.place(row);
        if (const auto both = table_.has(Fact::Position) ? std::nullopt : splitRackAndUnits(place.rack)) {
            place.rack = both->first;
            units = both->second;
        } else if (const auto named =
                       table_.has(Fact::Rack) ? std::nullopt : splitRackAndUnits(table_.text(row, Fact::Position))) {
            last_.rack = named->first;
        }
        const bool blank = table_.cell(row, Fact::Rack).text.empty() || table_.cell(row, Fact::Rack).text == "\"";
        const bool inherits = !table_.has(Fact::Rack) || (blank && dittoRack_ && (units || headed_));
        if (inherits) {
            place.rack = last_.rack;
        }
        if (place.site == "" && last_.site && (dittoSite_ || inherits)) {
            place.site = last_.site;
        }
        if (place.room == "" && last_.room && place.site == last_.site && (dittoRoom_ || inherits)) {
            place.room = last_.room;
        }
        last_ = place.rack.empty() ? last_ : place;
        return place;
    }

    void noteRack(int row, const RackName& place, const std::optional<UnitRange>& units) {
        std::vector<RackRow>& racks = inventory_.racks;
        if (racks.empty() || racks.back().origin.table != &table_ || racks.back().place != place) {
            racks.push_back(rackFactsIn(table_, row, place, values_));
            listedUnits_ = 0;
        }
        // Only an elevation that lists every unit shows how tall its rack is.
        if (elevation_ && units && !table_.has(Fact::RackHeight)) {
            highestListed_ = listedUnits_ == 0 ? units->highest : std::max(highestListed_, units->highest);
            constexpr int shortestRack = 12;
            if (++listedUnits_ >= shortestRack && listedUnits_ == highestListed_) {
                racks.back().units = listedUnits_;
            }
        }
    }

    bool isRackItself(int row, const RackName& place) const {
        const std::string_view name = table_.text(row, Fact::Name);
        const std::string_view model = table_.text(row, Fact::Model);
        return isWord("rack", table_.text(row, Fact::Role)) ||
               (name == place.rack && (model.empty() || isWord("rack", model)));
    }

    /// A tall device takes several rows: merged, or in an elevation with its name repeated.
    bool extendsLastDevice(int row, const RackName& place, const std::optional<UnitRange>& units) {
        if (inventory_.devices.size() == first_ || lastDeviceRow_ != row - 1) {
            return false;
        }
        DeviceRow& device = inventory_.devices.back();
        const bool repeats = elevation_ && units && !device.name.empty() && device.place == place &&
                             device.name == table_.text(row, Fact::Name) && device.height != rackUnits(1) &&
                             !mentionsWord("panel", device.name) &&
                             (table_.text(row, Fact::Model).empty() || device.model == table_.text(row, Fact::Model));
        if (!continuesMerge(row) && (!repeats || repeats_.isAnotherDevice(device, row))) {
            return false;
        }
        lastDeviceRow_ = row;
        if (units && device.unit) {
            span_ = {std::min(span_.lowest, units->lowest), std::max(span_.highest, units->highest), true};
            device.unit = span_.lowest;
            if (span_.highest > span_.lowest) {
                device.height = nearestHalfUnits(span_.highest - span_.lowest + 1);
                spanned_ = true;
            }
        }
        return true;
    }

    void readPlace(int row, std::optional<UnitRange> units, int quantity, DeviceRow& device) {
        const std::optional<UnitRange> top = readUnitRange(table_.text(row, Fact::Top));
        if (units && top && units->lowest > 0 && top->lowest > 0) {
            units = {std::min(units->lowest, top->lowest), std::max(units->highest, top->highest), true};
        } else if (!units && top) {
            units = top;
            device.fromTop = !top->spans;
        }
        if (!units) {
            if (!table_.text(row, Fact::Position).empty()) {
                values_.doubt(row, Fact::Position, "is not a unit from 1 to 100, so it is not used");
            }
        } else if (units->highest == 0) {
            device.height = device.height.value_or(HalfUnits{});
        } else if (device.place.rack.empty()) {
            inventory_.note(device.origin, true, "It has a position but no rack, so it is unracked");
        } else {
            device.unit = units->lowest;
            span_ = *units;
            const HalfUnits spanned = nearestHalfUnits(units->highest - units->lowest + 1);
            if (units->spans && quantity <= 1 && device.height && *device.height != spanned) {
                values_.doubt(row, Fact::Height, "differs from the range of units, which is used");
            }
            if (units->spans && (quantity <= 1 || !device.height)) {
                // Several devices share the range if it divides among them.
                device.height =
                    quantity > 1 && spanned.base % (2 * quantity) == 0 ? HalfUnits{spanned.base / quantity} : spanned;
            }
            spanned_ = spanned_ || units->spans;
        }
    }

    void addDevices(int row, const RackName& place, const std::optional<UnitRange>& units) {
        const bool child = isMarkedAsChild(table_, row);
        DeviceRow device{.origin = {&table_, row},
                         .place = place,
                         .name = table_.text(row, Fact::Name),
                         .vendor = table_.text(row, Fact::Manufacturer),
                         .model = table_.text(row, Fact::Model),
                         .height = child ? HalfUnits{} : values_.height(row),
                         .face = values_.face(row),
                         .fullDepth = values_.fullDepth(row),
                         .draw = values_.draw(row),
                         .mass = values_.mass(row),
                         .measured = values_.power(row, Fact::Measured),
                         .cap = values_.power(row, Fact::Cap),
                         .leastDraw = values_.power(row, Fact::LesserPower)};
        forgetZeros(device);
        doubtDraw(device, values_);

        const double quantity = values_.number(row, Fact::Quantity, bounds::deviceCount).value_or(1);
        if (!child) {
            readPlace(row, units, static_cast<int>(quantity), device);
        }
        if (otherFace_) {
            shareRow(row, device);
        }
        device.phase = static_cast<int>(values_.number(row, Fact::Phase, bounds::phase).value_or(existingPhase));
        if (device.phase == existingPhase && isWord("planned", table_.text(row, Fact::Status))) {
            device.phase = 1;
        }
        if (const std::string_view status = table_.text(row, Fact::Status); isWord("retired", status)) {
            inventory_.note(device.origin, true,
                            "Its status is " + inQuotes(status) + ", but it counts until you remove it");
        }
        if (quantity == 0) {
            skip(row, "Its quantity is 0");
        } else if (quantity > 1) {
            shareTotals(device, quantity);
        }
        for (; device.copy < quantity; ++device.copy) {
            inventory_.devices.push_back(device);
        }
        lastDeviceRow_ = row;
    }

    const SheetTable& table_;
    RowValues& values_;
    Inventory& inventory_;
    RepeatedNames repeats_;
    std::size_t first_;
    bool dittoSite_;
    bool dittoRoom_;
    bool dittoRack_;
    RackName last_;
    /// A row of its own has named the rack.
    bool headed_ = false;
    Face face_ = Face::Front;
    std::optional<int> otherFace_;
    bool elevation_ = false;
    bool descending_ = false;
    /// Some device gave both its ends.
    bool spanned_ = false;
    int listedUnits_ = 0;
    double highestListed_ = 0;
    int lastDeviceRow_ = -1;
    UnitRange span_;
};

} // namespace

Result<void> readDeviceRows(const SheetTable& table, RowValues& values, Inventory& inventory, const Catalog& catalog) {
    return DeviceRows(table, values, inventory, catalog).read();
}

} // namespace rackwright::inventory
