#include "ui/widgets/finding_card.h"

#include "core/assess/checklist.h"
#include "core/assess/fixes.h"
#include "core/base/format.h"
#include "core/document/blocks/finding_blocks.h"
#include "core/plan/edits/facility_edits.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/indicators.h"

#include <QLineEdit>
#include <QScreen>

namespace rackwright {
namespace {

constexpr int cardWidth = 440;

QLineEdit* makeField(const QString& name) {
    auto* field = new QLineEdit;
    field->setAccessibleName(name);
    field->setPlaceholderText(name);
    return field;
}

} // namespace

FindingCard::FindingCard(Workspace& workspace, std::shared_ptr<const Evaluation> evaluation, const FindingGroup& group,
                         const QRect& beside, QWidget* parent)
    : QFrame(parent, Qt::Popup), workspace_(workspace), evaluation_(std::move(evaluation)), group_(group),
      problem_(makeParagraph({}, TextRole::Problem)) {
    setObjectName("finding");
    setAttribute(Qt::WA_DeleteOnClose);
    const Finding& finding = group.first();
    auto* status = new Pill;
    status->setStatus(toneOf(finding), qs(statusOf(finding)));
    QHBoxLayout* head = makeRow();
    head->addWidget(status, 0, Qt::AlignTop);
    head->addWidget(makeParagraph(qs(group.where(12)), TextRole::Heading), 1);
    QVBoxLayout* column = makeColumn(this, 16, 9);
    column->addLayout(head);
    column->addWidget(makeParagraph(qs(formatSentence(finding.message))));
    column->addWidget(new FactList(workingOf(finding, workspace.units())));
    column->addWidget(makeLabel(tr("What would clear it"), TextRole::Section));
    column->addWidget(makeParagraph(qs(formatSentence(finding.action))));
    addFixes(column);
    if (finding.rule->topic != Topic::Checklist) {
        addWaiver(column);
    }
    column->addWidget(problem_);
    problem_->hide();

    // Its figures, and the plan that its buttons edit, would no longer match.
    connect(&workspace, &Workspace::planChanged, this, &QWidget::close);
    connect(&workspace, &Workspace::evaluationChanged, this, &QWidget::close);
    ensurePolished();
    const QSize size(cardWidth, column->totalHeightForWidth(cardWidth));
    const QRect within = parent->screen()->availableGeometry();
    const int above = beside.top() - size.height();
    setGeometry({{std::max(within.left(), beside.right() - cardWidth),
                  beside.bottom() + size.height() <= within.bottom() ? beside.bottom() : std::max(within.top(), above)},
                 size});
    show();
}

void FindingCard::showProblem(const Result<void>& outcome) {
    if (!outcome && !Workspace::isCancellation(outcome.error())) {
        problem_->setText(qs(formatSentence(outcome.error().message)));
        problem_->show();
        resize(cardWidth, layout()->totalHeightForWidth(cardWidth));
    }
}

void FindingCard::addFixes(QVBoxLayout* column) {
    QVBoxLayout* row = makeColumn(nullptr, 0, 6);
    for (const Fix fix : group_.first().fixes) {
        const QString title = qs(titleOf(fix, group_));
        row->addWidget(makeButton(fontMetrics().elidedText(title, Qt::ElideRight, cardWidth - 80),
                                  row->isEmpty() ? ButtonRole::Primary : ButtonRole::Plain,
                                  [this, fix, title] {
                                      showProblem(workspace_.tryApply(
                                          title, applyFix(workspace_.plan(), *evaluation_, group_, fix)));
                                  }),
                       0, Qt::AlignLeft);
    }
    if (row->isEmpty()) {
        row->addWidget(makeButton(tr("Show me where"), ButtonRole::Plain,
                                  [this] {
                                      close();
                                      workspace_.reveal(group_.first());
                                  }),
                       0, Qt::AlignLeft);
    }
    column->addLayout(row);
}

void FindingCard::addWaiver(QVBoxLayout* column) {
    if (group_.first().waiver) {
        column->addWidget(makeButton(tr("Withdraw the waiver"), ButtonRole::Plain,
                                     [this] {
                                         showProblem(workspace_.tryApply(
                                             tr("Withdraw a waiver"), waive(workspace_.plan(), group_, std::nullopt)));
                                     }),
                          0, Qt::AlignLeft);
        return;
    }
    QLineEdit* by = makeField(tr("Accepted by"));
    QLineEdit* reason = makeField(tr("Reason"));
    const auto accept = [=, this] {
        const Acceptance acceptance{by->text().toStdString(), reason->text().toStdString()};
        showProblem(workspace_.tryApply(tr("Waive a finding"), waive(workspace_.plan(), group_, acceptance)));
    };
    connect(by, &QLineEdit::returnPressed, reason, qOverload<>(&QWidget::setFocus));
    connect(reason, &QLineEdit::returnPressed, this, accept);
    QHBoxLayout* row = makeRow(nullptr, 0, 6);
    row->addWidget(by, 2);
    row->addWidget(reason, 3);
    row->addWidget(makeButton(tr("Waive"), ButtonRole::Plain, accept));
    column->addWidget(makeLabel(tr("Or accept it, until it worsens"), TextRole::Section));
    column->addLayout(row);
}

} // namespace rackwright
