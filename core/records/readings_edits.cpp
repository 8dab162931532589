#include "core/plan/bounds.h"
#include "core/plan/edits/retyping.h"
#include "core/records/peak_doubts.h"
#include "core/records/reading_subjects.h"
#include "core/records/readings_review.h"

#include <algorithm>
#include <iterator>
#include <set>

namespace rackwright {
namespace {

using Peaks = std::map<DeviceId, Shared<MeasuredDraw>>;

/// What is left of a rack's peak, once devices with readings of their own have theirs, goes to the others.
void sharePeak(const Series& series, const Rack& rack, Peaks& peaks) {
    Power left = watts(series.peak);
    Power known;
    std::vector<const Device*> sharers;
    for (const Device& device : rack.devices) {
        const auto own = peaks.contains(device.id) ? std::optional(peaks.at(device.id)) : device.measured;
        if (own && !(*own)->basis.starts_with(shareLead)) {
            left -= (*own)->peak;
        } else if (nameplateOf(device) != Power{}) {
            sharers.push_back(&device);
            known += nameplateOf(device).value_or(Power{});
        }
    }
    // One with no nameplate counts as an average one.
    const auto unknown =
        static_cast<double>(std::ranges::count_if(sharers, [](const Device* device) { return !nameplateOf(*device); }));
    const Power average = known > Power{} ? known / (static_cast<double>(sharers.size()) - unknown) : watts(1);
    for (const Device* device : sharers) {
        const Power share =
            std::max(left, Power{}) * (nameplateOf(*device).value_or(average) / (known + average * unknown));
        peaks.insert_or_assign(device->id, Shared(MeasuredDraw{share, sharedBasisOf(series)}));
    }
}

std::vector<std::size_t> indexesOf(const Plan& plan, const std::string& source) {
    std::vector<std::size_t> indexes;
    for (std::size_t index = 0; index < plan.readings->size(); ++index) {
        if ((*plan.readings)[index].source == source) {
            indexes.push_back(index);
        }
    }
    return indexes;
}

/// Gives devices these peaks, and takes away any other whose basis is `withdrawn`.
Plan withPeaks(Plan plan, const Peaks& peaks, const std::set<std::string>& withdrawn = {}) {
    changeEveryDevice(plan, [&](Device& device) {
        if (const auto peak = peaks.find(device.id); peak != peaks.end()) {
            device.measured = peak->second;
        } else if (device.measured && withdrawn.contains((*device.measured)->basis)) {
            device.measured.reset();
        }
    });
    return plan;
}

/// Where the peak of one of these racks stands in, shares it out anew, so that its devices still add up to it.
Plan withSharesRenewed(const Plan& plan, const std::set<RackId>& racks) {
    if (racks.empty()) {
        return plan;
    }
    const Directory directory(plan.baseline);
    Peaks peaks;
    for (const Series& series : *plan.readings) {
        const auto [device, rack] = directory.find(series.subject);
        if (series.measure == Measure::Power && device == nullptr && rack != nullptr && racks.contains(rack->id) &&
            standsInFor(series, *rack)) {
            sharePeak(series, *rack, peaks);
        }
    }
    return withPeaks(plan, peaks);
}

} // namespace

Plan withReadings(const Plan& plan, const Readings& added) {
    std::set<std::string> sources;
    std::ranges::transform(added, std::inserter(sources, sources.end()), &Series::source);
    std::set<std::string> standingIn;
    for (const ReadingReview& review : reviewReadings(plan)) {
        if (review.inUse && sources.contains(review.series.source)) {
            standingIn.insert(review.series.subject);
        }
    }
    Plan changed = plan;
    for (const std::string& source : sources) {
        changed = withoutLog(changed, source);
    }
    Readings readings = *changed.readings;
    std::vector<std::size_t> renewed;
    for (const Series& series : added) {
        if (standingIn.contains(series.subject)) {
            renewed.push_back(readings.size());
        }
        readings.push_back(series);
    }
    changed.readings = Shared(std::move(readings));
    return usePeaks(changed, renewed, true);
}

Plan withoutLog(const Plan& plan, const std::string& source) {
    Plan changed = usePeaks(plan, indexesOf(plan, source), false);
    Readings readings = *plan.readings;
    std::erase_if(readings, [&](const Series& series) { return series.source == source; });
    changed.readings = Shared(std::move(readings));
    renewDoubts(changed.doubts, {source}, {});
    return changed;
}

Result<Plan> assignSeries(const Plan& plan, std::size_t index, std::string_view subject) {
    const Located found = Directory(plan.baseline).find(subject);
    if (found.device == nullptr && found.rack == nullptr) {
        return fail("No one rack or device of the site is called " + inQuotes(subject));
    }
    Plan changed = usePeaks(plan, {index}, false);
    Readings readings = *plan.readings;
    readings.at(index).confirmed = false;
    readings.at(index).subject = found.device != nullptr ? found.device->name : found.rack->name;
    changed.readings = Shared(std::move(readings));
    return changed;
}

Plan usePeaks(const Plan& plan, const std::vector<std::size_t>& indexes, bool used) {
    const Directory directory(plan.baseline);
    std::vector<const Series*> chosen;
    for (const std::size_t index : indexes) {
        if (const Series& series = plan.readings->at(index);
            series.measure == Measure::Power && series.peak <= bounds::deviceWatts.most &&
            !(used && isHeldBack(series, directory.find(series.subject), plan.baseline.standards))) {
            chosen.push_back(&series);
        }
    }
    // Devices go before their racks, and of two logs of one thing the higher peak goes last.
    std::ranges::sort(chosen, {}, [&](const Series* series) {
        return std::pair(directory.find(series->subject).device == nullptr, series->peak);
    });
    Peaks peaks;
    std::set<std::string> withdrawn;
    std::set<RackId> disturbed;
    for (const Series* series : chosen) {
        const auto [device, rack] = directory.find(series->subject);
        if (device != nullptr && rack != nullptr) {
            disturbed.insert(rack->id);
        }
        if (!used) {
            withdrawn.insert({ownBasisOf(*series), sharedBasisOf(*series)});
        } else if (device != nullptr) {
            peaks.insert_or_assign(device->id, Shared(MeasuredDraw{watts(series->peak), ownBasisOf(*series)}));
        } else if (rack != nullptr) {
            sharePeak(*series, *rack, peaks);
        }
    }
    return withSharesRenewed(withPeaks(plan, peaks, withdrawn), disturbed);
}

} // namespace rackwright
