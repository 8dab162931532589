#include "ui/pages/matrix/candidate_table.h"

#include "core/design/matrix/matrix_words.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/indicators.h"

#include <QHeaderView>
#include <QPainter>
#include <QScopedValueRollback>
#include <QStyledItemDelegate>

namespace rackwright {

namespace {

/// In the order of tableHeadings. The first takes what the others leave.
constexpr std::array columnWidths{0, 68, 86, 114, 86, 88, 122, 136};
constexpr int scoreColumn = 1;
constexpr int verdictColumn = columnWidths.size() - 1;
constexpr int padding = 9;

Tone toneOfStanding(const Matrix& matrix, const Candidate& candidate) {
    if (candidate.feasible) {
        return matrix.siteAssessed ? Tone::Good : Tone::Neutral;
    }
    return candidate.sizing ? Tone::Warn : Tone::Bad;
}

void drawLine(QPainter& painter, const QRect& area, const QString& text, Qt::Alignment side, const QFont& font,
              Ink ink) {
    painter.setFont(font);
    painter.setPen(theme().colour(ink));
    painter.drawText(area, static_cast<int>(side | Qt::AlignVCenter) | Qt::TextSingleLine,
                     painter.fontMetrics().elidedText(text, Qt::ElideRight, area.width()));
}

/// Two lines a cell. The reason that rules a candidate out runs across the columns of figures.
class CandidateDelegate : public QStyledItemDelegate {
public:
    CandidateDelegate(QTableView* table, const std::vector<CandidateRow>& rows)
        : QStyledItemDelegate(table), table_(table), rows_(rows) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const CandidateRow& row = rows_.at(static_cast<std::size_t>(index.row()));
        const Stacked& cell = row.cells.at(static_cast<std::size_t>(index.column()));
        painter->save();
        painter->setClipRect(option.rect);
        if (option.state.testFlag(QStyle::State_Selected)) {
            painter->fillRect(option.rect, theme().colour(Ink::AccentSoft));
            if (index.column() == 0 && table_->hasFocus()) {
                painter->fillRect(QRect(option.rect.topLeft(), QSize(3, option.rect.height())),
                                  theme().colour(Ink::Accent));
            }
        }
        painter->fillRect(QRect(option.rect.bottomLeft(), option.rect.bottomRight()), theme().colour(Ink::Line));
        const QRect inner = option.rect.adjusted(padding, 5, -padding, -6);
        if (index.column() == verdictColumn) {
            paintPill(*painter, inner, row.tone, qs(cell.figure.words), Qt::AlignRight);
        } else if (index.column() == 0) {
            paintName(*painter, inner, row);
        } else {
            paintFigure(*painter, inner, row, index.column());
        }
        painter->restore();
    }

private:
    static QRect upper(const QRect& area) { return area.adjusted(0, 0, 0, -area.height() / 2 + 1); }
    static QRect lower(const QRect& area) { return area.adjusted(0, area.height() / 2 + 1, 0, 0); }
    static QFont smallFont(bool bold = false) { return theme().font(theme().size("caption"), bold); }

    static void paintName(QPainter& painter, const QRect& inner, const CandidateRow& row) {
        const Stacked& cell = row.cells.front();
        drawLine(painter, upper(inner), qs(cell.figure.words), Qt::AlignLeft,
                 theme().font(theme().size("body"), row.sized), row.reason.isEmpty() ? Ink::Text : Ink::Muted);
        QRect detail = lower(inner);
        if (row.inPlan) {
            const QString mark = QObject::tr("In the plan");
            drawLine(painter, detail, mark, Qt::AlignLeft, smallFont(true), Ink::Accent);
            detail.setLeft(detail.left() + painter.fontMetrics().horizontalAdvance(mark) + 8);
        }
        drawLine(painter, detail, qs(cell.detail), Qt::AlignLeft, smallFont(), Ink::Muted);
    }

