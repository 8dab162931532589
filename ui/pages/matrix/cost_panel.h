#pragma once

#include "core/design/matrix/matrix.h"
#include "ui/workspace/background_job.h"
#include "ui/workspace/workspace.h"

#include <QCoreApplication>
#include <QWidget>

#include <tuple>

namespace rackwright {

class FactList;
class Form;

/// The user's own price for a candidate, and the steps from that price to the total of the Costs page.
class CostPanel : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(CostPanel)

public:
    explicit CostPanel(Workspace& workspace);

    /// The candidate must be sized.
    void setCandidate(const Matrix& matrix, const Candidate& candidate);

private:
    Workspace& workspace_;
    std::string system_;
    QString listPrice_;
    /// What the option was last designed for.
    std::tuple<int, WorkloadId, std::string, std::optional<Money>> designed_;
    Form* form_;
    FactList* own_;
    FactList* whole_;
    BackgroundJob designer_;
};

} // namespace rackwright
