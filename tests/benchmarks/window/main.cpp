// Drives the real window over a generated campus, at 1920 x 1080 with software rendering.
// usage: window_benchmark [RACKS [FILE]]    FILE keeps the campus as a plan.

#include "core/files/logging.h"
#include "core/store/catalog/catalog_json.h"
#include "tests/benchmarks/window/campus.h"
#include "tests/support/activation.h"
#include "tests/support/home.h"
#include "tests/support/system_calls.h"
#include "ui/pages/floor/floor_view.h"
#include "ui/pages/floor/room_view.h"
#include "ui/pages/racks/device_table.h"
#include "ui/pages/racks/rack_view.h"
#include "ui/shell/main_window.h"

#include <QApplication>
#include <QComboBox>
#include <QPushButton>
#include <QTest>
#include <QThread>
#include <QWheelEvent>
#include <fmt/format.h>

#include <cmath>
#include <ctime>

namespace rackwright {
namespace {

/// Processor time is what a machine that is busy with other work does not inflate.
double millisecondsOn(clockid_t clock) {
    timespec now{};
    clock_gettime(clock, &now);
    return static_cast<double>(now.tv_sec) * 1e3 + static_cast<double>(now.tv_nsec) / 1e6;
}

double windowThreadTime() {
    return millisecondsOn(CLOCK_THREAD_CPUTIME_ID);
}

class Benchmark {
public:
    Benchmark(int racks, QString path) : path_(std::move(path)) {
        window_.setWindowState(Qt::WindowNoState);
        window_.resize(1920, 1080);
        window_.show();
        test::makeActive(&window_);
        workspace_.reset(campusOf(racks, builtInCatalog()));
        fmt::print("{} racks, {} devices\n", workspace_.evaluation().racks.size(), workspace_.evaluation().devices());
    }

    void run() {
        fmt::print("\n{:<44}{:>10}{:>10}{:>10}\n", "Step, in ms", "clock", "processor", "blocked");
        timeFiles();
        timeEdits();
        fmt::print("\n{:<44}{:>10}{:>10}{:>10}{:>10}\n", "Frames, in ms of processor", "median", "95%", "worst",
                   "to sharp");
        timeRackFrames();
        timeFloorFrames();
        timeRoomFrames();
        std::ranges::sort(allFrames_);
        const auto quick = std::ranges::lower_bound(allFrames_, 33.0) - allFrames_.begin();
        fmt::print("\n{} of {} frames took under 33 ms\nPeak memory: {:.0f} MB\n", quick, allFrames_.size(),
                   test::peakMegabytes());
    }

private:
    template <class Widget>
    Widget& find() const {
        return *window_.findChild<Widget*>();
    }

    void settle() {
        while (!QTest::qWaitFor([this] { return !workspace_.evaluating(); })) {
        }
        QTest::qWait(5);
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        QCoreApplication::processEvents();
    }

    void press(const char* keys) {
        // With no window manager, nothing gives the keyboard back after a dialog or a drag.
        window_.activateWindow();
        test::makeActive(&window_);
        const QKeyCombination combination = QKeySequence(keys)[0];
        QTest::keyClick(window_.windowHandle(), combination.key(), combination.keyboardModifiers());
    }

    void choose(const QString& name, int index) {
        for (QComboBox* picker : window_.findChildren<QComboBox*>()) {
            if (picker->accessibleName() == name) {
                picker->setCurrentIndex(index);
                emit picker->activated(index);
            }
        }
    }

    /// Until its results are on the screen. "Blocked" is the longest that the window went without reading events.
    void step(std::string_view name, const std::function<void()>& action) {
        double last = windowThreadTime();
        double blocked = 0;
        const auto beat = [&] {
            const double now = windowThreadTime();
            blocked = std::max(blocked, now - std::exchange(last, now));
        };
        QTimer heart;
        heart.callOnTimeout(beat);
        heart.start(1);
        const double clock = millisecondsOn(CLOCK_MONOTONIC);
        const double processor = millisecondsOn(CLOCK_PROCESS_CPUTIME_ID);
        action();
        beat();
        settle();
        beat();
        fmt::print("{:<44}{:>10.0f}{:>10.0f}{:>10.0f}\n", name, millisecondsOn(CLOCK_MONOTONIC) - clock,
                   millisecondsOn(CLOCK_PROCESS_CPUTIME_ID) - processor, blocked);
    }

