#include "core/import/readings/sample_sums.h"

#include <algorithm>
#include <numeric>
#include <span>
#include <utility>

namespace rackwright {
namespace {

Duration usualStep(const Samples& samples) {
    std::vector<Duration> steps;
    for (std::size_t index = 1; index < samples.size(); ++index) {
        steps.push_back(samples[index].time - samples[index - 1].time);
    }
    const auto middle = steps.begin() + std::ssize(steps) / 2;
    std::ranges::nth_element(steps, middle);
    return steps.empty() ? Duration{} : *middle;
}

} // namespace

Samples powerFromEnergy(const Samples& energy) {
    std::size_t rises = 0;
    std::size_t falls = 0;
    std::size_t dips = 0;
    for (std::size_t index = 1; index < energy.size(); ++index) {
        const double before = energy[index - 1].value;
        rises += energy[index].value > before ? 1 : 0;
        falls += energy[index].value < before ? 1 : 0;
        dips += energy[index].value < before && energy[index].value > before / 2 ? 1 : 0;
    }
    // A counter falls only when it is reset, and then by most of its count.
    const bool counter = falls == 0 || (falls * 2 <= rises && dips * 20 < energy.size());
    Samples power;
    for (std::size_t index = 1; index < energy.size(); ++index) {
        const double hours = inMinutes(energy[index].time - energy[index - 1].time) / 60;
        const double used = energy[index].value - (counter ? energy[index - 1].value : 0);
        // A meter that briefly read zero would otherwise seem to use its whole count at once.
        const bool recovers = counter && index > 1 && energy[index - 1].value < energy[index - 2].value &&
                              energy[index].value >= energy[index - 2].value;
        if (hours > 0 && used >= 0 && !recovers) {
            power.push_back({energy[index].time, used / hours});
        }
    }
    return power;
}

Samples sumOf(const std::vector<const Samples*>& parts) {
    if (parts.size() == 1) {
        return *parts.front();
    }
    std::vector<std::tuple<Duration, std::size_t, double>> events;
    Duration together = days(1);
    for (std::size_t part = 0; part < parts.size(); ++part) {
        together = parts[part]->size() > 1 ? std::min(together, usualStep(*parts[part]) / 2) : together;
        for (const Sample& sample : *parts[part]) {
            events.emplace_back(sample.time, part, sample.value);
        }
    }
    std::ranges::sort(events);
    std::vector<double> held(parts.size());
    double total = 0;
    // A part whose log starts late was not off before it.
    for (std::size_t part = 0; part < parts.size(); ++part) {
        total += held[part] = parts[part]->empty() ? 0 : parts[part]->front().value;
    }
    Samples sums;
    for (const auto& [time, part, value] : events) {
        total += value - std::exchange(held[part], value);
        if (sums.empty() || time - sums.back().time > together) {
            sums.push_back({time});
        }
        sums.back().value = total;
    }
    return sums;
}

Series summarised(Series series, const Samples& samples) {
    constexpr std::size_t stretches = 250;
    series.count = std::ssize(samples);
    series.peak = std::ranges::max(samples, {}, &Sample::value).value;
    series.mean = std::accumulate(samples.begin(), samples.end(), 0.0,
                                  [](double sum, const Sample& sample) { return sum + sample.value; }) /
                  static_cast<double>(samples.size());
    const std::size_t length = (samples.size() + stretches - 1) / stretches;
    for (std::size_t first = 0; first < samples.size(); first += length) {
        const std::span stretch = std::span(samples).subspan(first, std::min(length, samples.size() - first));
        const auto [lowest, highest] = std::ranges::minmax_element(stretch, {}, &Sample::value);
        series.samples.push_back(*std::min(lowest, highest));
        if (lowest != highest) {
            series.samples.push_back(*std::max(lowest, highest));
        }
    }
    return series;
}

} // namespace rackwright
