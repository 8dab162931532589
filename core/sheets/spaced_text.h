#pragma once

#include "core/sheets/sheet.h"

// Private to this folder: what monitoring tools print, in columns that only spaces divide.
namespace rackwright {

/// Whether `separator`, the likeliest of the usual ones, is absent from the first lines, and runs of spaces are not.
bool isAlignedBySpaces(std::string_view text, char separator);

/// A unit stays with the number before it, and "GPU 0" is one cell.
Result<void> splitAtSpaces(std::string_view text, Sheet& sheet);

} // namespace rackwright