    void timeFiles() {
        step("Save", [this] {
            if (const Result<void> saved = workspace_.saveAs(path_); !saved) {
                qFatal("%s", saved.error().message.c_str());
            }
        });
        step("Close", [this] { workspace_.reset(newPlan("Empty")); });
        step("Open and check", [this] { window_.openFile(path_); });
    }

    void timeEdits() {
        const std::vector<Shared<Rack>> racks = allRacks(workspace_.site());
        step("Select the last device", [&] { workspace_.selectDevice(racks.back()->devices.back().id); });
        step("Nudge it", [this] { press("Shift+Up"); });
        step("Undo", [this] { press("Ctrl+Z"); });
        step("Copy it", [this] { press("Ctrl+C"); });
        step("Paste it", [this] { press("Ctrl+V"); });
        step("Select a rack", [&] { workspace_.selectRack(racks.front()->id); });
        step("Duplicate it", [this] { press("Ctrl+D"); });
        step("Select its devices", [this] { press("Ctrl+A"); });
        step("Select every rack", [this] { press("Ctrl+A"); });
        step("Select every device", [this] { press("Ctrl+A"); });
        step("Select nothing", [this] { press("Escape"); });
        for (const ColourBy by : {ColourBy::Tenant, ColourBy::Finding, ColourBy::Power}) {
            step("Colour by " + std::string(keyOf(by)), [&] { choose("Colour by", static_cast<int>(by)); });
        }
        step("Find by name", [this] {
            press("Ctrl+G");
            QTest::keyClick(QApplication::focusWidget(), Qt::Key_9);
        });
        press("Escape");
        step("List every device", [this] {
            const QList<QPushButton*> buttons = window_.findChildren<QPushButton*>();
            (*std::ranges::find(buttons, "Devices", &QPushButton::text))->click();
            while (!QTest::qWaitFor([this] { return !find<DeviceTable>().devices().listing(); })) {
            }
        });
        step("Show the floor", [this] { workspace_.showPage(PageId::Floor); });
        step("Select a rack there", [&] { workspace_.selectRack(racks.front()->id); });
        step("Move it", [this] { press("Shift+Left"); });
        step("Overlay where equipment fits", [this] { choose("Overlay", static_cast<int>(Overlay::Fit)); });
        step("Overlay the power left", [this] { choose("Overlay", static_cast<int>(Overlay::PowerLeft)); });
    }

    /// A frame is one input event and the painting that it causes. Painting that is put off is counted as "to sharp".
    void frames(const std::string& name, CanvasView& view, const std::function<void(int)>& input) {
        constexpr int count = 60;
        std::vector<double> times;
        for (int frame = 0; frame < count; ++frame) {
            const double start = windowThreadTime();
            input(frame);
            QCoreApplication::processEvents();
            times.push_back(windowThreadTime() - start);
        }
        const double rest = sharpen(view);
        std::ranges::sort(times);
        allFrames_.insert(allFrames_.end(), times.begin(), times.end());
        fmt::print("{:<44}{:>10.1f}{:>10.1f}{:>10.1f}{:>10.0f}\n", name, times[count / 2], times[count * 95 / 100 - 1],
                   times.back(), rest);
    }

    static double sharpen(const CanvasView& view) {
        const double start = windowThreadTime();
        do {
            QCoreApplication::processEvents();
        } while (!view.sharp());
        return windowThreadTime() - start;
    }

    static QPoint circling(int frame) {
        return QPointF(200 * std::sin(frame / 5.0), 200 * std::cos(frame / 5.0) - 200).toPoint();
    }

    /// Zooms so that a spot is in the middle, pans and zooms there, and returns that point in the window.
    QPoint panAndZoom(const std::string& name, CanvasView& view, Spot spot, double zoom) {
        const QPoint middle = view.viewport()->rect().center();
        const auto wheel = [&](QPoint pixels, QPoint angle, Qt::ScrollPhase phase) {
            QWheelEvent event(middle, middle, pixels, angle, {}, {}, phase, false);
            QCoreApplication::sendEvent(view.viewport(), &event);
        };
        view.zoomBy(zoom / view.zoom());
        wheel(middle - view.viewAt(spot), {}, Qt::ScrollUpdate);
        sharpen(view);
        frames(name + ": pan", view,
               [&](int frame) { wheel(circling(frame + 1) - circling(frame), {}, Qt::ScrollUpdate); });
        frames(name + ": zoom", view, [&](int frame) { wheel({}, {0, frame % 10 < 5 ? 40 : -40}, Qt::NoScrollPhase); });
        wheel(middle - view.viewAt(spot), {}, Qt::ScrollUpdate);
        sharpen(view);
        return view.viewport()->mapTo(&window_, middle);
    }

