#pragma once

#include "core/assess/evaluation.h"
#include "core/document/drawings/rack_board.h"
#include "core/placement/group_drop.h"

namespace rackwright {

/// What would happen if dragged devices were let go at one spot of the board.
struct DropAim {
    /// With their new places; empty where the spot is on no rack.
    Relocations relocations;
    DropPreview preview;
    /// In words, since the rack that they leave may be out of sight.
    std::string changes;
    /// Around the ghost of the device that is held.
    Box ghost;
    /// The ghosts, the gaps that they leave, and the meters of every rack that changes.
    Drawing overlay;

    /// The spot is clear of every row, where a drop adds a rack.
    bool inTheOpen = false;

    Tone tone() const;
    bool droppable() const {
        return inTheOpen || (!relocations.empty() && preview.outcome != DropPreview::Outcome::Blocked);
    }
};

/// The first parcel is the one that is held, `grip` of the way up it. The others keep their distance from it.
DropAim aimDrop(const Site& site, const Evaluation& evaluation, std::string_view tenant, const RackBoard& board,
                const Relocations& carried, double grip, bool copy, Spot spot);

} // namespace rackwright
