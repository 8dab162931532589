#pragma once

#include "core/import/inventory/inventory.h"
#include "core/plan/plan.h"

#include <unordered_map>

// Private to this folder.
namespace rackwright::inventory {

/// A device, and the index of its rack.
struct Held {
    Device device;
    std::optional<std::size_t> rack;
    /// Its row, for one that is being imported.
    Origin origin;
};

/// A plan's baseline, and what one option adds to it, taken apart so that an inventory can be laid over them.
class OpenSite {
public:
    struct OpenRack {
        /// Without its devices.
        Rack rack;
        std::size_t room = 0;
        bool isNew = false;
        /// The first row that names it, if any does.
        Origin origin;
        /// Its row in a list of racks.
        const RackRow* listed = nullptr;
    };

    OpenSite(Plan& plan, const Inventory& inventory);

    /// The rack of that name, whatever its case and spacing; added if there is none.
    std::size_t rackFor(const RackName& name, Origin origin);
    /// The same, but never adding one.
    std::optional<std::size_t> findRack(const RackName& name) const;

    /// Whether several rooms have a rack of that name, and the name does not say which is meant.
    bool isAmbiguous(const RackName& name) const { return candidatesFor(name).size() > 1; }

    /// Puts the plan together again, with these devices. Planned ones go to the option.
    void close(std::vector<Held> devices);

    std::vector<OpenRack> racks;
    /// What the plan held before.
    std::vector<Held> before;

private:
    std::vector<std::size_t> candidatesFor(const RackName& name) const;
    void open(const Rack& rack, std::size_t room);
    std::size_t roomFor(const RackName& name);
    void followInOtherOptions();

    Plan& plan_;
    Option& option_;
    std::unordered_multimap<std::string, std::size_t> racksByName_;
    std::unordered_map<std::string, std::size_t> roomsByName_;
    bool firstRoomFree_ = false;
};

/// "Oslo / Hall 1"
std::string roomNameOf(const RackName& name);

} // namespace rackwright::inventory
