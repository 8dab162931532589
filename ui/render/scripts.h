#pragma once

#include <QString>

// What text in scripts other than Latin needs. Private to ui/render.
namespace rackwright {

/// Whether its letters join, combine or run from right to left, as in Arabic, Hebrew, Hindi and Thai.
bool needsShaping(const QString& text);

/// Keeps our own sentence running from left to right around a name that runs the other way.
QString withDirectionMarks(QString text);

/// With spaces for the control characters, which XML cannot hold at all.
QString fitForXml(QString text);

} // namespace rackwright
