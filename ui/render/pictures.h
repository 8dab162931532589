#pragma once

#include "core/base/result.h"
#include "core/document/drawings/drawing.h"
#include "ui/render/theme.h"

// A drawing as the bytes of a picture file, in the light theme. Each needs a QGuiApplication, but may run on any
// thread.
namespace rackwright {

/// Its text stays text.
Result<std::string> encodeSvg(const Drawing& drawing, const std::string& title);

/// Refuses a drawing too large to be legible in a picture that viewers can open.
Result<std::string> encodePng(const Drawing& drawing, const std::string& title);
/// The same in a company's colours.
Result<std::string> encodePngIn(const Theme& theme, const Drawing& drawing, const std::string& title);

} // namespace rackwright
