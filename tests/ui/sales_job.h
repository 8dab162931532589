#pragma once

#include "tests/support/activation.h"
#include "tests/support/programs.h"
#include "tests/ui/window_fixture.h"
#include "ui/pages/costs/costs_page.h"
#include "ui/shell/toast.h"

#include <QFile>

namespace rackwright::test {

/// The steps that the jobs which end in a client's quote have in common.
class SalesJob : public WindowTest {
protected:
    void waitForText(const std::string& text) {
        waitUntil([&] { return visibleText().find(text) != std::string::npos; });
    }

    std::string textOf(const QString& view) { return named(view).accessibleDescription().toStdString(); }

    void openCosts() {
        click("Costs");
        waitUntil([this] { return !window.findChild<CostsPage*>()->counting(); });
        settle();
    }

    /// Runs a command that asks where to write, and returns the file's path.
    QString written(const QString& name, const std::function<void()>& command) {
        QString path = scratch.path(name);
        chooseFileWhenAsked(path);
        command();
        waitUntil([&] { return QFile::exists(path); });
        // With no window manager, nothing else gives the keys back after a dialog.
        makeActive(&window);
        return path;
    }

    /// A picture for the manual, without the passing message of an earlier step.
    void picture(const QString& name) {
        for (QWidget* widget : window.findChildren<QWidget*>()) {
            if (dynamic_cast<Toast*>(widget) != nullptr) {
                widget->hide();
            }
        }
        illustrate(name);
    }

    QString exportPdf(const QString& name) {
        return written(name, [this] { click("Export as PDF…"); });
    }
};

} // namespace rackwright::test
