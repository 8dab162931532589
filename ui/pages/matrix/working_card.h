#pragma once

#include "core/design/matrix/matrix.h"
#include "ui/workspace/workspace.h"

#include <QWidget>

class QBoxLayout;
class QButtonGroup;
class QLabel;
class QScrollArea;

namespace rackwright {

class CostPanel;

/// Why the chosen candidate has its count, its cost and its score, and the user's own benchmark of it.
class WorkingCard : public QWidget {
public:
    explicit WorkingCard(Workspace& workspace);

    void setCandidate(const Matrix& matrix, const Candidate& candidate);

private:
    void rebuild();
    void addCount();
    void addBenchmark();
    /// Says whether the candidate has runs of its own.
    bool addProofOfConcept();

    Workspace& workspace_;
    /// The matrix with only the chosen candidate.
    Matrix matrix_;
    QLabel* title_;
    QButtonGroup* tabs_;
    QBoxLayout* body_;
    CostPanel* costs_;
    QScrollArea* scroller_;
};

} // namespace rackwright
