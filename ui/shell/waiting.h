#pragma once

#include "core/base/progress.h"

class QString;
class QWidget;

namespace rackwright {

/// Runs work on another thread and returns when it ends. Meanwhile the window keeps painting and takes no edits; if the
/// work is slow, a dialog shows its progress and offers to cancel. Says whether it was left to finish.
bool waitWithProgress(QWidget* window, const QString& title, const std::function<void(const Progress&)>& work);

} // namespace rackwright
