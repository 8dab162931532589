#pragma once

#include "core/airflow/solver/grid.h"
#include "core/airflow/solver/multigrid.h"
#include "core/base/result.h"

#include <limits>

namespace rackwright::air {

inline constexpr Node noNode = std::numeric_limits<Node>::max();

/// Where air enters or leaves something: nodes, each with its share.
using Port = std::vector<Link>;

/// One band of a cabinet, or a cooler: it takes air from one port to another.
struct Mover {
    Port intake;
    Port outlet;
    double kilogramsPerSecond = 0;
};

/// What lies between a cell and the next along an axis.
struct Passage {
    /// Its area over the length of open air that resists as much.
    float conductance = 0;
    /// The m² of gaps, where it is a partition; negative in open air.
    float gaps = -1;
};

/// A link of one node that is not to a neighbouring cell.
struct Tie {
    Node from = 0;
    Link link;
};

/// A hall divided into nodes: the cells of air that something stirs, and then the two voids.
struct Mesh {
    Grid grid;
    /// For each cell; noNode where it is solid or sealed off.
    std::vector<Node> nodes;
    std::vector<std::array<Passage, 3>> passages;
    /// For each node that is a cell.
    std::vector<std::uint32_t> cells;
    std::vector<float> volumes;
    /// For each node.
    std::vector<Place> places;
    /// Tiles and grilles, in both directions, in order of `from`.
    std::vector<Tie> vents;
    /// Every cabinet's bands, and then the coolers.
    std::vector<Mover> movers;
    /// The first node of each space that is sealed from the others, in order.
    std::vector<Node> anchors;

    Node floorVoid() const { return static_cast<Node>(cells.size()); }
    Node ceilingVoid() const { return floorVoid() + 1; }
    Node size() const { return floorVoid() + 2; }

    /// Calls `visit(neighbour, passage)` for each open side of a cell's node: first to earlier nodes and then to later,
    /// and of each the nearest last, because a sweep has only just written it.
    template <class Visit>
    void forNeighbours(Node node, const Indexes& strides, const Visit& visit) const {
        const std::size_t cell = cells[node];
        for (const std::size_t axis : {1U, 0U, 2U}) {
            if (cell >= strides[axis] && passages[cell - strides[axis]][axis].conductance > 0) {
                visit(nodes[cell - strides[axis]], passages[cell - strides[axis]][axis]);
            }
        }
        for (const std::size_t axis : {1U, 0U, 2U}) {
            if (passages[cell][axis].conductance > 0) {
                visit(nodes[cell + strides[axis]], passages[cell][axis]);
            }
        }
    }
};

/// Refuses a hall in which some air has nowhere to go, or some heat cannot reach a cooler.
Result<Mesh> meshOf(const Hall& hall, Grid grid);

} // namespace rackwright::air
