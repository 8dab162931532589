#pragma once

#include <string>
#include <vector>

namespace rackwright {

/// One line of the working behind a figure, already worded and rounded for people.
struct Step {
    std::string label;
    std::string value;
    /// For the few lines that a document leaves out or treats differently.
    std::string_view id;

    bool operator==(const Step&) const = default;
};

using Working = std::vector<Step>;

} // namespace rackwright