    void moveAndCancel(const std::string& name, CanvasView& view, QPoint from) {
        frames(name + ": drag", view,
               [&](int frame) { QTest::mouseMove(window_.windowHandle(), from + QPoint(0, 200) + circling(frame)); });
        QTest::keyClick(window_.windowHandle(), Qt::Key_Escape);
        QTest::mouseRelease(window_.windowHandle(), Qt::LeftButton, {}, from);
    }

    void timeRackFrames() {
        workspace_.showPage(PageId::Racks);
        auto& view = find<RackView>();
        view.fitAll();
        const double whole = view.zoom();
        const RackBoard::Stand stand = *view.board().standOf(view.board().rows[view.board().rows.size() / 2].first);
        const Spot device = stand.geometry.boxOf(stand.rack->devices[0], *stand.rack).moved(stand.corner).middle();
        for (const double zoom : {whole, 0.1, 0.3, 0.9, 1.8, 5.0}) {
            const std::string name = fmt::format("Racks at {:.2} px/mm", zoom);
            const QPoint from = panAndZoom(name, view, device, zoom);
            // A device's drag runs its own event loop, so it is played from a timer within that.
            bool played = false;
            QTimer hand;
            hand.callOnTimeout([&] {
                if (QThread::currentThread()->loopLevel() > 0) {
                    hand.stop();
                    moveAndCancel(name, view, from);
                    played = true;
                }
            });
            hand.start(1);
            QTest::mousePress(window_.windowHandle(), Qt::LeftButton, {}, from);
            QTest::mouseMove(window_.windowHandle(), from + QPoint(15, 0));
            if (!played) {
                hand.stop();
                // The device was too small to be hit, so this draws a band.
                moveAndCancel(name + ", band", view, from);
            }
        }
    }

    void timeFloorFrames() {
        workspace_.showPage(PageId::Floor);
        auto& view = find<FloorView>();
        view.fitAll();
        const Things& things = find<FloorEditor>().floor().things;
        const Spot rack = things[things.size() / 2].area.middle();
        for (const double zoom : {view.zoom(), 0.012, 0.035, 0.1}) {
            const std::string name = fmt::format("Floor at {:.2} px/mm", zoom);
            const QPoint from = panAndZoom(name, view, rack, zoom);
            QTest::mousePress(window_.windowHandle(), Qt::LeftButton, {}, from);
            moveAndCancel(name, view, from);
        }
    }

    void timeRoomFrames() {
        workspace_.reset(campusOf(1000, builtInCatalog()));
        workspace_.showPage(PageId::Floor);
        press("3");
        auto& view = find<RoomView>();
        view.fitAll();
        for (const double zoom : {view.zoom(), 0.03, 0.1}) {
            const std::string name = fmt::format("1,000 racks in 3D at {:.2} px/mm", zoom);
            const QPoint from = panAndZoom(name, view, {}, zoom);
            QTest::mousePress(window_.windowHandle(), Qt::LeftButton, {}, from);
            moveAndCancel(name, view, from);
        }
    }

    QString path_;
    Workspace workspace_{builtInCatalog()};
    MainWindow window_{workspace_};
    std::vector<double> allFrames_;
};

} // namespace
} // namespace rackwright

int main(int argc, char** argv) {
    if (!qEnvironmentVariableIsSet("QT_QPA_PLATFORM")) {
        qputenv("QT_QPA_PLATFORM", rackwright::test::minimalPlatform);
    }
    const rackwright::test::ScratchHome home;
    rackwright::logToFile();
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("rackwright");
    const QStringList arguments = QApplication::arguments();
    rackwright::Benchmark(std::max(20, arguments.value(1, "10000").toInt()),
                          arguments.value(2, home.filePath("campus.rackplan")))
        .run();
}
