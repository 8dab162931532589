#pragma once

#include "core/base/digits.h"
#include "core/base/units.h"
#include "core/sheets/sheet.h"

#include <map>
#include <optional>

// Numbers, rack positions and times as people type them in cells.
namespace rackwright {

/// A number and the symbol of the unit beside it, if any.
struct CellFigure : Digits {
    std::string unit;
};

/// Reads "10,2", "1,100 W", "~28kg" and "400-550 W", which gives its upper end. None for any other text.
std::optional<CellFigure> readFigure(const Cell& cell);

/// The decimal mark that the numbers in some columns show, if they agree on one.
std::optional<DecimalMark> provenMarkOf(const Sheet& sheet, int firstRow, int endRow, const std::vector<int>& columns);

/// The units that a cell names: "U12", "u12-11", "1 to 8", "20.5". For "0U" and "side", both are 0.
struct UnitRange {
    double lowest = 0;
    double highest = 0;
    /// It names both ends, and so gives a height.
    bool spans = false;
};

std::optional<UnitRange> readUnitRange(std::string_view text);

/// Divides "A01-U12" or "A01 / U3-4" into the rack and its units.
std::optional<std::pair<std::string_view, UnitRange>> splitRackAndUnits(std::string_view text);

/// Whether text that stands alone, in a title or a row of its own, is a rack's name and not a remark.
bool looksLikeRackName(std::string_view text);
/// "A01" from "Rack: A01".
std::string_view rackNameIn(std::string_view title);

/// By the symbol of each unit of mass; a figure with none is in kilograms.
const std::map<std::string, double, std::less<>>& kilogramsByUnit();

struct Moment {
    /// Since 1970.
    Duration time;
    /// For 03/04/2026: which comes first is not shown by this date.
    bool orderDoubtful = false;
};

/// Reads ISO, nvidia-smi and local dates with a time, Excel's serial days, and Unix seconds or milliseconds.
std::optional<Moment> readMoment(const Cell& cell, bool dayFirst);

} // namespace rackwright
