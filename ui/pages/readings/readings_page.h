#pragma once

#include "core/records/readings_review.h"
#include "ui/widgets/page.h"

class QLabel;
class QPushButton;
class QStackedLayout;

namespace rackwright {

class ReadingView;
class RowsView;
class SeriesInspector;

/// What meters, sensors and GPUs have logged, against the budgets.
class ReadingsPage : public Page {
    Q_OBJECT

public:
    explicit ReadingsPage(Workspace& workspace);

signals:
    void importRequested();
    void pasteRequested();

protected:
    void refresh() override;

private:
    QWidget* makeContent();
    void showCurrent();
    void toggleAllPeaks();
    bool allPeaksInUse() const;

    std::vector<ReadingReview> reviews_;
    QStackedLayout* stack_;
    QLabel* headline_;
    QLabel* detail_;
    QLabel* chartTitle_;
    QPushButton* allPeaks_;
    ReadingView* chart_;
    RowsView* table_;
    SeriesInspector* inspector_;
};

} // namespace rackwright
