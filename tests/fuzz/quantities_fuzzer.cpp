#include "core/base/arithmetic.h"
#include "core/plan/bounds.h"
#include "core/plan/edits/paperwork_edits.h"
#include "core/plan/floor_geometry.h"
#include "core/sheets/cell_values.h"
#include "tests/fuzz/fuzzing.h"

#include <cmath>

namespace rackwright::fuzz {
namespace {

void tryRule(std::string_view text, const NumberRule& rule) {
    for (const Result<double>& number :
         {parseNumber(text, rule), parseTyped(text, rule), parseTyped(text, rule, {true, {.imperial = true}})}) {
        if (number) {
            require(*number >= rule.least && *number <= rule.most, "a number is within its rule");
            require(!rule.whole || *number == std::floor(*number), "a count is whole");
            const Result<double> again = parseNumber(formatForField(*number, rule), rule);
            require(again && std::abs(*again - *number) <= 1e-6 + std::abs(*number) * 1e-12, "a field reads back");
        }
    }
}

} // namespace

void tryInput(std::string_view input) {
    for (const NumberRule& rule :
         {bounds::roomKilowatts, bounds::rackKilograms, bounds::rackUnits, bounds::utilisation, bounds::years,
          bounds::floorPosition, bounds::price, NumberRule{.whole = true}, NumberRule{.unit = "ms"}}) {
        tryRule(input, rule);
    }
    for (const bool numeric : {false, true}) {
        const std::optional<CellFigure> figure = readFigure({input, numeric});
        require(!figure || std::isfinite(figure->value), "a figure is finite");
        const std::optional<Moment> moment = readMoment({input, numeric}, numeric);
        require(!moment || std::isfinite(inSeconds(moment->time)), "a time is finite");
    }
    const std::optional<UnitRange> units = readUnitRange(input);
    require(!units || units->lowest <= units->highest, "a range runs upwards");
    const auto place = splitRackAndUnits(input);
    require(!place || place->first.size() < input.size(), "a place has a rack and units");
    if (const auto cords = parseCords(input)) {
        require(parseCords(cordsText(*cords)).value_or(std::vector<CordChoice>()) == *cords, "cords read back");
    }
    if (const Result<std::string> day = parseDay(input)) {
        require(parseDay(*day).value_or("") == *day, "a day reads back");
    }
}

} // namespace rackwright::fuzz
