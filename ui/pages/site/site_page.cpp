#include "ui/pages/site/site_page.h"

#include "core/assess/summary.h"
#include "ui/pages/site/limit_cards.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/findings_table.h"
#include "ui/widgets/indicators.h"

#include <QGridLayout>
#include <QScrollArea>

namespace rackwright {

SitePage::SitePage(Workspace& workspace)
    : Page(workspace), limits_(new LimitCards(workspace)), title_(makeParagraph({}, TextRole::Title)),
      detail_(makeParagraph({}, TextRole::Muted)), budgets_(new QGridLayout) {
    auto* content = new QWidget;
    QVBoxLayout* column = makeColumn(content, 16, 12);
    QVBoxLayout* heading = makeColumn(nullptr, 0, 2);
    heading->addWidget(title_);
    heading->addWidget(detail_);
    column->addLayout(heading);

    column->addWidget(limits_);

    QHBoxLayout* results = makeRow(nullptr, 0, 12);
    QVBoxLayout* budgets = addCard(results, tr("Budgets"), 1);
    budgets_->setVerticalSpacing(10);
    budgets->addLayout(budgets_);
    budgets->addStretch();
    QVBoxLayout* findings = addCard(results, {}, 2);
    findings->setContentsMargins(6, 6, 6, 6);
    findings->addWidget(new FindingsTable(workspace));
    column->addLayout(results, 1);

    makeColumn(this)->addWidget(makeScroller(content));
    refreshOn(&Workspace::evaluationChanged);
}

void SitePage::refresh() {
    limits_->refresh();
    const Headline headline = headlineOf(workspace().evaluation());
    title_->setText(qs(headline.title));
    detail_->setText(qs(headline.detail));
    clearLayout(budgets_);
    int row = 0;
    for (const Budget& budget : budgetTable(workspace().evaluation())) {
        budgets_->addWidget(new Meter(budget), row++, 0);
    }
}

} // namespace rackwright
