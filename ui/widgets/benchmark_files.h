// The files of a proof of concept, going out and coming back.
#pragma once

#include "ui/workspace/workspace.h"

namespace rackwright {

/// Asks where to save the script that measures the selected workload on that system.
void exportProofScript(Workspace& workspace, const std::string& system, QWidget* parent);

/// Adds result files to the workload that they are of, as one undo step. With no paths, it asks for them.
/// `system` is offered for runs that name none.
void importBenchmarkResults(Workspace& workspace, QStringList paths, const std::string& system, QWidget* parent);

} // namespace rackwright
