#include "core/import/inventory/row_values.h"

#include "core/base/text.h"
#include "core/plan/bounds.h"
#include "core/sheets/vocabulary.h"

#include <QRegularExpression>

#include <algorithm>

namespace rackwright::inventory {
namespace {

constexpr double unitMillimetres = rackUnitPitch.base;
constexpr std::array figureFields{Fact::Power,    Fact::Weight,   Fact::Height,      Fact::RackCooling,
                                  Fact::RackLoad, Fact::Measured, Fact::Cap,         Fact::PowerB,
                                  Fact::PowerC,   Fact::PowerD,   Fact::LesserPower, Fact::RackWeight};

DecimalMark otherThan(DecimalMark mark) {
    return mark == DecimalMark::Point ? DecimalMark::Comma : DecimalMark::Point;
}

/// "2 x 30A 208V 3ph", or "A+B 16 A 230 V single phase".
std::optional<StatedFeeds> feedsSpeltIn(std::string_view written) {
    static const QRegularExpression amps(R"((\d+) ?a(mps?)?\b)");
    static const QRegularExpression volts(R"((\d+) ?v(ac|olts?)?\b)");
    static const QRegularExpression count(R"(^(\d) ?x)");
    if (written.find_first_of("Vv") == std::string_view::npos) {
        return std::nullopt;
    }
    const QString text = QString::fromStdString(folded(written));
    const auto figure = [&](const QRegularExpression& pattern, const NumberRule& rule) {
        const double value = pattern.match(text).captured(1).toDouble();
        return value > 0 && checkNumber(value, rule) ? std::optional(value) : std::nullopt;
    };
    StatedFeeds stated{.sources = text.contains("a+b") || text.contains("a/b") ? 2 : figure(count, bounds::sources),
                       .volts = figure(volts, bounds::volts),
                       .amps = figure(amps, bounds::amps)};
    if (mentionsWord("three-phase", written) || text.contains("single") || text.contains("1ph")) {
        stated.phases = text.contains("single") || text.contains("1ph") ? 1 : 3;
    }
    return stated.volts && stated.amps ? std::optional(stated) : std::nullopt;
}

const std::map<std::string, std::vector<std::pair<std::string, std::string>>>& questionChoices() {
    static const std::map<std::string, std::vector<std::pair<std::string, std::string>>> choices{
        {"decimal", {{"point", "Decimal point: 1,200.5"}, {"comma", "Decimal comma: 1.200,5"}}},
        {"power-unit", {{"w", "Watts"}, {"kw", "Kilowatts"}}},
        {"weight-unit", {{"kg", "Kilograms"}, {"lb", "Pounds"}}},
        {"position", {{"lowest", "Its lowest unit"}, {"highest", "Its highest unit"}}},
        {"hidden-rows", {{"count", "They count"}, {"omit", "They are left out"}}},
        {"doubtful-draw", {{"unknown", "Such draws are not used"}, {"right", "They are right as they are read"}}},
        {"repeated-name", {{"several", "Each row is a device"}, {"one", "They are one tall device"}}},
    };
    return choices;
}

} // namespace

RowValues::RowValues(const SheetTable& table, Inventory& inventory)
    : table_(table), inventory_(inventory), byRow_(namesRepeatAcrossRows()) {
    for (const Fact field : figureFields) {
        units_[field] = unitOfHeading(table.heading(field));
    }
    if (table.has(Fact::PowerB) && units_[Fact::Power] == "a") {
        units_[Fact::Power].clear();
    }

    findDecimalMark();
    findBareUnits();
    for (const Fact field : {Fact::PowerB, Fact::PowerC, Fact::PowerD}) {
        units_[field] = units_[Fact::Power];
    }
}

std::vector<std::pair<int, CellFigure>> RowValues::sample(Fact field, bool doubtful) const {
    constexpr std::size_t enough = 500;
    std::vector<std::pair<int, CellFigure>> figures;
    for (int row = table_.firstRow; table_.has(field) && row < table_.endRow && figures.size() < enough; ++row) {
        const Cell cell = table_.cell(row, field);
        const bool worthReading =
            doubtful ? cell.text.find_first_of(".,") != std::string_view::npos : hasDigit(cell.text);
        const std::optional<CellFigure> figure = worthReading ? readFigure(cell) : std::nullopt;
        if (figure && (doubtful ? figure->doubtfulMark.has_value() : figure->unit.empty() && figure->value > 0)) {
            figures.emplace_back(row, *figure);
        }
    }
    return figures;
}

bool RowValues::namesRepeatAcrossRows() const {
    std::map<std::string, std::string> rowOfRack;
    std::set<std::string> rows;
    int listed = 0;
    bool repeats = false;
    bool counting = true;
    for (int row = table_.firstRow; table_.has(Fact::Row) && row < table_.endRow; ++row) {
        const std::string line = folded(table_.text(row, Fact::Row));
        if (const RackName name = {{}, table_.text(row, Fact::Room), table_.text(row, Fact::Rack)};
            !line.empty() && !name.rack.empty()) {
            repeats = rowOfRack.try_emplace(folded(*name.room) + "/" + folded(name.rack), line).first->second != line ||
                      repeats;
            counting = counting && hasDigit(line);
            rows.insert(line);
            ++listed;
        }
    }
    // "Row" may also just number the lines of the list.
    return repeats && (!counting || std::ssize(rows) != listed);
}

void RowValues::findDecimalMark() {
    std::vector<int> columns;
    for (const Fact field : figureFields) {
        if (table_.has(field)) {
            columns.push_back(table_.columns.at(field));
        }
    }
    const bool told = isAnswered("decimal");
    std::optional<DecimalMark> mark = provenMarkOf(*table_.sheet, table_.firstRow, table_.endRow, columns);
    const auto powers = sample(Fact::Power, true);
    const auto weights = sample(Fact::Weight, true);
    if (!mark && !powers.empty()) {
        // No device draws 1.2 W, or 1,200 kW.
        const CellFigure& largest =
            std::ranges::max_element(powers, {}, [](const auto& entry) { return entry.second.value; })->second;
        const bool kilo = (largest.unit.empty() ? units_[Fact::Power] : largest.unit).starts_with('k');
        if (kilo || largest.value >= 200) {
            mark = largest.doubtfulMark;
        } else if (largest.value < 20 && !(largest.unit.empty() && units_[Fact::Power].empty())) {
            mark = otherThan(*largest.doubtfulMark);
        }
    }
    mark_ = mark.value_or(table_.book->separator == ';' ? DecimalMark::Comma : DecimalMark::Point);
    if ((!mark || told) && !(powers.empty() && weights.empty())) {
        const int row = (powers.empty() ? weights : powers).front().first;
        const std::string_view text = table_.cell(row, powers.empty() ? Fact::Weight : Fact::Power).text;
        const std::string question =
            "Row " + std::to_string(row + 1) + " has " + inQuotes(text) + ". Which is the decimal mark?";
        mark_ = ask("decimal", question, mark_ == DecimalMark::Comma ? "comma" : "point") == "comma"
                    ? DecimalMark::Comma
                    : DecimalMark::Point;
    }
}

void RowValues::findBareUnits() {
    const auto isOpen = [&](Fact field, Fact unitColumn) { return units_[field].empty() && !table_.has(unitColumn); };
    const auto titled = [&](Fact field) { return table_.titleOf(table_.columns.at(field)); };
    if (const auto powers = sample(Fact::Power, false); isOpen(Fact::Power, Fact::PowerUnit) && !powers.empty()) {
        const auto small = [&](const auto& entry) { return entry.second.valueWith(mark_) <= 40; };
        if (std::ranges::count_if(powers, small) * 5 >= std::ssize(powers) * 3 || isAnswered("power-unit")) {
            const bool fractions = std::ranges::any_of(
                powers, [&](const auto& entry) { return std::fmod(entry.second.valueWith(mark_), 1) != 0; });
            const bool modest =
                std::ranges::all_of(powers, [&](const auto& entry) { return entry.second.valueWith(mark_) < 1000; });
            units_[Fact::Power] = ask("power-unit", titled(Fact::Power) + " names no unit. What is it in?",
                                      (fractions && modest) || std::ranges::all_of(powers, small) ? "kw" : "w");
        }
    }
    if (table_.kind != TableKind::Racks && isOpen(Fact::Weight, Fact::WeightUnit) &&
        !sample(Fact::Weight, false).empty()) {
        units_[Fact::Weight] = ask("weight-unit", titled(Fact::Weight) + " names no unit. What is it in?", "kg");
    }
    if (units_[Fact::Power].ends_with("va") && table_.firstRow > 0) {
        inventory_.note({&table_, table_.firstRow - 1}, true, "Volt-amperes are counted as watts, which errs high");
    }
}

std::string RowValues::ask(const std::string& key, std::string text, const std::string& likelier) {
    return inventory_.asker.ask({key, table_.book->name, std::move(text), questionChoices().at(key), likelier});
}

void RowValues::doubt(int row, Fact field, const std::string& outcome) {
    inventory_.note({&table_, row}, true,
                    std::string(labelOf(field)) + " " + inQuotes(table_.cell(row, field).text) + " " + outcome);
}

std::optional<double> RowValues::amount(int row, Fact field, const Factors& factors, std::string unit, double most) {
    if (table_.text(row, field).empty()) {
        return std::nullopt;
    }
    const std::optional<CellFigure> figure = readFigure(table_.cell(row, field));
    if (figure && !figure->unit.empty()) {
        unit = figure->unit;
    } else if (unit.empty()) {
        unit = factors.contains(units_[field]) ? units_[field] : "";
    }
    if (const auto factor = factors.find(unit); figure && factor != factors.end()) {
        const double value = std::round(figure->valueWith(mark_) * factor->second * 1e9) / 1e9;
        if (value >= 0 && value <= most) {
            return value;
        }
    }
    doubt(row, field,
          figure && factors.contains(unit) ? "is out of range, so it is not used"
                                           : "cannot be read, so it is not used");
    return std::nullopt;
}

std::optional<Power> RowValues::power(int row, Fact field) {
    static const Factors factors{{"", 1},      {"w", 1},    {"va", 1},          {"kw", 1e3},
                                 {"kva", 1e3}, {"mw", 1e6}, {"btu", 0.29307107}};
    const std::string_view unit = field == Fact::Power ? table_.text(row, Fact::PowerUnit) : "";
    const std::optional<double> value =
        amount(row, field, factors, unit.empty() ? "" : unitSymbol(unit), bounds::deviceWatts.most);
    return value ? std::optional(watts(*value)) : std::nullopt;
}

std::optional<Power> RowValues::draw(int row) {
    std::optional<Power> sum = power(row);
    for (const Fact field : {Fact::PowerB, Fact::PowerC, Fact::PowerD}) {
        if (const std::optional<Power> share = power(row, field)) {
            sum = sum.value_or(Power{}) + *share;
        }
    }
    // NetBox has no field for a device's draw, so our own export writes it in the description.
    constexpr std::string_view lead = "Maximum draw ";
    for (const Cell& cell :
         !sum && table_.hasHabit("draw-in-description") ? table_.sheet->filled(row) : std::vector<Cell>()) {
        const std::size_t at = std::min(cell.text.find(lead), cell.text.find("Measured peak "));
        if (at != std::string_view::npos && cell.text.ends_with(" W.")) {
            const std::string_view figure = cell.text.substr(at + lead.size(), cell.text.size() - at - lead.size() - 1);
            if (const std::optional<CellFigure> stated = readFigure({trimmed(figure)})) {
                sum = watts(std::min(stated->valueWith(DecimalMark::Point), bounds::deviceWatts.most));
            }
        }
    }
    return sum;
}

std::optional<Mass> RowValues::mass(int row, Fact field) {
    const std::string_view unit = table_.text(row, Fact::WeightUnit);
    const std::optional<double> value =
        amount(row, field, kilogramsByUnit(), unit.empty() ? "" : unitSymbol(unit), bounds::deviceKilograms.most);
    // As with the draw, our own export to NetBox writes a device's own weight in its description.
    for (const Cell& cell : !value && field == Fact::Weight && table_.hasHabit("draw-in-description")
                                ? table_.sheet->filled(row)
                                : std::vector<Cell>()) {
        constexpr std::string_view lead = "Weight ";
        const std::size_t at = cell.text.find(lead);
        if (const std::size_t end = cell.text.find(" kg.", at); end != std::string_view::npos) {
            if (const std::optional<CellFigure> stated =
                    readFigure({cell.text.substr(at + lead.size(), end - at - lead.size())})) {
                return kilograms(std::clamp(stated->valueWith(DecimalMark::Point), 0.0, bounds::deviceKilograms.most));
            }
        }
    }
    return value ? std::optional(kilograms(*value)) : std::nullopt;
}

std::optional<HalfUnits> RowValues::height(int row, Fact field) {
    static const Factors factors{
        {"", 1}, {"u", 1}, {"mm", 1 / unitMillimetres}, {"cm", 10 / unitMillimetres}, {"in", 25.4 / unitMillimetres}};
    const std::optional<double> units = amount(row, field, factors, "", bounds::rackUnits.most);
    // A chassis is a little lower than its units.
    return units ? std::optional(HalfUnits{static_cast<int>(std::ceil(*units * 2 - 0.05))}) : std::nullopt;
}

std::optional<double> RowValues::number(int row, Fact field, const NumberRule& rule) {
    if (table_.text(row, field).empty()) {
        return std::nullopt;
    }
    const std::optional<CellFigure> figure = readFigure(table_.cell(row, field));
    if (figure && checkNumber(figure->valueWith(mark_), rule)) {
        return figure->valueWith(mark_);
    }
    doubt(row, field, "cannot be used");
    return std::nullopt;
}

std::optional<bool> RowValues::flag(int row, Fact field) const {
    const std::string_view text = table_.text(row, field);
    if (isWord("yes", text)) {
        return std::optional(true);
    }
    return isWord("no", text) ? std::optional(false) : std::nullopt;
}

std::optional<bool> RowValues::fullDepth(int row) const {
    const std::optional<bool> half = flag(row, Fact::HalfDepth);
    // RackTables gives the parts of each unit that are taken: front, interior and back.
    const std::string_view parts = table_.hasHabit("thirds-of-depth") ? table_.text(row, Fact::Face) : "";
    if (half) {
        return !*half;
    }
    return !parts.empty() ? parts.find("fib") != std::string_view::npos : flag(row, Fact::Depth);
}

Face RowValues::face(int row) const {
    const std::string_view text = table_.text(row, table_.has(Fact::Face) ? Fact::Face : Fact::Position);
    const bool rear = flag(row, Fact::Rear).value_or(false) ||
                      (table_.hasHabit("numbered-faces") && table_.text(row, Fact::Face) == "2") ||
                      (mentionsWord("rear", text) && !mentionsWord("front", text));
    return rear ? Face::Rear : Face::Front;
}

StatedFeeds RowValues::feeds(int row) {
    const auto fed = [&](Fact field) { return !table_.text(row, field).empty() && flag(row, field) != false; };
    const int named = (fed(Fact::FeedA) ? 1 : 0) + (fed(Fact::FeedB) ? 1 : 0);
    for (const Fact field : {Fact::Feeds, Fact::FeedA, Fact::FeedB}) {
        if (std::optional<StatedFeeds> spelt = feedsSpeltIn(table_.text(row, field))) {
            spelt->sources = field == Fact::Feeds ? spelt->sources : named;
            return *spelt;
        }
    }

    StatedFeeds stated{.sources = number(row, Fact::Feeds, bounds::sources),
                       .circuits = number(row, Fact::Circuits, bounds::circuits),
                       .volts = number(row, Fact::Volts, bounds::volts),
                       .amps = number(row, Fact::Amps, bounds::amps)};
    if (!stated.sources && named > 0) {
        stated.sources = named;
    }
    for (const Fact field : {Fact::FeedA, Fact::FeedB}) {
        if (const std::optional<double> amps = table_.heading(field).ends_with("(A)") && fed(field)
                                                   ? number(row, field, bounds::amps)
                                                   : std::nullopt) {
            stated.amps = std::min(*amps, stated.amps.value_or(*amps));
        }
    }
    const std::string_view phases = table_.text(row, Fact::Phases);

    if (!phases.empty()) {
        stated.phases = mentionsWord("three-phase", phases) ? 3 : 1;
    }
    for (const Named<Wiring>& wiring : namesOf<Wiring>) {
        stated.wiring = phases.ends_with(wiring.key) ? wiring.value : stated.wiring;
    }
    return stated;
}

std::optional<Feeds> completed(const StatedFeeds& stated, const std::optional<Feeds>& usual) {
    if (!usual && !(stated.volts && stated.amps)) {
        return std::nullopt;
    }
    Feeds feeds = usual.value_or(Feeds{.sources = 1});
    Circuit& circuit = feeds.circuit;
    if (stated.volts && volts(*stated.volts) != circuit.voltage) {
        circuit = {volts(*stated.volts), circuit.rating, volts(*stated.volts) > mostSinglePhaseVoltage ? 3 : 1};
    }
    circuit.rating = stated.amps ? amperes(*stated.amps) : circuit.rating;
    if (stated.phases) {
        circuit.phases = *stated.phases;
        circuit.wiring = stated.wiring;
    }
    feeds.sources = static_cast<int>(stated.sources.value_or(feeds.sources));
    // A row that describes its circuits has one to a feed, unless it says otherwise.
    feeds.circuitsPerSource = static_cast<int>(stated.circuits.value_or(stated.amps ? 1 : feeds.circuitsPerSource));
    return feeds;
}

RackName RowValues::place(int row) const {
    const auto stated = [&](Fact field) {
        return table_.has(field) ? std::optional(table_.text(row, field)) : std::nullopt;
    };
    std::string_view rack = table_.text(row, Fact::Rack);
    // Ralph writes "R31 (Site/Room)", and RackTables a blade's chassis before its rack.
    const std::size_t slash = rack.rfind('/');
    if (const std::size_t bracket = rack.rfind(" (", slash);
        table_.hasHabit("room-in-brackets") && rack.ends_with(')') && bracket < slash && slash < rack.size()) {
        return {rack.substr(bracket + 2, slash - bracket - 2), rack.substr(slash + 1, rack.size() - slash - 2),
                rack.substr(0, bracket)};
    }
    if (table_.hasHabit("chassis-before-rack") && rack.find("<br/>") != std::string_view::npos) {
        rack.remove_prefix(rack.rfind('>') + 1);
    }

    if (const std::string_view line = byRow_ ? table_.text(row, Fact::Row) : ""; !line.empty() && !rack.empty()) {
        rack = *inventory_.joinedNames->insert(std::string(line) + "-" + std::string(rack)).first;
    }
    return {stated(Fact::Site), table_.room.empty() ? stated(Fact::Room) : table_.room,
            !hasDigit(rack) && isWord("no-rack", rack) ? "" : rack};
}

} // namespace rackwright::inventory
