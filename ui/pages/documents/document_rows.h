#pragma once

#include "ui/widgets/form.h"
#include "ui/workspace/workspace.h"

namespace rackwright {

/// Changes the plan's paperwork as one undo step, named after a field.
Result<void> changePaperwork(Workspace& workspace, const QString& label, const std::function<void(Paperwork&)>& change);

void addTitleRows(Form& form, Workspace& workspace);

/// What is entered here is remembered for new plans too.
void addCompanyRows(Form& form, Workspace& workspace);

/// The paper belongs to this computer, and not to the plan: `paperChanged` hears of it.
void addLayoutRows(Form& form, const std::function<void()>& paperChanged);

} // namespace rackwright
