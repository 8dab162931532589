#pragma once

#include "core/base/measures.h"
#include "core/files/yaml_section.h"
#include "core/plan/paperwork.h"

#include <QString>

// Private to this folder.
namespace rackwright {

/// A brief's `documents`. The logo's path is relative to `folder`.
Paperwork readDocuments(const yaml::Value& value, const QString& folder, Units& shownIn);

} // namespace rackwright
