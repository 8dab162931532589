#include "core/document/drawings/reading_chart.h"

#include "core/base/calendar.h"
#include "core/base/format.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace rackwright {
namespace {

constexpr double textSize = 2.6;
constexpr double lineHeight = 4;
constexpr double minute = 60;
constexpr double hour = 3600;
constexpr double day = 86400;

/// Generously, since a drawing knows no fonts.
double legendWidth(const std::string& text) {
    return 2 + 0.56 * textSize * static_cast<double>(text.size());
}

} // namespace

ReadingChart::ReadingChart(const ReadingReview& review, double width, double height)
    : review_(review), plot_{15, 7, width - 19, height - 14}, width_(width), height_(height),
      start_(inSeconds(review.series.samples.front().time)),
      span_(std::max(1.0, inSeconds(review.series.samples.back().time) - start_)) {
    const Series& series = review.series;
    const double most =
        review.inUnit(series.measure == Measure::GpuUse
                          ? 1
                          : 1.1 * std::max({series.peak, review.limit.value_or(0), review.nameplate.value_or(0), 1.0}));
    const double least =
        series.measure == Measure::Inlet ? std::ranges::min(series.samples, {}, &Sample::value).value - 1 : 0;
    const ShownUnit unit = review.shownUnit();
    step_ = roundStep(std::max(unit.factor * (most - least), 1e-3) / 5);
    lowest_ = std::floor(unit.of(least) / step_) * step_;
    highest_ = std::ceil(unit.of(most) / step_) * step_;
}

double ReadingChart::yOf(double value) const {
    return plot_.bottom() -
           plot_.height * (review_.shownUnit().of(review_.inUnit(value)) - lowest_) / (highest_ - lowest_);
}

Spot ReadingChart::spotOf(const Sample& sample) const {
    return {plot_.x + plot_.width * (inSeconds(sample.time) - start_) / span_, yOf(sample.value)};
}

void ReadingChart::addValueAxis(Drawing& drawing) const {
    const auto ticks = static_cast<int>(std::lround((highest_ - lowest_) / step_));
    for (int tick = 0; tick <= ticks; ++tick) {
        const double y = plot_.bottom() - plot_.height * tick / ticks;
        drawing.add(Stroke{{plot_.x, y, plot_.width, 0}, tick == 0 ? Ink::Border : Ink::Line});
        drawing.add(Lettering{{0, y - lineHeight / 2, plot_.x - 1.5, lineHeight},
                              formatUpTo(lowest_ + step_ * tick, 4) + " " + std::string(review_.shownUnit().name),
                              textSize,
                              Ink::Muted,
                              Align::Right});
    }
}

void ReadingChart::addTimeAxis(Drawing& drawing) const {
    constexpr double labelWidth = 18;
    constexpr std::array steps{1.0,  5.0,      15.0,     minute,    5 * minute, 15 * minute, 30 * minute,
                               hour, 3 * hour, 6 * hour, 12 * hour, day,        2 * day,     7 * day};
    const double least = span_ * labelWidth / std::max(plot_.width, labelWidth);
    const auto round = std::ranges::lower_bound(steps, least);
    const double step = round == steps.end() ? std::ceil(least / day) * day : *round;
    const double first = std::ceil(start_ / step) * step;
    for (int tick = 0; first + step * tick <= start_ + span_; ++tick) {
        const double time = first + step * tick;
        const double x = spotOf({seconds(time)}).x;
        // A log with no times starts in 1970.
        const bool midnight = std::fmod(time, day) == 0 && time > 365 * day;
        drawing.add(Stroke{{x, plot_.bottom(), 0, 1}, Ink::Border});
        drawing.add(
            Lettering{{x - labelWidth / 2, plot_.bottom() + 1.5, labelWidth, lineHeight},
                      midnight ? formatMoment(time, "d MMM") : formatMoment(time, step < minute ? "hh:mm:ss" : "hh:mm"),
                      textSize,
                      Ink::Muted,
                      Align::Centre});
    }
}

void ReadingChart::addLevels(Drawing& drawing) const {
    constexpr double keyWidth = 6;
    double x = plot_.x;
    const auto add = [&](std::optional<double> value, const std::string& name, Ink ink) {
        if (value) {
            const std::string text = name + ": " + review_.shown(value);
            drawing.add(Stroke{{plot_.x, yOf(*value), plot_.width, 0}, ink, 0.3, true});
            drawing.add(Stroke{{x, lineHeight / 2, keyWidth - 1, 0}, ink, 0.3, true});
            drawing.add(Lettering{{x + keyWidth, 0, legendWidth(text), lineHeight}, text, textSize, ink});
            x += keyWidth + legendWidth(text) + 2;
        }
    };
    add(review_.limit, review_.limitName, Ink::Bad);
    add(review_.nameplate, "Nameplate", Ink::Muted);
    if (review_.series.measure == Measure::GpuUse) {
        add(underUsedShare, "Under-used below a mean of", Ink::Warn);
    }
}

void ReadingChart::addMark(Drawing& drawing, const Sample& sample, const std::string& lead) const {
    const Spot spot = spotOf(sample);
    const double time = inSeconds(sample.time);
    const std::string text = lead + review_.shown(sample.value) + " · " +
                             (time > 365 * day ? formatMoment(time, "d MMM") + " " : "") +
                             formatMoment(time, span_ < hour ? "hh:mm:ss" : "hh:mm");
    const double width = legendWidth(text);
    const double left = spot.x + 2 + width > plot_.right() ? spot.x - 2 - width : spot.x + 2;
    const double above = spot.y - lineHeight - 1.5;
    const Box label{left, above > lineHeight ? above : spot.y + 1, width, lineHeight + 0.5};
    drawing.add(Patch{{spot.x - 0.9, spot.y - 0.9, 1.8, 1.8}, Ink::Accent, 0.9, Ink::Surface});
    drawing.add(Patch{label, Ink::Surface, 0.8, Ink::Border});
    drawing.add(Lettering{label, text, textSize, Ink::Text, Align::Centre});
}

Drawing ReadingChart::draw(std::optional<double> pointer) const {
    Drawing drawing{width_, height_};
    const std::vector<Sample>& samples = review_.series.samples;
    addValueAxis(drawing);
    addTimeAxis(drawing);
    for (std::size_t index = 1; index < samples.size(); ++index) {
        const Spot from = spotOf(samples[index - 1]);
        const Spot by = spotOf(samples[index]) - from;
        drawing.add(Stroke{{from.x, from.y, by.x, by.y}, Ink::Accent, 0.35});
    }
    addLevels(drawing);
    if (pointer) {
        const auto distance = [&](const Sample& sample) { return std::abs(spotOf(sample).x - *pointer); };
        addMark(drawing, std::ranges::min(samples, {}, distance), "");
    } else {
        addMark(drawing, std::ranges::max(samples, {}, &Sample::value), "Peak ");
    }
    return drawing;
}

} // namespace rackwright
