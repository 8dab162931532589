#pragma once

#include <string>
#include <vector>

namespace rackwright {

/// One line of the working behind a figure, already worded and rounded for people.
struct Step {
    std::string label;
    std::string value;

    bool operator==(const Step&) const = default;
};

using Working = std::vector<Step>;

} // namespace rackwright
