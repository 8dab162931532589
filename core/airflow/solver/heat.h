#pragma once

#include "core/airflow/solver/krylov.h"
#include "core/airflow/solver/mesh.h"
#include "core/airflow/solver/solver.h"

namespace rackwright::air {

/// Hands out ties, which are in order, to nodes that are asked for in order.
class alignas(64) TieReader {
public:
    explicit TieReader(const std::vector<Tie>& ties) : next_(ties.begin()), end_(ties.end()) {}

    void appendTo(std::vector<Link>& links, Node node) {
        for (; next_ != end_ && next_->from <= node; ++next_) {
            if (next_->from == node) {
                links.push_back(next_->link);
            }
        }
    }

private:
    std::vector<Tie>::const_iterator next_;
    std::vector<Tie>::const_iterator end_;
};

struct Heat {
    Convergence convergence;
    /// For each node of the mesh.
    Values celsius;
    std::vector<CabinetAir> cabinets;
    std::vector<CoolerAir> coolers;
};

double wattsOf(const Hall& hall);

/// The temperatures that the flow gives. `start` has one for each node, or is empty.
Heat solveHeat(const Hall& hall, const Mesh& mesh, const Values& potentials, Values start, const SolveOptions& options,
               TwoThreads& threads);

} // namespace rackwright::air
