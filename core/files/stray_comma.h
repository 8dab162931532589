#pragma once

#include <optional>
#include <string>

namespace rackwright::yaml {

/// The line of a comma that stands outside every document. yaml-cpp 0.7 never gets past one, and reads it as empty
/// documents until memory runs out. Throws what yaml-cpp throws for other faults.
std::optional<int> strayCommaIn(const std::string& text);

} // namespace rackwright::yaml
