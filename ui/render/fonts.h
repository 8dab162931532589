#pragma once

#include <QStringList>

namespace rackwright {

/// Call one of these two before the QGuiApplication is made. FreeType then measures text, whatever the system.
void chooseWindowPlatform();
void chooseWindowlessPlatform();

/// The typefaces that are built in, in the order in which they are asked for a letter. It needs a QGuiApplication.
const QStringList& builtInFamilies();

/// What the first of them calls its plain or its bold style.
QString builtInStyle(bool bold);

} // namespace rackwright
