#pragma once

#include "core/base/progress.h"
#include "core/design/design.h"

#include <QString>

namespace rackwright {

/// Reads a brief in YAML or JSON, of at most 1 MiB. A refusal names the file, the line, the key and the cause.
Result<Brief> readBrief(const QString& path, const Catalog& catalog);

/// Reads a brief and designs it. `warn` gets each of its warnings. A brief that reads `output` is refused.
Result<Plan> designFromFile(const QString& path, const Catalog& catalog, const Warn& warn = {},
                            const QString& output = {});

} // namespace rackwright
