#pragma once

#include "ui/workspace/workspace.h"

#include <QDialog>

class QButtonGroup;
class QComboBox;
class QLabel;

namespace rackwright {

class PlacePicker;

/// Asks for the job, the region and the units: of the open plan, or else of a new one.
class JobDialog : public QDialog {
    Q_OBJECT

public:
    JobDialog(const Plan* open, QWidget* parent);

    /// Once it is accepted.
    const Plan& plan() const { return plan_; }

    void accept() override;

private:
    bool fresh_;
    Plan plan_;
    QButtonGroup* jobs_;
    PlacePicker* place_;
    QComboBox* units_;
    QLabel* problem_;
};

} // namespace rackwright
