#pragma once

#include "core/design/matrix/matrix.h"

namespace rackwright {

/// The figures of a chart, already in the units that its axes name.
struct Plot {
    struct Point {
        double x = 0;
        double y = 0;
    };
    /// One candidate: a single point, or a line through several.
    struct Trace {
        std::string system;
        std::string label;
        std::vector<Point> points;
    };

    std::string xTitle;
    std::string yTitle;
    std::vector<Trace> traces;
    /// A limit on x.
    std::optional<double> target;
    bool lines = false;
};

/// `chosen` if it meets the workload, and then the best system on each other accelerator, up to `most` in all.
std::vector<const Candidate*> contendersOf(const Matrix& matrix, std::string_view chosen, std::size_t most);

/// The contenders' cost against what one GPU does on this workload.
Plot costAgainstSpeed(const Matrix& matrix, std::string_view chosen);
Plot costAgainstPower(const Matrix& matrix, std::string_view chosen);

/// Each contender's deployment from idle to full. It has no traces unless the workload serves a language model.
Plot throughputAgainstLatency(const Matrix& matrix, std::string_view chosen, const Catalog& catalog);

} // namespace rackwright
