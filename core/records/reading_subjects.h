#pragma once

#include "core/base/text.h"
#include "core/records/readings_review.h"

#include <algorithm>
#include <map>

// Private to the review of readings and to their edits: which equipment a series is of, and whether it stands in.
namespace rackwright {

/// The baseline's racks and devices by name. A name that two share finds neither.
class Directory {
public:
    explicit Directory(const Site& site) {
        const auto add = [](auto& index, const std::string& name, auto thing) {
            if (const auto [entry, isNew] = index.emplace(lowered(name), thing); !isNew) {
                entry->second = {};
            }
        };
        for (const Shared<Rack>& rack : allRacks(site)) {
            add(racks_, rack->name, Located{nullptr, &*rack});
        }
        for (const Located& located : allDevices(site)) {
            add(devices_, located.device->name, located);
        }
    }

    /// A rack, with no device; a device, with its rack if it has one; or nothing.
    Located find(std::string_view name) const {
        const auto& index = racks_.contains(lowered(name)) ? racks_ : devices_;
        const auto found = index.find(lowered(name));
        return found == index.end() ? Located{} : found->second;
    }

private:
    std::map<std::string, Located> racks_;
    std::map<std::string, Located> devices_;
};

inline std::optional<Power> nameplateOf(Device device) {
    device.measured.reset();
    return device.draw();
}

inline constexpr std::string_view shareLead = "A share of the peak of ";

/// What a device says of its draw when the series is its own, and when it is its rack's.
inline std::string ownBasisOf(const Series& series) {
    return "The peak of " + series.subject + ": " + basisOf(series);
}

inline std::string sharedBasisOf(const Series& series) {
    return std::string(shareLead) + series.subject + ": " + basisOf(series);
}

inline bool standsInFor(const Series& series, const Device& device) {
    return device.measured && (*device.measured)->basis == ownBasisOf(series);
}

inline bool standsInFor(const Series& series, const Rack& rack) {
    const std::string basis = sharedBasisOf(series);
    return std::ranges::any_of(
        rack.devices, [&](const Device& device) { return device.measured && (*device.measured)->basis == basis; });
}

} // namespace rackwright
