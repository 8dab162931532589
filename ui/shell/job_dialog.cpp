#include "ui/shell/job_dialog.h"

#include "core/plan/edits/edits.h"
#include "ui/pages/welcome/welcome_page.h"
#include "ui/render/qt_text.h"
#include "ui/shell/steps.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/place_picker.h"

#include <QButtonGroup>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>
#include <QRadioButton>

namespace rackwright {

JobDialog::JobDialog(const Plan* open, QWidget* parent)
    : QDialog(parent), fresh_(open == nullptr), plan_(fresh_ ? preferences::newPlanHere({}) : *open),
      jobs_(new QButtonGroup(this)), place_(new PlacePicker(fresh_)), units_(makeChoiceBox(tr("Units"))),
      problem_(makeParagraph({}, TextRole::Problem)) {
    setWindowTitle(fresh_ ? tr("New plan") : tr("Job, region and units"));
    setMinimumWidth(660);
    QVBoxLayout* column = makeColumn(this, 20, 6);
    column->addWidget(makeLabel(tr("What is the job?"), TextRole::Title));
    for (const Named<Purpose>& name : namesOf<Purpose>) {
        auto* job = new QRadioButton(qs(name.label));
        job->setChecked(name.value == purposeOf(plan_));
        jobs_->addButton(job, static_cast<int>(name.value));
        QLabel* detail = makeParagraph(WelcomePage::describe(name.value), TextRole::Caption);
        detail->setIndent(24);
        column->addWidget(job);
        column->addWidget(detail);
    }
    column->addSpacing(10);
    column->addWidget(place_);
    if (!fresh_) {
        place_->setPlace({plan_.project.region.value_or(Region::Elsewhere)});
    }

    units_->addItems({tr("Metric: kg, mm, °C, m³/h, kW"), tr("US: lb, ft, °F, CFM, gpm, psf, tons")});
    units_->setCurrentIndex(plan_.baseline.standards.shownIn.imperial ? 1 : 0);
    connect(place_, &PlacePicker::regionPicked, this,
            [this](Region region) { units_->setCurrentIndex(customsOf(region).units.imperial ? 1 : 0); });
    QHBoxLayout* units = makeRow();
    units->addWidget(makeLabel(tr("Units"), TextRole::Muted));
    units->addWidget(units_);
    units->addStretch();
    column->addLayout(units);
    if (!fresh_) {
        column->addWidget(makeParagraph(tr("Another region changes the electrical code. It changes the currency only "
                                           "while the plan holds no prices or rates of yours."),
                                        TextRole::Caption));
    }

    QHBoxLayout* foot = makeRow();
    QPushButton* go =
        makeButton(fresh_ ? tr("Start the plan") : tr("Apply"), ButtonRole::Primary, [this] { accept(); });
    go->setDefault(true);
    foot->addWidget(problem_, 1);
    foot->addWidget(makeButton(tr("Cancel"), ButtonRole::Plain, [this] { reject(); }));
    foot->addWidget(go);
    column->addSpacing(8);
    column->addLayout(foot);
}

void JobDialog::accept() {
    const Result<preferences::Place> place = place_->place();
    if (!place) {
        problem_->setText(qs(place.error().message));
        return;
    }
    if (fresh_) {
        preferences::setPlace(*place);
        plan_ = preferences::newPlanHere(tr("Untitled plan").toStdString());
    } else if (place->region != plan_.project.region.value_or(Region::Elsewhere)) {
        preferences::setPaper(customsOf(place->region).paper);
        plan_ = inRegion(std::move(plan_), place->region);
    }
    plan_.project.purpose = static_cast<Purpose>(jobs_->checkedId());
    plan_.baseline.standards.shownIn = {units_->currentIndex() == 1};
    QDialog::accept();
}

} // namespace rackwright
