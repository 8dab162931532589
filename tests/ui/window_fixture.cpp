#include "tests/ui/window_fixture.h"

#include "tests/support/activation.h"
#include "tests/support/home.h"
#include "ui/widgets/preview_dialog.h"

#include <QAbstractButton>
#include <QAction>
#include <QApplication>
#include <QComboBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QSettings>
#include <QTest>

namespace rackwright::test {

WindowTest::WindowTest() {
    workspace.setIntentAsker([](const QStringList&) { return Intent::Correction; });
    window.setWindowState(Qt::WindowNoState);
    window.resize(1366, 768);
    window.show();
    makeActive(&window);
    settle();
}

void WindowTest::TearDown() {
    QSettings().clear();
}

void WindowTest::openExample(const QString& name) {
    window.openFile(":/examples/" + name + ".yaml");
    settle();
}

void WindowTest::showPage(PageId page) {
    workspace.showPage(page);
    settle();
}

void WindowTest::settle() {
    waitUntil([this] { return !workspace.evaluating(); });
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    QCoreApplication::processEvents();
}

void WindowTest::waitUntil(const std::function<bool()>& condition) {
    constexpr int patienceMs = 60'000;
    if (!QTest::qWaitFor(condition, patienceMs)) {
        throw std::runtime_error("the window never reached the state waited for");
    }
}

QWidget& WindowTest::named(const QString& name) {
    return named(name, &QWidget::staticMetaObject);
}

QWidget& WindowTest::named(const QString& name, const QMetaObject* type) {
    for (QWidget* widget : window.findChildren<QWidget*>()) {
        const auto* button = qobject_cast<QAbstractButton*>(widget);
        const bool matches = widget->accessibleName() == name ||
                             (button != nullptr && (name.endsWith('*') ? button->text().startsWith(name.chopped(1))
                                                                       : button->text() == name));
        if (matches && widget->isVisible() && widget->metaObject()->inherits(type)) {
            return *widget;
        }
    }
    throw std::runtime_error("nothing in view is named " + name.toStdString());
}

bool WindowTest::offers(const QString& start) const {
    return std::ranges::any_of(window.findChildren<QAbstractButton*>(), [&](const QAbstractButton* button) {
        return button->isVisible() && button->text().startsWith(start);
    });
}

void WindowTest::click(const QString& name) {
    QAbstractButton& button = named<QAbstractButton>(name);
    // A check box reacts only over its box and text, which start at its left.
    QTest::mouseClick(&button, Qt::LeftButton, {}, {8, button.height() / 2});
    settle();
}

void WindowTest::type(const QString& name, const QString& text) {
    QLineEdit& field = named<QLineEdit>(name);
    field.setFocus();
    field.selectAll();
    QTest::keyClick(&field, Qt::Key_Delete);
    QTest::keyClicks(&field, text);
    QTest::keyClick(&field, Qt::Key_Return);
    settle();
}

void WindowTest::choose(const QString& name, const QString& entry) {
    QComboBox& box = named<QComboBox>(name);
    const int index = box.findText(entry);
    if (index < 0) {
        throw std::runtime_error(name.toStdString() + " does not offer " + entry.toStdString());
    }
    box.setCurrentIndex(index);
    emit box.activated(index);
    settle();
}

void WindowTest::press(const QString& keys) {
    const QKeyCombination combination = QKeySequence(keys)[0];
    QTest::keyClick(window.windowHandle(), combination.key(), combination.keyboardModifiers());
    settle();
}

void WindowTest::trigger(const QString& menuText) {
    const QList<QAction*> actions = window.findChildren<QAction*>();
    const auto action = std::ranges::find(actions, menuText, &QAction::text);
    ASSERT_NE(action, actions.end());
    (*action)->trigger();
    settle();
}

void WindowTest::importWhenPreviewed() {
    whenAsked<PreviewDialog>([](PreviewDialog& dialog) {
        EXPECT_TRUE(QTest::qWaitFor([&] { return !dialog.busy(); }, 60'000));
        dialog.accept();
    });
}

void WindowTest::chooseFileWhenAsked(const QString& path) {
    whenAsked<QFileDialog>([path](QFileDialog& dialog) {
        // On Windows the dialog needs the drive.
        dialog.findChild<QLineEdit*>("fileNameEdit")->setText(QFileInfo(path).absoluteFilePath());
        static_cast<QDialog&>(dialog).accept();
    });
}

void WindowTest::illustrate(const QString& name) {
    if (const QString folder = qEnvironmentVariable("RACKWRIGHT_PICTURES"); !folder.isEmpty()) {
        // Drawings fill in over a few frames.
        QTest::qWait(500);
        QWidget* dialog = QApplication::activeModalWidget();
        EXPECT_TRUE((dialog != nullptr ? dialog : &window)->grab().save(folder + "/" + name + ".png"));
    }
}

std::string WindowTest::visibleText() const {
    QStringList lines;
    for (const QLabel* label : window.findChildren<QLabel*>()) {
        if (label->isVisible()) {
            lines.append(label->text());
        }
    }
    return lines.join('\n').toStdString();
}

} // namespace rackwright::test

int main(int argc, char** argv) {
    testing::InitGoogleTest(&argc, argv);
    qputenv("QT_QPA_PLATFORM", rackwright::test::minimalPlatform);
    const rackwright::test::ScratchHome home;
    const QApplication application(argc, argv);
    // A new plan takes its region from this.
    QLocale::setDefault(QLocale::c());
    QApplication::setOrganizationName("rackwright");
    return RUN_ALL_TESTS();
}
