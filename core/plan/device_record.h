#pragma once

#include "core/base/units.h"

#include <string>

namespace rackwright {

/// What an inventory says of a device beyond its place and its figures.
struct DeviceRecord {
    /// The name of the file that it came from.
    std::string source;
    std::string serial;
    std::string assetTag;
    std::string role;
    /// In the file's own word, such as "Active".
    std::string status;
    std::string notes;

    bool operator==(const DeviceRecord&) const = default;
};

/// A peak from a log, which stands in for the nameplate of existing equipment.
struct MeasuredDraw {
    Power peak;
    /// Which log, over what time, and how a rack's peak was shared out.
    std::string basis;

    bool operator==(const MeasuredDraw&) const = default;
};

} // namespace rackwright
