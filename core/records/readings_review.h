#pragma once

#include "core/base/cell_value.h"
#include "core/plan/plan.h"
#include "core/records/peak_doubts.h"

// A plan's readings beside its budgets, and the edits that concern them.
namespace rackwright {

/// A GPU whose mean use is below this is pointed out.
inline constexpr double underUsedShare = 0.3;

/// Worst first.
enum class ReadingResult { OverLimit, OverNameplate, UnderUsed, NotInPlan, Doubted, Within, NoLimit, Partial };

template <>
inline constexpr auto namesOf<ReadingResult> = std::to_array<Named<ReadingResult>>({
    {ReadingResult::OverLimit, "over-limit", "Over the limit"},
    {ReadingResult::OverNameplate, "over-nameplate", "Over nameplate"},
    {ReadingResult::UnderUsed, "under-used", "Under-used"},
    {ReadingResult::NotInPlan, "not-in-plan", "Not in the plan"},
    {ReadingResult::Doubted, "doubted", "In doubt"},
    {ReadingResult::Within, "within", "Within"},
    {ReadingResult::NoLimit, "no-limit", "No limit stated"},
    {ReadingResult::Partial, "partial", "Part of the room"},
});

struct ReadingReview {
    /// Its place among the plan's readings.
    std::size_t index = 0;
    Series series;
    std::optional<RackId> rack;
    std::optional<DeviceId> device;
    /// In the series' own unit: what the budgets would count without readings, and what is allowed.
    std::optional<double> nameplate;
    std::optional<double> limit;
    std::string limitName;
    ReadingResult result = ReadingResult::NoLimit;
    /// Its peak stands in for the nameplate.
    bool inUse = false;
    std::optional<PeakDoubt> doubt;
    /// That doubt keeps its peak from standing in.
    bool heldBack = false;
    Units shownIn;

    bool isOfEquipment() const { return series.measure == Measure::Power && (rack || device); }
    bool canStandIn() const { return isOfEquipment() && (inUse || !heldBack); }
    std::string title() const;
    /// "kW", "W", "°C" or "%", and a value in it.
    std::string_view unit() const;
    double inUnit(double value) const;
    /// That unit as the plan shows it.
    ShownUnit shownUnit() const { return series.measure == Measure::Inlet ? shownIn.unit("°C") : ShownUnit{unit()}; }
    /// Empty for no value.
    CellValue cellOf(std::optional<double> value) const;
    std::string shown(std::optional<double> value) const { return cellOf(value).words; }
    std::string resultText() const;
    /// "Measured" or "Nameplate", for a series that can stand in.
    std::string budgetBasis() const;
    /// What the series shows, and what to make of it.
    std::string advice() const;
};

/// Against the site as it stands; sums first, and then the worst.
std::vector<ReadingReview> reviewReadings(const Plan& plan);
std::string headlineOf(const std::vector<ReadingReview>& reviews);

/// How many devices are budgeted at measured peaks, and what that comes to.
std::string standingInText(const Plan& plan);

/// "672 readings over 7 days, from pdu.csv"
std::string basisOf(const Series& series);

/// A log replaces any earlier one of the same name.
Plan withReadings(const Plan& plan, const Readings& added);
/// Removes a log; its peaks no longer stand in.
Plan withoutLog(const Plan& plan, const std::string& source);
/// Says which rack or device of the baseline a series is of.
Result<Plan> assignSeries(const Plan& plan, std::size_t index, std::string_view subject);

/// Lets the peaks of these series stand in for nameplates, or stops them. A rack's peak is shared among its existing
/// devices in proportion to their nameplates; planned equipment is never touched.
Plan usePeaks(const Plan& plan, const std::vector<std::size_t>& indexes, bool used);

} // namespace rackwright
