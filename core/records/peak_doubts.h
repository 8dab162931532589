#pragma once

#include "core/plan/plan.h"

// Why a measured peak may be less than what was really drawn.
namespace rackwright {

enum class PeakDoubt { DeadMeter, OneFeed, OneSample, Averaged, Low };

template <>
inline constexpr auto namesOf<PeakDoubt> = std::to_array<Named<PeakDoubt>>({
    {PeakDoubt::DeadMeter, "dead-meter", "reads zero or never changes, as a dead meter does"},
    {PeakDoubt::OneFeed, "one-feed", "leaves out a feed, whose log must be imported with it"},
    {PeakDoubt::OneSample, "one-sample", "has only one reading"},
    {PeakDoubt::Averaged, "averaged", "gives averages or minima, which are below the peak"},
    {PeakDoubt::Low, "low-peak", "peaks far below the nameplate, so it may have missed the busy hours or a feed"},
});

/// None for a series that someone has confirmed, or that is not the power of a rack or a device.
std::optional<PeakDoubt> doubtAbout(const Series& series, const Located& subject, const Standards& standards);

/// Whether a doubt keeps a peak from standing in. One that would raise the budget is never held back.
bool isHeldBack(const Series& series, const Located& subject, const Standards& standards);

/// Asks once for each log and each kind of doubt, and confirms the series as the answers say.
void askAboutPeaks(Readings& readings, const Site& site, Asker& asker);

/// Confirms one series, and closes its question if no other series keeps that open.
Plan confirmPeak(Plan plan, std::size_t index);

} // namespace rackwright
