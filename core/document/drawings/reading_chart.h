#pragma once

#include "core/document/drawings/drawing.h"
#include "core/records/readings_review.h"

namespace rackwright {

/// One series over time, against its limit and its nameplate. It points into the review.
class ReadingChart {
public:
    ReadingChart(const ReadingReview& review, double width, double height);

    /// With `pointer`, the sample nearest to that x is marked with its time and its value.
    Drawing draw(std::optional<double> pointer = {}) const;

private:
    Spot spotOf(const Sample& sample) const;
    double yOf(double value) const;
    void addValueAxis(Drawing& drawing) const;
    void addTimeAxis(Drawing& drawing) const;
    void addLevels(Drawing& drawing) const;
    void addMark(Drawing& drawing, const Sample& sample, const std::string& lead) const;

    const ReadingReview& review_;
    Box plot_;
    double width_;
    double height_;
    /// In seconds.
    double start_;
    double span_;
    /// In the unit shown.
    double step_ = 1;
    double lowest_ = 0;
    double highest_ = 1;
};

} // namespace rackwright
