#pragma once

#include "ui/workspace/background_job.h"
#include "ui/workspace/workspace.h"

#include <QWidget>

class QHBoxLayout;
class QVBoxLayout;

namespace rackwright {

/// The first page: ways to start, the examples, and recent files.
class WelcomePage : public QWidget {
    Q_OBJECT

public:
    WelcomePage();

signals:
    void newPlanRequested(rackwright::PageId firstPage);
    void browseRequested();
    void spreadsheetRequested();
    void fileRequested(const QString& path);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void addStarts(QVBoxLayout* column);
    void addJobs(QVBoxLayout* column);
    void addMoreExamples(QVBoxLayout* column);

    QHBoxLayout* recent_;
    BackgroundJob previewer_;
};

} // namespace rackwright
