#pragma once

#include <QApplication>

namespace rackwright::test {

/// On the minimal platform there is no window manager to grant QWidget::activateWindow.
inline void makeActive(QWidget* window) {
    QT_WARNING_PUSH
    QT_WARNING_DISABLE_DEPRECATED
    QApplication::setActiveWindow(window);
    QT_WARNING_POP
}

} // namespace rackwright::test
