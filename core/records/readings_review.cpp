#include "core/records/readings_review.h"

#include "core/base/format.h"
#include "core/facility/rules/rack_rules.h"
#include "core/records/reading_subjects.h"

#include <algorithm>
#include <set>
#include <span>

namespace rackwright {
namespace {

/// The top of ASHRAE's recommended range for inlet air.
constexpr double recommendedCelsius = 27;

void compareWithRack(ReadingReview& review, const Rack& rack, const Standards& standards) {
    const RackBudgets budgets = budgetsOf(rack, standards);
    for (const auto& [budget, name] :
         {std::pair(&budgets.power, "What the feeds carry"), {&budgets.air, "The rack's air cooling"}}) {
        const bool applies = budget == &budgets.power || budgets.load.heatToLiquid == Power{};
        if (budget->available && applies && (!review.limit || *budget->available * 1000 < *review.limit)) {
            review.limit = inWatts(kilowatts(*budget->available));
            review.limitName = name;
        }
    }
    review.nameplate = 0;
    for (const Device& device : rack.devices) {
        const std::optional<Power> draw = nameplateOf(device);
        review.nameplate = review.nameplate && draw ? std::optional(*review.nameplate + inWatts(*draw)) : std::nullopt;
    }
    review.inUse = standsInFor(review.series, rack);
}

void compareWithRoom(ReadingReview& review, const RoomLimits& limits) {
    const bool allToAir = limits.liquidCooling.value_or(Power{}) == Power{};
    const bool byAir = allToAir && limits.airCooling && (!limits.itPower || limits.airCooling < limits.itPower);
    if (const std::optional<Power> limit = byAir ? limits.airCooling : limits.itPower) {
        review.limit = inWatts(*limit);
        review.limitName = byAir ? "The room's air cooling" : "The room's IT power";
    }
}

void compareInlet(ReadingReview& review, const Located& subject) {
    review.limit = recommendedCelsius;
    review.limitName = "ASHRAE's recommended most";
    const std::span<const Device> devices = subject.device != nullptr ? std::span(subject.device, 1)
                                            : subject.rack != nullptr ? std::span(subject.rack->devices)
                                                                      : std::span<const Device>();
    for (const Device& device : devices) {
        if (const std::optional<double> most = device.type->cooling.highestInletCelsius; most && most < review.limit) {
            review.limit = most;
            review.limitName = "The most that " + device.type->info.model + " takes";
        }
    }
}

ReadingResult resultOf(const ReadingReview& review) {
    const Series& series = review.series;
    if (series.measure == Measure::GpuUse) {
        return series.mean < underUsedShare ? ReadingResult::UnderUsed : ReadingResult::Within;
    }
    if (review.limit && exceeds(series.peak, *review.limit)) {
        return ReadingResult::OverLimit;
    }
    if (review.nameplate && exceeds(series.peak, *review.nameplate)) {
        return ReadingResult::OverNameplate;
    }
    if (series.measure == Measure::Power && !series.subject.empty() && !review.isOfEquipment()) {
        return ReadingResult::NotInPlan;
    }
    if (review.doubt) {
        return ReadingResult::Doubted;
    }
    return review.limit || (review.device && review.nameplate) ? ReadingResult::Within : ReadingResult::NoLimit;
}

ReadingReview reviewOf(const Series& series, const Site& site, const Directory& directory) {
    ReadingReview review{.series = series};
    const Located subject = directory.find(series.subject);
    if (subject.device != nullptr) {
        review.device = subject.device->id;
    } else if (subject.rack != nullptr) {
        review.rack = subject.rack->id;
    }
    if (series.measure == Measure::Inlet) {
        compareInlet(review, subject);
    } else if (series.measure == Measure::Power && subject.device != nullptr) {
        const std::optional<Power> draw = nameplateOf(*subject.device);
        review.nameplate = draw ? std::optional(inWatts(*draw)) : std::nullopt;
        review.inUse = standsInFor(series, *subject.device);
    } else if (series.measure == Measure::Power && subject.rack != nullptr) {
        compareWithRack(review, *subject.rack, site.standards);
    } else if (series.subject.empty() && site.rooms.size() == 1) {
        compareWithRoom(review, site.rooms.front().limits);
    }
    review.doubt = doubtAbout(series, subject, site.standards);
    review.heldBack = isHeldBack(series, subject, site.standards);
    review.result = resultOf(review);
    return review;
}

/// Whether a log has the power of every racked device that draws any, on its own or with its rack.
bool coversSite(const std::vector<ReadingReview>& reviews, const std::string& source, const Site& site) {
    std::set<std::optional<RackId>> racks;
    std::set<std::optional<DeviceId>> devices;
    for (const ReadingReview& review : reviews) {
        if (review.series.source == source && review.canStandIn()) {
            racks.insert(review.rack);
            devices.insert(review.device);
        }
    }
    const std::vector<Located> all = allDevices(site);
    return !all.empty() && std::ranges::all_of(all, [&](const Located& located) {
        return located.rack == nullptr || located.device->draw() == Power{} || racks.contains(located.rack->id) ||
               devices.contains(located.device->id);
    });
}

} // namespace

std::string ReadingReview::title() const {
    return series.subject.empty() ? "All of " + series.source : series.subject;
}

std::string_view ReadingReview::unit() const {
    constexpr std::array units{"kW", "°C", "W", "%"};
    return units.at(static_cast<std::size_t>(series.measure));
}

double ReadingReview::inUnit(double value) const {
    if (series.measure == Measure::Power) {
        return inKilowatts(watts(value));
    }
    return series.measure == Measure::GpuUse ? value * 100 : value;
}

CellValue ReadingReview::cellOf(std::optional<double> value) const {
    if (!value) {
        return {};
    }
    if (series.measure == Measure::Inlet) {
        const ShownUnit unit = shownUnit();
        return {formatNumber(unit.of(*value), 1) + " " + std::string(unit.name), unit.of(*value), unit.name};
    }
    return series.measure == Measure::GpuUse ? cell::percent(*value) : cell::power(watts(*value));
}

std::string ReadingReview::resultText() const {
    return result == ReadingResult::Within && series.measure == Measure::GpuUse ? "In use"
                                                                                : std::string(labelOf(result));
}

std::string ReadingReview::budgetBasis() const {
    if (!isOfEquipment()) {
        return "";
    }
    return inUse ? "Measured" : "Nameplate";
}

std::string standingInText(const Plan& plan) {
    int devices = 0;
    Power measured;
    std::optional<Power> nameplates = Power{};
    for (const Located& located : allDevices(plan.baseline)) {
        if (const Device& device = *located.device; device.measured) {
            const std::optional<Power> nameplate = nameplateOf(device);
            ++devices;
            measured += (*device.measured)->peak;
            nameplates = nameplates && nameplate ? std::optional(*nameplates + *nameplate) : std::nullopt;
        }
    }
    return devices == 0 ? "The budgets count nameplates; no measured peak stands in for one."
                        : "The budgets count " + formatCount(devices, "existing device") +
                              " at measured peaks: " + formatPower(measured) +
                              (nameplates ? " in place of " + formatPower(*nameplates) + " of nameplates." : ".");
}

std::string ReadingReview::advice() const {
    std::string text = "It peaked at " + shown(series.peak) + " and averaged " + shown(series.mean) + ". ";
    if (limit) {
        text += limitName + " is " + shown(limit) + ". ";
    }
    switch (result) {
    case ReadingResult::OverNameplate:
        text += "That is above its nameplate, " + shown(nameplate) + ": the inventory may lack equipment. ";
        break;
    case ReadingResult::UnderUsed:
        text += "Below " + formatPercent(underUsedShare) +
                ", consider sharing it or moving work to it before buying more. ";
        break;
    case ReadingResult::NotInPlan: text += "No one rack or device of the site has this name. "; break;
    case ReadingResult::Partial: text += "The log does not cover every rack, so the room draws more. "; break;
    default: break;
    }
    if (doubt) {
        text += "This log " + std::string(labelOf(*doubt)) +
                (heldBack ? ". It lowers no budget until you confirm it. " : ". ");
    }
    return text + basisOf(series) + (series.fromCounter ? "; an energy counter hides brief peaks." : ".");
}

std::string basisOf(const Series& series) {
    return formatCount(static_cast<double>(series.count), "reading") + " over " +
           formatDuration(series.samples.back().time - series.samples.front().time) + ", from " + series.source;
}

std::vector<ReadingReview> reviewReadings(const Plan& plan) {
    const Directory directory(plan.baseline);
    std::vector<ReadingReview> reviews;
    for (const Series& series : *plan.readings) {
        reviews.push_back(reviewOf(series, plan.baseline, directory));
        reviews.back().index = reviews.size() - 1;
        reviews.back().shownIn = plan.baseline.standards.shownIn;
    }
    for (ReadingReview& sum : reviews) {
        if (sum.series.subject.empty() && sum.result == ReadingResult::Within &&
            !coversSite(reviews, sum.series.source, plan.baseline)) {
            sum.result = ReadingResult::Partial;
        }
    }
    std::ranges::stable_sort(reviews, {}, [](const ReadingReview& review) {
        return std::pair(!review.series.subject.empty(), std::min(review.result, ReadingResult::Within));
    });
    return reviews;
}

std::string headlineOf(const std::vector<ReadingReview>& reviews) {
    const auto count = [&](ReadingResult result) {
        return static_cast<double>(std::ranges::count(reviews, result, &ReadingReview::result));
    };
    std::vector<std::string> parts;
    for (const auto& [result, one, many] :
         {std::tuple(ReadingResult::OverLimit, "peak is over its limit", "peaks are over their limits"),
          {ReadingResult::OverNameplate, "peak is over its nameplate", "peaks are over their nameplates"},
          {ReadingResult::UnderUsed, "GPU is under-used", "GPUs are under-used"},
          {ReadingResult::NotInPlan, "name is not in the plan", "names are not in the plan"},
          {ReadingResult::Doubted, "peak is in doubt", "peaks are in doubt"}}) {
        if (count(result) > 0) {
            parts.push_back(formatCount(count(result), one, many));
        }
    }
    if (!parts.empty()) {
        return listed(parts);
    }
    if (count(ReadingResult::Partial) > 0) {
        return "No reading is over a stated limit, but only part of the room is logged";
    }
    if (reviews.empty()) {
        return "The plan has no readings";
    }
    return count(ReadingResult::NoLimit) > 0 ? "No reading is over a stated limit, but some have none"
                                             : "Every reading is within its limit";
}

} // namespace rackwright
