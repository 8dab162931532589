#pragma once

#include "core/sheets/workbook_file.h"

class QWidget;

namespace rackwright {

class Workspace;

/// Previews price lists, and takes them into the plan as one undo step if the user agrees.
void importPriceLists(Workspace& workspace, const Workbooks& books, QWidget* parent);

} // namespace rackwright
