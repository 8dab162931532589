#include "ui/pages/matrix/cost_panel.h"

#include "core/cost/price_book.h"
#include "core/design/matrix/cost_working.h"
#include "ui/render/qt_text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/field_rows.h"
#include "ui/widgets/form.h"
#include "ui/widgets/indicators.h"

#include <utility>

namespace rackwright {

CostPanel::CostPanel(Workspace& workspace)
    : workspace_(workspace), form_(new Form(workspace)), own_(new FactList), whole_(new FactList) {
    using cost::BookField;
    const QString label = tr("Your list price per server");
    form_->addNumber(
        label, cost::ruleOf(BookField::Price),
        [this] { return cost::fieldOf(workspace_.plan().costs, system_, BookField::Price); },
        [this, label](const std::optional<double>& price) {
            const Plan& plan = workspace_.plan();
            return workspace_.tryApply(
                changeOf(label), cost::withCosts(plan, cost::withField(plan.costs, system_, BookField::Price, price)));
        },
        [this] { return listPrice_; });
    QVBoxLayout* column = makeColumn(this, 0, 5);
    column->addWidget(form_);
    column->addWidget(own_);
    column->addWidget(whole_);
}

void CostPanel::setCandidate(const Matrix& matrix, const Candidate& candidate) {
    system_ = candidate.system;
    listPrice_ = qs(matrix.terms.currency.exact(candidate.listPrice));
    form_->refresh();
    own_->setFacts(explainCost(matrix, candidate));

    const std::tuple wanted(workspace_.revision(), matrix.workload.id, system_, candidate.cost);
    if (std::exchange(designed_, wanted) != wanted) {
        whole_->setFacts({{tr("Designing the whole option…").toStdString(), {}}});
        designer_.start([plan = workspace_.plan(), matrix, candidate,
                         catalog = workspace_.catalog()] { return explainWholeCost(plan, matrix, candidate, catalog); },
                        [this](const Working& working) { whole_->setFacts(working); });
    }
}

} // namespace rackwright
