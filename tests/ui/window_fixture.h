#pragma once

#include "core/store/catalog/catalog_json.h"
#include "tests/support/test_files.h"
#include "ui/shell/main_window.h"

#include <QApplication>
#include <QTimer>
#include <gmock/gmock.h>

class QAbstractButton;
class QLineEdit;

namespace rackwright::test {

/// The real main window, shown, and driven as a user would drive it.
class WindowTest : public testing::Test {
protected:
    WindowTest();
    void TearDown() override;

    /// Opens one of the built-in examples, such as "support-assistant".
    void openExample(const QString& name);
    void showPage(PageId page);
    /// Lets background work finish and its results arrive.
    void settle();
    /// Runs the event loop until `condition` holds, and fails the test if it never does.
    static void waitUntil(const std::function<bool()>& condition);

    /// The visible widget with that accessible name, or for a button that text, where a last "*" stands for the rest.
    /// Throws if there is none.
    QWidget& named(const QString& name);
    template <class Widget>
    Widget& named(const QString& name) {
        return dynamic_cast<Widget&>(named(name, &Widget::staticMetaObject));
    }

    void click(const QString& name);

    /// Whether a button whose text starts so is in view.
    bool offers(const QString& start) const;
    /// Replaces a field's text and presses Enter.
    void type(const QString& name, const QString& text);
    /// Picks a combo box's entry by its text.
    void choose(const QString& name, const QString& entry);
    /// Sends keys such as "Ctrl+Z" to the window.
    void press(const QString& keys);
    /// The text of every visible label, one to a line.
    std::string visibleText() const;

    /// Runs the menu command with that text.
    void trigger(const QString& menuText);

    /// Has `answer` deal with the next modal dialog, which blocks whatever opens it.
    template <class Dialog, class Answer>
    void whenAsked(const Answer& answer) {
        auto* timer = new QTimer(&window);
        timer->callOnTimeout([=] {
            if (auto* dialog = qobject_cast<Dialog*>(QApplication::activeModalWidget())) {
                timer->stop();
                answer(*dialog);
            }
        });
        timer->start(5);
    }
    /// Lets the next preview of a log or a price list finish reading, and imports it.
    void importWhenPreviewed();
    void chooseFileWhenAsked(const QString& path);

    /// Saves the window as NAME.png for the manual, when RACKWRIGHT_PICTURES names a folder.
    void illustrate(const QString& name);

    const Plan& plan() const { return workspace.plan(); }

    Scratch scratch;
    Workspace workspace{builtInCatalog()};
    MainWindow window{workspace};

private:
    QWidget& named(const QString& name, const QMetaObject* type);
};

} // namespace rackwright::test
