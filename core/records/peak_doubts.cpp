#include "core/records/peak_doubts.h"

#include "core/base/text.h"
#include "core/records/low_figures.h"
#include "core/records/reading_subjects.h"

#include <span>

namespace rackwright {
namespace {

/// The nameplates of what a series measures.
struct Nameplates {
    Power known;
    Power ofAccelerators;
    bool complete = true;
};

Nameplates nameplatesOf(const Located& subject) {
    Nameplates sum;
    for (const Device& device :
         subject.device != nullptr ? std::span(subject.device, 1) : std::span(subject.rack->devices)) {
        const std::optional<Power> draw = nameplateOf(device);
        sum.known += draw.value_or(Power{});
        sum.ofAccelerators += device.type->accelerators() > 0 ? draw.value_or(Power{}) : Power{};
        sum.complete = sum.complete && draw;
    }
    return sum;
}

} // namespace

std::optional<PeakDoubt> doubtAbout(const Series& series, const Located& subject, const Standards& standards) {
    constexpr int usualFeeds = 2;
    constexpr int longestSteadyRun = 24;
    if (series.confirmed || series.measure != Measure::Power ||
        (subject.device == nullptr && subject.rack == nullptr)) {
        return std::nullopt;
    }
    const Nameplates nameplates = nameplatesOf(subject);
    if (nameplates.complete && nameplates.known == Power{}) {
        return std::nullopt;
    }
    const std::optional<Feeds> feeds =
        subject.rack != nullptr ? limitsOf(*subject.rack, standards).feeds : std::nullopt;
    const Power peak = watts(series.peak);
    if (peak == Power{} || (series.count > longestSteadyRun && !exceeds(series.peak, series.mean))) {
        return PeakDoubt::DeadMeter;
    }
    if (series.feeds > 0 && series.feeds < (feeds && subject.device == nullptr ? feeds->sources : usualFeeds)) {
        return PeakDoubt::OneFeed;
    }
    if (series.count < 2) {
        return PeakDoubt::OneSample;
    }
    // Means over an hour or less are what a utility calls demand.
    const Duration span = series.samples.back().time - series.samples.front().time;
    if (series.averaged || (series.fromCounter && exceeds(inMinutes(span) / static_cast<double>(series.count), 60))) {
        return PeakDoubt::Averaged;
    }
    const bool low = isFarBelow(peak, nameplates.known, false) || isFarBelow(peak, nameplates.ofAccelerators, true);
    return low ? std::optional(PeakDoubt::Low) : std::nullopt;
}

bool isHeldBack(const Series& series, const Located& subject, const Standards& standards) {
    if (!doubtAbout(series, subject, standards)) {
        return false;
    }
    const Nameplates nameplates = nameplatesOf(subject);
    return !nameplates.complete || watts(series.peak) < nameplates.known;
}

void askAboutPeaks(Readings& readings, const Site& site, Asker& asker) {
    const Directory directory(site);
    std::map<std::pair<std::string, PeakDoubt>, std::vector<Series*>> doubted;
    for (Series& series : readings) {
        if (const std::optional<PeakDoubt> doubt = doubtAbout(series, directory.find(series.subject), site.standards)) {
            doubted[{series.source, *doubt}].push_back(&series);
        }
    }
    for (const auto& [cause, group] : doubted) {
        std::vector<std::string> names;
        std::ranges::transform(group, std::back_inserter(names), &Series::subject);
        const bool use = asker.ask({std::string(keyOf(cause.second)),
                                    cause.first,
                                    "The log of " + listed(names, 4) + " " + std::string(labelOf(cause.second)) +
                                        ". May its peak lower a budget?",
                                    {{"hold", "The nameplates still count"}, {"use", "The peak is right"}},
                                    "hold"}) == "use";
        std::ranges::for_each(group, [&](Series* series) { series->confirmed = use; });
    }
}

Plan confirmPeak(Plan plan, std::size_t index) {
    Readings readings = *plan.readings;
    readings.at(index).confirmed = true;
    const std::string source = readings[index].source;
    Asker stillOpen;
    askAboutPeaks(readings, plan.baseline, stillOpen);
    std::erase_if(plan.doubts, [&](const OpenQuestion& doubt) {
        return doubt.source == source && fromKey<PeakDoubt>(doubt.key) &&
               std::ranges::none_of(stillOpen.questions(), [&](const Question& question) {
                   return question.source == source && question.key == doubt.key;
               });
    });
    plan.readings = Shared(std::move(readings));
    return plan;
}

} // namespace rackwright
