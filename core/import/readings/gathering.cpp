#include "core/import/readings/gathering.h"

#include "core/base/text.h"
#include "core/sheets/vocabulary.h"

#include <algorithm>
#include <set>

namespace rackwright {
namespace {

using Entries = std::vector<Streams::value_type*>;

/// Rows of one moment are several meters that the log does not name, if that is its rule and not a stray repeat.
std::vector<Samples> unnamedMetersIn(const Stream& stream, const Samples& samples, Asker& asker) {
    std::vector<Samples> meters(1);
    std::size_t turn = 0;
    for (std::size_t index = 0; index < samples.size(); ++index) {
        turn = index > 0 && samples[index].time == samples[index - 1].time ? turn + 1 : 0;
        meters.resize(std::max(meters.size(), turn + 1));
        meters[turn].push_back(samples[index]);
    }
    const bool several =
        meters.size() > 1 && meters[1].size() * 2 > meters[0].size() &&
        asker.ask({"same-moment",
                   stream.file,
                   stream.subject + " has several readings at each moment. Are they of different feeds?",
                   {{"add", "They are added"}, {"highest", "They are of one meter, and the highest counts"}},
                   "add"}) == "add";
    return several ? meters : std::vector<Samples>(1, samples);
}

/// Whether two files are of one meter: they follow one another, or agree wherever they share a moment.
bool continues(const Samples& one, const Samples& other) {
    if (one.empty() || other.empty() || one.back().time <= other.front().time ||
        other.back().time <= one.front().time) {
        return true;
    }
    int shared = 0;
    for (const Sample& sample : other) {
        const auto found = std::ranges::lower_bound(one, sample.time, {}, &Sample::time);
        if (found != one.end() && found->time == sample.time) {
            if (found->value != sample.value) {
                return false;
            }
            ++shared;
        }
    }
    return shared > 0;
}

void mergeInto(Samples& samples, const Samples& more) {
    Samples both;
    std::ranges::set_union(samples, more, std::back_inserter(both), {}, &Sample::time, &Sample::time);
    samples = std::move(both);
}

/// The meters of one subject, each in order of time.
std::vector<Samples> metersOf(const Entries& entries, Asker& asker) {
    std::vector<Samples> meters;
    std::multimap<std::string, std::size_t> byChannel;
    for (auto* entry : entries) {
        const Stream& stream = entry->first;
        const auto [first, end] = byChannel.equal_range(stream.channel + "/" + stream.feed);
        const std::vector earlier(first, end);
        for (Samples& meter : unnamedMetersIn(stream, entry->second, asker)) {
            meter = stream.energy ? powerFromEnergy(meter) : std::move(meter);
            const auto same = std::ranges::find_if(
                earlier, [&](const auto& known) { return continues(meters[known.second], meter); });
            if (same != earlier.end()) {
                mergeInto(meters[same->second], meter);
            } else if (earlier.empty() ||
                       asker.ask(
                           {"two-logs",
                            stream.file,
                            "Two logs give " + stream.subject +
                                " different readings for the same hours. Are they of different feeds?",
                            {{"add", "They are added"}, {"highest", "They are of one meter, and the highest counts"}},
                            "add"}) == "add") {
                byChannel.emplace(stream.channel + "/" + stream.feed, meters.size());
                meters.push_back(std::move(meter));
            } else {
                Samples& known = meters[earlier.front().second];
                known.insert(known.end(), meter.begin(), meter.end());
                std::ranges::sort(known, {}, [](const Sample& sample) { return std::pair(sample.time, sample.value); });
            }
        }
    }
    return meters;
}

/// The samples of one subject, and how many feeds went into them.
std::pair<Samples, int> samplesOf(Entries entries, Asker& asker) {
    const auto isWhole = [](const auto* entry) { return entry->first.channel.empty(); };
    Samples all;
    if (entries.front()->first.measure != Measure::Power) {
        for (const auto* entry : entries) {
            all.insert(all.end(), entry->second.begin(), entry->second.end());
        }
        std::ranges::stable_sort(all, {}, &Sample::time);
        return {all, 0};
    }
    // A total that a log gives is not added to its own parts.
    std::set<std::string> totalled;
    for (const auto* entry : entries) {
        if (isWhole(entry)) {
            totalled.insert(entry->first.feed);
        }
    }
    std::erase_if(entries, [&](const auto* entry) {
        const Stream& stream = entry->first;
        return (totalled.contains("") && !stream.feed.empty()) || (!isWhole(entry) && totalled.contains(stream.feed));
    });
    std::set<std::string> feeds;
    for (const auto* entry : entries) {
        feeds.insert(entry->first.feed);
    }
    const std::vector<Samples> meters = metersOf(entries, asker);
    std::vector<const Samples*> parts;
    std::ranges::transform(meters, std::back_inserter(parts), [](const Samples& meter) { return &meter; });
    const bool lone = meters.size() == 1 && !isWhole(entries.front());
    return {sumOf(parts), feeds.contains("") && !lone ? 0 : static_cast<int>(feeds.size())};
}

/// The sums of one log.
struct LogTotal {
    std::vector<Samples> ofRacks;
    std::vector<Samples> ofDevices;
    bool energy = false;
};

} // namespace

Readings gathered(Streams streams, const LogSubjects& subjects, Asker& asker) {
    std::map<std::pair<Measure, std::string>, Entries> bySubject;
    for (auto& entry : streams) {
        std::ranges::sort(entry.second, {}, [](const Sample& sample) { return std::pair(sample.time, sample.value); });
        bySubject[{entry.first.measure, entry.first.subject}].push_back(&entry);
    }
    std::set<std::string> joint;
    for (const auto& [key, entries] : bySubject) {
        for (const auto* entry : entries) {
            if (entry->first.file != entries.front()->first.file) {
                joint.insert({entry->first.file, entries.front()->first.file});
            }
        }
    }
    const std::string jointName = listed({joint.begin(), joint.end()}, 3);
    Readings readings;
    std::map<std::string, LogTotal> totals;
    for (const auto& [key, entries] : bySubject) {
        const Stream& first = entries.front()->first;
        auto [samples, feeds] = samplesOf(entries, asker);
        if (samples.empty()) {
            continue;
        }
        const std::string source = joint.contains(first.file) ? jointName : first.file;
        readings.push_back(summarised(
            {.subject = first.subject,
             .measure = first.measure,
             .source = source,
             .fromCounter = first.energy,
             .feeds = feeds,
             .averaged = std::ranges::any_of(entries, [](const auto* entry) { return entry->first.averaged; })},
            samples));
        if (first.measure == Measure::Power && !mentionsWord("total", first.subject)) {
            LogTotal& total = totals[source];
            total.energy = total.energy || first.energy;
            (subjects.isDevice(first.subject) ? total.ofDevices : total.ofRacks).push_back(std::move(samples));
        }
    }
    for (const auto& [source, total] : totals) {
        // A rack's reading already holds those of its devices.
        std::vector<const Samples*> parts;
        std::ranges::transform(total.ofRacks.empty() ? total.ofDevices : total.ofRacks, std::back_inserter(parts),
                               [](const Samples& part) { return &part; });
        if (parts.size() > 1) {
            readings.push_back(summarised({.source = source, .fromCounter = total.energy}, sumOf(parts)));
        }
    }
    return readings;
}

} // namespace rackwright
