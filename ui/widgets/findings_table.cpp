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
    setEmptyText(tr("The checks found nothing."));
    viewport()->setCursor(Qt::PointingHandCursor);
    const auto reread = [this, resources = std::move(resources)] {
        evaluation_ = workspace_.sharedEvaluation();
        groups_.clear();
        lacking_.clear();
        for (const FindingGroup& group : evaluation_->findings) {
            if (resources.empty() || std::ranges::count(resources, group.first().resource) > 0) {
                (lacksFigure(group.first()) ? lacking_ : groups_).push_back(&group);
            }
        }
        places_.clear();
        setRows(static_cast<int>(groups_.size()) + (lacking_.empty() ? 0 : 1),
                std::bind_front(&FindingsTable::cellAt, this));
        fitColumns();
    };
    const auto reveal = [this](const QModelIndex& index) {
        isLacking(index.row()) ? workspace_.showPage(PageId::Missing) : workspace_.reveal(groupAt(index.row()).first());
    };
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

RowsView::Cell FindingsTable::lackingCell(int column) const {
    QStringList messages;
    for (const FindingGroup* group : std::span(lacking_).first(std::min<std::size_t>(lacking_.size(), 12))) {
        messages.append(qs(formatSentence(group->first().message)));
    }
    switch (column) {
    case Status: return {tr("Missing data"), Tone::Neutral};
    case Message:
        return {.text = tr("%1 on figures that are not stated yet.")
                            .arg(qs(formatCount(static_cast<double>(lacking_.size()), "check waits", "checks wait"))),
                .tip = messages.join('\n')};
    case More: return {.text = tr("Fill in"), .link = true};
    default: return {};
    }
}

RowsView::Cell FindingsTable::cellAt(int row, int column) const {
    if (isLacking(row)) {
        return lackingCell(column);
    }
    const FindingGroup& group = groupAt(row);
    const Finding& finding = group.first();
    auto places = places_.find(row);
    if (places == places_.end()) {
        places = places_.emplace(row, Places{group.where(1), group.where(12)}).first;
    }
    const auto tip = [&] {
        return qs(places->second.full + "\n" + formatSentence(finding.message) + "\n" + formatSentence(finding.action));
    };
    switch (column) {
    case Status: return {qs(statusOf(finding)), toneOf(finding)};
    case Where: return {.text = qs(places->second.brief), .tip = tip()};
    case Figures: return {qs(figuresOf(finding, evaluation_->shownIn()))};
    case More: return {.text = finding.fixes.empty() || finding.waiver ? tr("Details") : tr("Fix…"), .link = true};
    default: return {.text = qs(formatSentence(finding.message)), .tip = tip()};
    }
}

void FindingsTable::openCard(int row) {
    if (isLacking(row)) {
        workspace_.showPage(PageId::Missing);
    } else if (!workspace_.evaluating()) {
        // A fix is worked out from the evaluation, so that must be of the plan as it is now.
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
