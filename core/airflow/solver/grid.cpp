#include "core/airflow/solver/grid.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace rackwright::air {
namespace {

/// Edges nearer than this share of the pitch fall on one line, because slivers slow the solver and tell nothing.
constexpr double thinnestCell = 0.6;

/// The edges along an axis, to the millimetre: those that most things share come first.
std::vector<double> edgesOf(const Hall& hall, std::size_t axis) {
    std::map<long long, int> counts;
    const auto note = [&](double at) { ++counts[std::llround(at * 1000)]; };
    const auto noteBoth = [&](const Cuboid& body) {
        note(body[axis].from);
        note(body[axis].to);
    };
    for (const Cabinet& cabinet : hall.cabinets) {
        noteBoth(cabinet.body);
    }
    for (const Cooler& cooler : hall.coolers) {
        noteBoth(cooler.body.value_or(hall.bounds));
    }
    for (const Screen& partition : hall.partitions) {
        noteBoth(partition.sheet);
    }
    std::ranges::for_each(hall.solids, noteBoth);
    for (const Spot& corner : hall.outline) {
        noteBoth({{{corner.x, corner.x}, {corner.y, corner.y}, hall.bounds[2]}});
    }
    // Ties go to the edge nearer the middle, so that a mirrored room gets the mirrored grid.
    const long long middle = std::llround(hall.bounds[axis].middle() * 1000);
    std::vector<std::pair<long long, int>> ranked(counts.begin(), counts.end());
    std::ranges::stable_sort(ranked, {},
                             [&](const auto& edge) { return std::pair(-edge.second, std::abs(edge.first - middle)); });
    std::vector<double> edges;
    edges.reserve(ranked.size());
    for (const auto& edge : ranked) {
        edges.push_back(static_cast<double>(edge.first) / 1000);
    }
    return edges;
}

Axis axisThrough(const std::vector<double>& edges, Span bounds, double pitch) {
    std::set<double> kept{bounds.from, bounds.to};
    for (const double edge : edges) {
        const auto next = kept.lower_bound(edge);
        if (next != kept.begin() && next != kept.end() &&
            std::min(*next - edge, edge - *std::prev(next)) > thinnestCell * pitch - 1e-6) {
            kept.insert(edge);
        }
    }
    Axis axis{{bounds.from}};
    for (auto line = std::next(kept.begin()); line != kept.end(); ++line) {
        const double from = axis.lines.back();
        const long parts = std::max(1L, std::lround((*line - from) / pitch + 1e-6));
        for (long part = 1; part < parts; ++part) {
            axis.lines.push_back(from + (*line - from) * static_cast<double>(part) / static_cast<double>(parts));
        }
        axis.lines.push_back(*line);
    }
    return axis;
}

} // namespace

std::size_t Axis::cellAt(double at) const {
    return static_cast<std::size_t>(std::upper_bound(lines.begin() + 1, lines.end() - 1, at) - lines.begin()) - 1;
}

std::size_t Axis::nearestLine(double at) const {
    const std::size_t cell = cellAt(at);
    return at > middle(cell) ? cell + 1 : cell;
}

Indexes Grid::indexesAt(const Point& point) const {
    return {axes[0].cellAt(point[0]), axes[1].cellAt(point[1]), axes[2].cellAt(point[2])};
}

Grid gridFor(const Hall& hall, double pitch, std::size_t mostCells) {
    const std::array edges{edgesOf(hall, 0), edgesOf(hall, 1), edgesOf(hall, 2)};
    // Lines are drawn before cells are counted, so an absurd size must not ask for billions of them.
    constexpr double mostLines = 20'000;
    pitch = std::max(pitch, std::ranges::max(hall.bounds, {}, &Span::length).length() / mostLines);
    for (int step = 0;; ++step) {
        Grid grid{.pitch = pitch * (1 + step / 6.0)};
        for (std::size_t axis = 0; axis < 3; ++axis) {
            grid.axes[axis] = axisThrough(edges[axis], hall.bounds[axis], grid.pitch);
        }
        if (grid.cells() <= std::max<std::size_t>(mostCells, 1)) {
            return grid;
        }
    }
}

} // namespace rackwright::air