    void paintFigure(QPainter& painter, const QRect& inner, const CandidateRow& row, int column) const {
        const Stacked& cell = row.cells.at(static_cast<std::size_t>(column));
        QRect across = inner;
        across.setLeft(table_->columnViewportPosition(scoreColumn) + padding);
        across.setRight(table_->columnViewportPosition(verdictColumn) - padding);
        if (!row.sized) {
            painter.setFont(smallFont());
            painter.setPen(theme().colour(Ink::Muted));
            const bool whole = painter.boundingRect(across, Qt::TextWordWrap, row.reason).height() <= across.height();
            painter.drawText(across, (whole ? Qt::AlignVCenter : Qt::AlignTop) | Qt::TextWordWrap, row.reason);
            return;
        }
        const bool feasible = row.reason.isEmpty();
        drawLine(painter, upper(inner), qs(cell.figure.words), Qt::AlignRight,
                 theme().font(theme().size("body"), column == scoreColumn), feasible ? Ink::Text : Ink::Muted);
        if (!feasible) {
            drawLine(painter, lower(across), row.reason, Qt::AlignLeft, smallFont(), Ink::Warn);
        } else if (column == scoreColumn) {
            paintBar(painter, QRectF(inner.left(), lower(inner).center().y() - 2, inner.width(), 5), row.score / 100,
                     Ink::Accent);
            if (row.moved != 0) {
                drawLine(painter, upper(inner), (row.moved > 0 ? "↑" : "↓") + QString::number(std::abs(row.moved)),
                         Qt::AlignLeft, smallFont(true), row.moved > 0 ? Ink::Good : Ink::Muted);
            }
        } else {
            drawLine(painter, lower(inner.adjusted(-padding, 0, 0, 0)), qs(cell.detail), Qt::AlignRight, smallFont(),
                     Ink::Muted);
        }
    }

    QTableView* table_;
    const std::vector<CandidateRow>& rows_;
};

} // namespace

CandidateTable::CandidateTable(std::function<void(const std::string&)> choose) : RowsView(tr("Candidates"), {}, 45) {
    setEmptyText(tr("No system matches."));
    setItemDelegate(new CandidateDelegate(this, rows_));
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    horizontalHeader()->setSectionsClickable(false);
    onCurrentRow([this, choose = std::move(choose)](int row) {
        if (!updating_ && row >= 0) {
            choose(std::string(rows_.at(static_cast<std::size_t>(row)).system));
        }
    });
}

RowsView::Cell CandidateTable::cellAt(int row, int column) const {
    const CandidateRow& candidate = rows_.at(static_cast<std::size_t>(row));
    const Stacked& name = candidate.cells.front();
    const Stacked& cell = candidate.cells.at(static_cast<std::size_t>(column));
    return {.text = qs(cell.figure.words),
            .tip = (qs(name.figure.words + "\n" + name.detail + "\n" + (column > 0 ? cell.detail + "\n" : "")) +
                    candidate.reason)
                       .trimmed(),
            .value = cell.figure,
            .description = candidate.reason.isEmpty() ? qs(cell.detail) : candidate.reason};
}

void CandidateTable::setCandidates(const Matrix& matrix, const std::vector<const Candidate*>& shown,
                                   std::string_view selected, const std::map<std::string, int>& moves) {
    const QScopedValueRollback updating(updating_, true);
    std::vector<CandidateRow> rows;
    for (const Candidate* candidate : shown) {
        rows.push_back({candidate->system, tableRow(matrix, *candidate),
                        candidate->feasible ? QString() : qs(candidate->reason + "."), candidate->sizing.has_value(),
                        candidate->serversInPlan > 0, candidate->score, toneOfStanding(matrix, *candidate),
                        moves.contains(candidate->system) ? moves.at(candidate->system) : 0});
    }
    const auto found = std::ranges::find(rows, selected, &CandidateRow::system);
    const int row = found == rows.end() ? -1 : static_cast<int>(found - rows.begin());
    rows_ = std::move(rows);
    // New headings would lose the scroll position under a slider.
    if (titles_ != tableHeadings(matrix)) {
        titles_ = tableHeadings(matrix);
        std::vector<Heading> headings;
        for (const std::string& title : titles_) {
            headings.push_back({qs(title), columnWidths.at(headings.size()), !headings.empty()});
        }
        setHeadings(std::move(headings));
    }
    setRows(static_cast<int>(rows_.size()), std::bind_front(&CandidateTable::cellAt, this));
    if (row != currentIndex().row() || !selectionModel()->hasSelection()) {
        selectionModel()->setCurrentIndex(model()->index(row, 0),
                                          QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    }
}

} // namespace rackwright
