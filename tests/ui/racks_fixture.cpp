#include "tests/ui/racks_fixture.h"

#include "tests/support/activation.h"

#include <QApplication>
#include <QLineEdit>
#include <QListWidget>
#include <QTest>
#include <QThread>

namespace rackwright::test {

void CanvasTest::clickAt(QPoint point, Qt::KeyboardModifiers keys) {
    QTest::mouseClick(window.windowHandle(), Qt::LeftButton, keys, point);
    settle();
}

void CanvasTest::sweep(QPoint from, QPoint to, const std::function<void()>& whileHeld, Qt::MouseButton button) {
    QTest::mousePress(window.windowHandle(), button, {}, from);
    QTest::mouseMove(window.windowHandle(), (from + to) / 2);
    QTest::mouseMove(window.windowHandle(), to);
    if (whileHeld) {
        whileHeld();
    }
    QTest::mouseRelease(window.windowHandle(), button, {}, to);
    settle();
}

void CanvasTest::command(const QString& words) {
    press("Ctrl+K");
    enter(words);
}

void CanvasTest::enter(const QString& text) {
    QTest::keyClicks(QApplication::focusWidget(), text);
    press("Return");
}

void CanvasTest::inOneStep(const std::function<void()>& edit) {
    const Plan before = plan();
    edit();
    const Plan after = plan();
    ASSERT_FALSE(after == before) << "nothing changed:\n" << visibleText();
    const Selection selection = workspace.selection();
    press("Ctrl+Z");
    EXPECT_TRUE(plan() == before);
    press("Ctrl+Y");
    EXPECT_TRUE(plan() == after);
    if (selection.device) {
        workspace.selectDevices(selection.devices, selection.device);
    } else {
        workspace.selectRacks(selection.racks, selection.rack, selection.things);
    }
}

RacksPageTest::RacksPageTest() {
    const RackLimits limits{.feeds = feedsOf(2, 400, 32), .airCooling = kilowatts(40), .maxLoad = kilograms(900)};
    load(filled(planWithRacks(3, limits), 0, "dgx-h100", 2));
}

void RacksPageTest::load(const Plan& opened) {
    workspace.reset(opened);
    showPage(PageId::Racks);
}

QPoint RacksPageTest::unit(std::size_t rack, double number) {
    return view().viewport()->mapTo(&window, view().pointAt(rackAt(plan(), rack), number));
}

QPoint RacksPageTest::firstMatch(const QString& search) {
    press("Ctrl+F");
    QTest::keyClicks(&named("Search the catalog"), search);
    settle();
    const QListWidget& list = named<QListWidget>("Catalog");
    return list.viewport()->mapTo(&window, list.visualItemRect(list.item(1)).center());
}

void RacksPageTest::drag(QPoint from, QPoint to, const std::function<void()>& whileHeld, Qt::KeyboardModifiers keys) {
    QWindow* screen = window.windowHandle();
    bool released = false;
    // A drag runs its own event loop, so its end is played from a timer once that loop is running.
    QTimer hand;
    hand.callOnTimeout([&] {
        if (QThread::currentThread()->loopLevel() == 0) {
            return;
        }
        hand.stop();
        QTest::mouseEvent(QTest::MouseMove, screen, Qt::NoButton, keys, to + QPoint(1, 0));
        QTest::mouseEvent(QTest::MouseMove, screen, Qt::NoButton, keys, to);
        if (whileHeld) {
            whileHeld();
        }
        QTest::mouseRelease(screen, Qt::LeftButton, keys, to);
        released = true;
    });
    hand.start(5);
    QTest::mousePress(screen, Qt::LeftButton, {}, from);
    for (int step = 1; step <= 3 && !released; ++step) {
        QTest::mouseMove(screen, from + QPoint(15 * step, 0));
    }
    waitUntil([&] { return released; });
    // With no window manager, the drag's own little window keeps the keyboard.
    window.activateWindow();
    makeActive(&window);
    settle();
}

} // namespace rackwright::test
