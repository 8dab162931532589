#pragma once

#include "core/base/cell_value.h"

#include <QString>

namespace rackwright {

/// A model's cell that gives a Tone, as an int, for this role is drawn as a pill.
inline constexpr int toneRole = Qt::UserRole + 100;
/// A CellValue, for exports. A cell with none is text.
inline constexpr int valueRole = toneRole + 1;

/// Text for a tool tip, which Qt would otherwise read as markup.
inline QString plainTip(const QString& text) {
    return "<qt>" + text.toHtmlEscaped().replace('\n', "<br>") + "</qt>";
}

/// The QStringList that a cell is edited among, if it is a choice.
inline constexpr int choicesRole = toneRole + 2;

} // namespace rackwright
