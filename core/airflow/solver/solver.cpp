#include "core/airflow/solver/solver.h"

#include "core/airflow/solver/heat.h"

#include <algorithm>
#include <cmath>

namespace rackwright::air {
namespace {

constexpr double flowTolerance = 3e-4;
constexpr float flowBoost = 1.6F;
/// A potential is fixed only up to a constant. Nothing flows through this drain, but it stops rounding errors growing.
constexpr double anchorDrain = 0.05;
constexpr float none = std::numeric_limits<float>::quiet_NaN();

/// Gives each node the values of the cell that held its middle before.
void startFrom(const Field& start, const Mesh& mesh, Values& potentials, Values& celsius) {
    std::array<std::vector<std::size_t>, 3> before;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        for (std::size_t cell = 0; cell < mesh.grid.axes[axis].cells(); ++cell) {
            before[axis].push_back(start.grid.axes[axis].cellAt(mesh.grid.axes[axis].middle(cell)));
        }
    }
    celsius.resize(mesh.size());
    // A cell that was solid takes the values of the last that was not.
    auto known = static_cast<std::size_t>(
        std::ranges::find_if(start.celsius, [](float value) { return !std::isnan(value); }) - start.celsius.begin());
    mesh.grid.forCells([&](const Indexes& at, std::size_t cell) {
        if (const Node node = mesh.nodes[cell]; node != noNode) {
            const std::size_t old = start.grid.cellAt({before[0][at[0]], before[1][at[1]], before[2][at[2]]});
            known = std::isnan(start.celsius[old]) ? known : old;
            potentials[node] = start.potentials[known];
            celsius[node] = start.celsius[known];
        }
    });
    std::copy(start.potentials.end() - 2, start.potentials.end(), potentials.end() - 2);
}

Convergence solveFlow(const Mesh& mesh, const SolveOptions& options, TwoThreads& threads, Values& potentials) {
    const Indexes strides = mesh.grid.strides();
    std::array<TieReader, 2> vents{TieReader(mesh.vents), TieReader(mesh.vents)};
    const Network network(mesh.size(), threads, [&](std::size_t half, Node node, std::vector<Link>& links) {
        if (node < mesh.floorVoid()) {
            mesh.forNeighbours(node, strides,
                               [&](Node to, const Passage& passage) { links.push_back({to, passage.conductance}); });
        }
        vents[half].appendTo(links, node);
        return std::ranges::binary_search(mesh.anchors, node) ? anchorDrain : 0;
    });
    Values source(mesh.size());
    double squares = 0;
    for (const Mover& mover : mesh.movers) {
        for (const auto& [port, sign] : {std::pair(&mover.intake, -1), std::pair(&mover.outlet, 1)}) {
            for (const Link& link : *port) {
                const double flow = mover.kilogramsPerSecond * link.weight;
                source[link.to] += sign * flow;
                squares += link.to < mesh.floorVoid() ? flow * flow : 0;
            }
        }
    }
    // The voids take whole coolers at one node, which would loosen the goal for everything else.
    const double voids = std::hypot(source[mesh.floorVoid()], source[mesh.ceilingVoid()]);
    squares += voids * voids / static_cast<double>(mesh.vents.size() + 1);
    Multigrid multigrid(network, mesh.places, flowBoost);
    return solveSymmetric(network, multigrid, source, potentials,
                          {flowTolerance * std::sqrt(squares), options.mostSteps, options.progress});
}

void fillField(Field& field, const Mesh& mesh, const Values& potentials, const Values& celsius, double density) {
    const Grid& grid = mesh.grid;
    const Indexes strides = grid.strides();
    field.celsius.assign(grid.cells(), none);
    field.potentials.assign(grid.cells() + 2, 0);
    field.velocities.assign(grid.cells(), {});
    field.partitions.assign(grid.cells(), 0);
    grid.forCells([&](const Indexes& at, std::size_t cell) {
        const Node node = mesh.nodes[cell];
        if (node == noNode) {
            return;
        }
        field.celsius[cell] = static_cast<float>(celsius[node]);
        field.potentials[cell] = static_cast<float>(potentials[node]);
        for (std::size_t axis = 0; axis < 3; ++axis) {
            if (const float conductance = mesh.passages[cell][axis].conductance; conductance > 0) {
                const std::size_t next = cell + strides[axis];
                const double flow = conductance * (potentials[node] - potentials[mesh.nodes[next]]);
                const auto half = static_cast<float>(flow / (2 * density * grid.faceArea(at, axis)));
                field.velocities[cell][axis] += half;
                field.velocities[next][axis] += half;
                field.partitions[cell] |= mesh.passages[cell][axis].gaps < 0 ? 0U : 1U << axis;
            }
        }
    });
    std::transform(potentials.end() - 2, potentials.end(), field.potentials.end() - 2,
                   [](double value) { return static_cast<float>(value); });
}

/// Coolers that supply at different temperatures move heat even with no load, so it is never judged on less than
/// would warm their air by a tenth of a kelvin.
double energyErrorOf(const Hall& hall, const std::vector<CoolerAir>& coolers) {
    double removed = 0;
    double least = 0;
    for (std::size_t index = 0; index < coolers.size(); ++index) {
        removed += coolers[index].watts;
        least += 0.1 * hall.coolers[index].kilogramsPerSecond * joulesPerKilogramKelvin;
    }
    return std::abs(removed - wattsOf(hall)) / std::max(wattsOf(hall), least);
}

std::string solveInto(Solution& solution, const Hall& hall, const SolveOptions& options) {
    if (std::ranges::none_of(hall.coolers, [](const Cooler& cooler) { return cooler.kilogramsPerSecond > 0; })) {
        return "No cooler is running, so the room has no steady temperature";
    }
    const Result<Mesh> mesh = meshOf(hall, solution.field.grid);
    if (!mesh) {
        return mesh.error().message;
    }
    TwoThreads threads;
    Values potentials(mesh->size());
    Values celsius;
    if (options.start != nullptr && !options.start->celsius.empty()) {
        startFrom(*options.start, *mesh, potentials, celsius);
    }
    const Convergence flow = solveFlow(*mesh, options, threads, potentials);
    solution.flowSteps = flow.steps;
    if (!flow.converged) {
        return "The airflow did not converge";
    }
    Heat heat = solveHeat(hall, *mesh, potentials, std::move(celsius), options, threads);
    solution.heatSteps = heat.convergence.steps;
    if (!heat.convergence.converged) {
        return "The temperatures did not converge: some air goes round without reaching a cooler";
    }
    solution.energyError = energyErrorOf(hall, heat.coolers);
    if (!(*solution.energyError <= mostEnergyError)) {
        return "The heat that the coolers remove is not within 1% of the heat given off";
    }
    solution.cabinets = std::move(heat.cabinets);
    solution.coolers = std::move(heat.coolers);
    fillField(solution.field, *mesh, potentials, heat.celsius, hall.density);
    return {};
}

} // namespace

