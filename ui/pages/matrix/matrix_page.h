#pragma once

#include "core/design/matrix/matrix.h"
#include "ui/widgets/page.h"

class QButtonGroup;
class QCheckBox;
class QLabel;
class QLineEdit;
class QPushButton;
class QStackedLayout;

namespace rackwright {

class CandidateTable;
class Comparison;
class PlotView;
class ReferenceView;
class WeightsPanel;
class WorkingCard;

/// The catalog's systems ranked for the selected workload, and the button that racks one.
class MatrixPage : public Page {
    Q_OBJECT

public:
    explicit MatrixPage(Workspace& workspace);

protected:
    void refresh() override;

private:
    QLayout* makeHeader();
    QLayout* makeToolbar();
    QWidget* makeRanking();

    /// The one that the user picked, or else the leader. Null until the first matrix arrives.
    const Candidate* chosen() const;
    std::vector<const Candidate*> filtered() const;
    void choose(const std::string& system);
    void useChosen();
    void receive(Matrix fresh);

    void rerank();
    void showView(int view);
    void showMatrix();
    void showChosen();
    void showPlot();

    Matrix matrix_;
    /// How the last edit changed the order.
    std::map<std::string, int> moves_;
    std::string picked_;

    QStackedLayout* states_;
    WeightsPanel* panel_;
    QLabel* headline_ = nullptr;
    QLabel* caveat_ = nullptr;
    QPushButton* use_ = nullptr;
    QCheckBox* onePerChip_ = nullptr;
    QLineEdit* filter_ = nullptr;
    QStackedLayout* views_ = nullptr;
    CandidateTable* table_ = nullptr;
    QButtonGroup* plots_ = nullptr;
    PlotView* plot_ = nullptr;
    WorkingCard* working_ = nullptr;
    Comparison* comparison_ = nullptr;
    ReferenceView* reference_ = nullptr;
    QLabel* footnote_ = nullptr;
    BackgroundJob ranker_;
};

} // namespace rackwright
