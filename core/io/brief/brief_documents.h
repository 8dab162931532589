#pragma once

#include "core/io/brief/yaml_section.h"
#include "core/model/paperwork.h"

#include <QString>

// Private to core/io.
namespace rackwright {

/// A brief's `documents`. The logo's path is relative to `folder`.
Paperwork readDocuments(const yaml::Value& value, const QString& folder);

} // namespace rackwright