std::optional<double> Field::celsiusAt(const Point& point) const {
    if (celsius.empty()) {
        return std::nullopt;
    }
    const Indexes own = grid.indexesAt(point);
    Indexes other = own;
    Point pull{};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const Axis& along = grid.axes[axis];
        if (point[axis] < along.lines.front() || point[axis] > along.lines.back()) {
            return std::nullopt;
        }
        const double offset = point[axis] - along.middle(own[axis]);
        Indexes lower = own;
        lower[axis] -= offset < 0 ? 1 : 0;
        // Below the first cell the index wraps round, and so is past the last too.
        if (lower[axis] < along.cells() - 1 && ((partitions[grid.cellAt(lower)] >> axis) & 1U) == 0) {
            other[axis] = offset < 0 ? lower[axis] : lower[axis] + 1;
            pull[axis] = offset / (along.middle(other[axis]) - along.middle(own[axis]));
        }
    }
    if (std::isnan(celsius[grid.cellAt(own)])) {
        return std::nullopt;
    }
    double sum = 0;
    double weights = 0;
    for (unsigned corner = 0; corner < 8; ++corner) {
        Indexes at = own;
        double weight = 1;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const bool far = ((corner >> axis) & 1U) != 0;
            at[axis] = far ? other[axis] : own[axis];
            weight *= far ? pull[axis] : 1 - pull[axis];
        }
        if (const float value = celsius[grid.cellAt(at)]; !std::isnan(value)) {
            sum += weight * value;
            weights += weight;
        }
    }
    return sum / weights;
}

Solution solve(const Hall& hall, const SolveOptions& options) {
    Solution solution{.field = {gridFor(hall, options.pitch, options.mostCells)}};
    solution.reason = solveInto(solution, hall, options);
    return solution;
}

} // namespace rackwright::air
