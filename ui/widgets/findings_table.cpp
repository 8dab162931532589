#include "ui/widgets/findings_table.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/finding_card.h"
#include "ui/workspace/findings_model.h"

#include <QHeaderView>
#include <QKeyEvent>

namespace rackwright {

FindingsTable::FindingsTable(Workspace& workspace, std::vector<Resource> resources)
    : workspace_(workspace), findings_(new FindingsModel(this, std::move(resources))) {
    setModel(findings_);
    dressTable(this, 38);
    setAccessibleName(FindingsModel::tr("Findings"));
    setColumnWidth(FindingsModel::Status, 132);
    setColumnWidth(FindingsModel::Where, 110);
    setColumnWidth(FindingsModel::Figures, 150);
    setColumnWidth(FindingsModel::More, 68);
    horizontalHeader()->setSectionResizeMode(FindingsModel::Message, QHeaderView::Stretch);
    viewport()->setCursor(Qt::PointingHandCursor);

    const auto reread = [this] {
        findings_->setEvaluation(workspace_.sharedEvaluation());
        fitColumns();
    };
    const auto reveal = [this](const QModelIndex& index) {
        workspace_.reveal(findings_->groupAt(index.row()).first());
    };
    connect(&workspace, &Workspace::evaluationChanged, this, reread);
    connect(this, &QTableView::clicked, this, [this, reveal](const QModelIndex& index) {
        index.column() == FindingsModel::More ? openCard(index.row()) : reveal(index);
    });
    connect(this, &QTableView::activated, this, [reveal](const QModelIndex& index) {
        if (index.column() != FindingsModel::More) {
            reveal(index);
        }
    });
    reread();
}

void FindingsTable::openCard(int row) {
    // A fix is worked out from the evaluation, so that must be of the plan as it is now.
    if (!workspace_.evaluating()) {
        const QRect cell = visualRect(findings_->index(row, FindingsModel::More));
        new FindingCard(workspace_, findings_->evaluation(), findings_->groupAt(row),
                        {viewport()->mapToGlobal(cell.topLeft()), cell.size()}, this);
    }
}

void FindingsTable::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Space && currentIndex().isValid()) {
        openCard(currentIndex().row());
    } else {
        QTableView::keyPressEvent(event);
    }
}

void FindingsTable::fitColumns() {
    constexpr int roomForFigures = 760;
    bool anyFigures = false;
    for (int row = 0; row < findings_->rowCount() && !anyFigures; ++row) {
        anyFigures = !findings_->index(row, FindingsModel::Figures).data().toString().isEmpty();
    }
    setColumnHidden(FindingsModel::Figures, !anyFigures || width() < roomForFigures);
}

void FindingsTable::resizeEvent(QResizeEvent* event) {
    fitColumns();
    QTableView::resizeEvent(event);
}

} // namespace rackwright
