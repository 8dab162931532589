#include "tests/ui/racks_fixture.h"
#include "ui/shell/waiting.h"
#include "ui/widgets/appearance.h"

#include <QApplication>
#include <QComboBox>
#include <QPushButton>
#include <QTest>
#include <QWheelEvent>

#include <thread>

namespace rackwright::test {
namespace {

class NavigationTest : public RacksPageTest {
protected:
    NavigationTest() { load(filled(planWithRacks(71), 70, "dgx-h100")); }

    bool inView(std::size_t rack) {
        return view().viewport()->rect().contains(view().pointAt(rackAt(plan(), rack), 21));
    }

    void turnWheel(QPoint point, QPoint angle, QPoint pixels = {}, Qt::ScrollPhase phase = Qt::NoScrollPhase) {
        QWheelEvent wheel(view().viewport()->mapFrom(&window, point), window.mapToGlobal(point), pixels, angle, {}, {},
                          phase, false);
        QCoreApplication::sendEvent(view().viewport(), &wheel);
        EXPECT_TRUE(wheel.isAccepted());
    }
};

TEST_F(NavigationTest, TheWheelAndAPinchZoomAroundThePointer) {
    const QPoint point = unit(1, 20);
    const double zoom = view().zoom();
    turnWheel(point, {0, 360});
    EXPECT_GT(view().zoom(), 1.5 * zoom);
    EXPECT_LE((unit(1, 20) - point).manhattanLength(), 4);

    const double before = view().zoom();
    QNativeGestureEvent pinch(Qt::ZoomNativeGesture, QPointingDevice::primaryPointingDevice(), 2,
                              view().viewport()->mapFrom(&window, point), point, window.mapToGlobal(point), -0.5, {});
    QCoreApplication::sendEvent(view().viewport(), &pinch);
    EXPECT_DOUBLE_EQ(view().zoom(), before / 2);
    EXPECT_LE((unit(1, 20) - point).manhattanLength(), 4);
}

TEST_F(NavigationTest, TwoFingersAndTheMiddleButtonPanAndDoNothingElse) {
    const QPoint point = unit(1, 20);
    const double zoom = view().zoom();
    turnWheel(point, {-120, -60}, {-40, -20}, Qt::ScrollUpdate);
    EXPECT_EQ(unit(1, 20), point - QPoint(40, 20));
    sweep(point, point + QPoint(40, 20), {}, Qt::MiddleButton);
    EXPECT_EQ(unit(1, 20), point);
    EXPECT_EQ(view().zoom(), zoom);
    EXPECT_FALSE(workspace.selection().rack);
}

TEST_F(NavigationTest, FitShowsEveryRackAndTheMinimapGoesToAny) {
    EXPECT_FALSE(inView(70));
    const Box bounds = view().board().bounds;
    const Spot last = view().board().standOf(rackAt(plan(), 70))->box().middle() - bounds.corner();
    const QRect map = view().minimapRect();
    clickAt(view().viewport()->mapTo(&window,
                                     map.topLeft() + QPointF(last.x, last.y).toPoint() * map.width() / bounds.width));
    EXPECT_TRUE(inView(70));
    click("Fit everything");
    EXPECT_TRUE(inView(0) && inView(9) && inView(70));
    EXPECT_TRUE(view().minimapRect().isEmpty());
}

TEST_F(NavigationTest, APannedPictureIsTheSameAsOnePaintedAnew) {
    const auto picture = [this] {
        waitUntil([this] { return !view().viewport()->grab().isNull() && view().sharp(); });
        return view().viewport()->grab().toImage();
    };
    picture();
    turnWheel(unit(1, 20), {-120, -120}, {-137, -61}, Qt::ScrollUpdate);
    const QImage panned = picture();
    view().refresh();
    const QImage fresh = picture();
    int differing = 0;
    for (int y = 0; y < fresh.height(); ++y) {
        for (int x = 0; x < fresh.width(); ++x) {
            differing += std::abs(qGray(fresh.pixel(x, y)) - qGray(panned.pixel(x, y))) > 48 ? 1 : 0;
        }
    }
    EXPECT_LT(differing, fresh.width() * fresh.height() / 200);
}

TEST_F(NavigationTest, ADeviceIsFoundByNameFromAnyPage) {
    showPage(PageId::Workloads);
    press("Ctrl+G");
    enter("GPU-01");
    EXPECT_EQ(window.currentPage(), PageId::Racks);
    EXPECT_EQ(workspace.selection().device, deviceNamed(plan(), "gpu-01"));
    EXPECT_TRUE(inView(70));
}

TEST_F(NavigationTest, TheNextWindowIsLaidOutAsThisOneWasLeft) {
    click("Both");
    choose("Colour by", "Colour: weight");
    command("dark theme");
    EXPECT_TRUE(window.close());

    Workspace other(builtInCatalog());
    other.reset(plan());
    MainWindow next(other);
    next.show();
    other.showPage(PageId::Racks);
    EXPECT_EQ(next.findChild<RackView*>()->board().faces, 2U);
    EXPECT_THAT(next.findChildren<QComboBox*>(),
                testing::Contains(testing::Property(&QComboBox::currentText, QString("Colour: weight"))));
    EXPECT_EQ(theme().shade(), Shade::Dark);
}

TEST_F(NavigationTest, LongWorkShowsProgressAndOnceCancelledChangesNothing) {
    QTimer user;
    user.callOnTimeout([] {
        if (QWidget* dialog = QApplication::activeModalWidget()) {
            dialog->findChild<QPushButton*>()->click();
        }
    });
    user.start(10);
    EXPECT_FALSE(waitWithProgress(&window, "Work", [](const Progress& progress) {
        while (progress(0.5)) {
            std::this_thread::sleep_for(std::chrono::milliseconds(5));
        }
    }));

    workspace.setWaiter([](const QString&, const auto& work) {
        std::stop_source stop;
        stop.request_stop();
        work({stop.get_token()});
        return false;
    });
    const QString path = scratch.write("kept.rackplan", "the earlier file");
    EXPECT_TRUE(Workspace::isCancellation(workspace.saveAs(path).error()));
    EXPECT_EQ(contentsOf(path), "the earlier file");
    EXPECT_FALSE(workspace.applyLong("Add", [this] { return addRacks(plan(), 1); }));
    EXPECT_EQ(workspace.undoStack().count(), 0);
}

} // namespace
} // namespace rackwright::test
