#pragma once

#include <rackwright/rackwright.h>

// Each result is read from the command line's JSON, so the two cannot disagree.
namespace rackwright::v1 {

Check checkFrom(std::string json);
Match matchFrom(std::string json);
Fit fitFrom(std::string json);
Cost costFrom(std::string json);

} // namespace rackwright::v1
