#pragma once

#include "core/plan/readings.h"
#include "core/sheets/sheet.h"
#include "core/sheets/sources.h"

#include <optional>

// Which column of a log holds what.
namespace rackwright {

struct LogColumn {
    int column = 0;
    Measure measure = Measure::Power;
    /// It holds energy, from which power is worked out.
    bool energy = false;
    /// The symbol of the unit in its heading, if any.
    std::string unit;
    /// What its heading names besides the measure: a rack in "A01 (kW)", a phase in "L1 kW".
    std::string part;
};

struct LogLayout {
    int firstRow = 0;
    std::optional<int> time;
    std::optional<int> date;
    std::optional<int> subject;
    std::optional<int> device;
    std::optional<int> channel;
    std::optional<int> gpu;
    std::vector<LogColumn> values;
    std::vector<std::string> notes;
    /// Where each row says what its one value is of, or in.
    std::optional<int> metric;
    std::optional<int> unit;
    std::vector<std::string> headings;
    const Source* source = nullptr;

    /// Whether a column says when, or of what, a row's readings are.
    bool names(int column) const;
    /// The headings of the columns that are not read.
    std::vector<std::string> unused() const;

    bool ofGpus() const { return isOneOf(values.front().measure, {Measure::GpuPower, Measure::GpuUse}); }
};

/// None for a sheet that is no log.
std::optional<LogLayout> findLogLayout(const Sheet& sheet);

} // namespace rackwright
