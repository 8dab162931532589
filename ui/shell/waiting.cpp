#include "ui/shell/waiting.h"

#include "ui/widgets/controls.h"

#include <QCoreApplication>
#include <QDialog>
#include <QEventLoop>
#include <QProgressBar>
#include <QThreadPool>
#include <QTimer>

#include <atomic>
#include <future>

namespace rackwright {
namespace {

using namespace std::chrono_literals;

/// It stays up once cancelled, since the work may still be reading the plan.
class ProgressDialog : public QDialog {
    Q_DECLARE_TR_FUNCTIONS(ProgressDialog)

public:
    ProgressDialog(QWidget* window, const QString& title, std::stop_source& stop)
        : QDialog(window), stop_(stop), bar_(new QProgressBar),
          cancel_(makeButton(tr("Cancel"), ButtonRole::Plain, [this] { reject(); })) {
        setWindowTitle(title);
        setModal(true);
        setFixedWidth(400);
        bar_->setTextVisible(false);
        bar_->setAccessibleName(tr("Progress"));
        QVBoxLayout* column = makeColumn(this, 20, 14);
        column->addWidget(makeParagraph(title, TextRole::Heading));
        column->addWidget(bar_);
        column->addWidget(cancel_, 0, Qt::AlignRight);
    }

    /// The bar runs to and fro while the share is not known.
    void setShare(double share) {
        bar_->setMaximum(share > 0 && share < 1 ? 100 : 0);
        bar_->setValue(static_cast<int>(share * 100));
    }

    void reject() override {
        stop_.request_stop();
        cancel_->setText(tr("Cancelling…"));
        cancel_->setEnabled(false);
    }

private:
    std::stop_source& stop_;
    QProgressBar* bar_;
    QPushButton* cancel_;
};

} // namespace

bool waitWithProgress(QWidget* window, const QString& title, const std::function<void(const Progress&)>& work) {
    std::atomic<double> share = 0;
    std::stop_source stop;
    std::packaged_task<void()> task([&] { work({stop.get_token(), [&](double done) { share = done; }}); });
    std::future<void> running = task.get_future();
    // On Windows, Qt frees the fonts and connections of a thread that is not its own from yet another one, and crashes.
    QThreadPool pool;
    pool.start([&task] { task(); });
    // Keys and clicks wait their turn while it is brief, and then the dialog takes them.
    const auto start = std::chrono::steady_clock::now();
    while (running.wait_for(25ms) != std::future_status::ready && std::chrono::steady_clock::now() - start < 400ms) {
        QCoreApplication::processEvents(QEventLoop::ExcludeUserInputEvents);
    }
    if (running.wait_for(0ms) != std::future_status::ready) {
        ProgressDialog dialog(window, title, stop);
        QTimer watch;
        bool hadKeyboard = false;
        watch.callOnTimeout([&] {
            hadKeyboard = dialog.isActiveWindow();
            running.wait_for(0ms) == std::future_status::ready ? dialog.accept() : dialog.setShare(share);
        });
        watch.start(15ms);
        dialog.exec();
        // A display with no window manager does not hand it back.
        if (hadKeyboard) {
            window->activateWindow();
        }
    }
    running.get();
    return !stop.stop_requested();
}

} // namespace rackwright
