#pragma once

#include "ui/workspace/background_job.h"
#include "ui/workspace/workspace.h"

#include <QWidget>

class QHBoxLayout;
class QLabel;
class QVBoxLayout;

namespace rackwright {

class PlacePicker;

/// The first page: ways to start, the examples, and recent files.
class WelcomePage : public QWidget {
    Q_OBJECT

public:
    WelcomePage();

    /// What the job is, in a sentence.
    static QString describe(Purpose purpose);

signals:
    /// The region that was chosen is remembered by then.
    void newPlanRequested(rackwright::Purpose purpose);
    void browseRequested();
    void spreadsheetRequested();
    void fileRequested(const QString& path);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void addStarts(QVBoxLayout* column);
    void addJobs(QVBoxLayout* column);
    void addMoreExamples(QVBoxLayout* column);

    /// Remembers the region, and says whether its rate could be read.
    bool keepPlace();

    QHBoxLayout* recent_;
    PlacePicker* place_;
    QLabel* problem_;
    BackgroundJob previewer_;
};

} // namespace rackwright
