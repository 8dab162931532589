#include "ui/widgets/findings_table.h"

#include "core/base/format.h"
#include "core/document/blocks/finding_blocks.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/finding_card.h"

#include <QKeyEvent>

namespace rackwright {

FindingsTable::FindingsTable(Workspace& workspace, std::vector<Resource> resources)
    : RowsView(tr("Findings"),
               {{tr("Findings"), 132}, {tr("Where"), 110}, {tr("What was found")}, {{}, 150, true}, {{}, 68, true}},
               38),
      workspace_(workspace) {
    viewport()->setCursor(Qt::PointingHandCursor);
    const auto reread = [this, resources = std::move(resources)] {
        evaluation_ = workspace_.sharedEvaluation();
        groups_.clear();
        for (const FindingGroup& group : evaluation_->findings) {
            if (resources.empty() || std::ranges::count(resources, group.first().resource) > 0) {
                groups_.push_back(&group);
            }
        }
        setRows(static_cast<int>(groups_.size()), std::bind_front(&FindingsTable::cellAt, this));
        fitColumns();
    };
    const auto reveal = [this](const QModelIndex& index) { workspace_.reveal(groupAt(index.row()).first()); };
    connect(&workspace, &Workspace::evaluationChanged, this, reread);
    connect(this, &QTableView::clicked, this, [this, reveal](const QModelIndex& index) {
        index.column() == More ? openCard(index.row()) : reveal(index);
    });
    connect(this, &QTableView::activated, this, [reveal](const QModelIndex& index) {
        if (index.column() != More) {
            reveal(index);
        }
    });
    reread();
}

RowsView::Cell FindingsTable::cellAt(int row, int column) const {
    const FindingGroup& group = groupAt(row);
    const Finding& finding = group.first();
    const auto tip = [&] {
        return qs(group.where(12) + "\n" + formatSentence(finding.message) + "\n" + formatSentence(finding.action));
    };
    switch (column) {
    case Status: return {qs(statusOf(finding)), toneOf(finding)};
    case Where: return {.text = qs(group.where(1)), .tip = tip()};
    case Figures: return {qs(figuresOf(finding))};
    case More: return {.text = finding.fixes.empty() || finding.waiver ? tr("Details") : tr("Fix…"), .link = true};
    default: return {.text = qs(formatSentence(finding.message)), .tip = tip()};
    }
}

void FindingsTable::openCard(int row) {
    // A fix is worked out from the evaluation, so that must be of the plan as it is now.
    if (!workspace_.evaluating()) {
        const QRect cell = visualRect(model()->index(row, More));
        new FindingCard(workspace_, evaluation_, groupAt(row), {viewport()->mapToGlobal(cell.topLeft()), cell.size()},
                        this);
    }
}

void FindingsTable::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Space && currentIndex().isValid()) {
        openCard(currentIndex().row());
    } else {
        RowsView::keyPressEvent(event);
    }
}

void FindingsTable::fitColumns() {
    constexpr int roomForFigures = 760;
    const bool anyFigures =
        std::ranges::any_of(groups_, [](const FindingGroup* group) { return !figuresOf(group->first()).empty(); });
    setColumnHidden(Figures, !anyFigures || width() < roomForFigures);
}

void FindingsTable::resizeEvent(QResizeEvent* event) {
    fitColumns();
    RowsView::resizeEvent(event);
}

} // namespace rackwright
