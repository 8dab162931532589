#include "ui/pages/matrix/candidate_table.h"

#include "core/design/matrix/matrix_words.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/indicators.h"
#include "ui/workspace/item_roles.h"

#include <QHeaderView>
#include <QPainter>
#include <QScopedValueRollback>
#include <QStyledItemDelegate>

namespace rackwright {

struct CandidateRow {
    std::string system;
    std::vector<Stacked> cells;
    QString reason;
    bool sized = false;
    bool inPlan = false;
    double score = 0;
    Tone tone = Tone::Neutral;
    int moved = 0;
};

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
            paintPill(*painter, inner, row.tone, qs(cell.figure), Qt::AlignRight);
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
        drawLine(painter, upper(inner), qs(cell.figure), Qt::AlignLeft, theme().font(theme().size("body"), row.sized),
                 row.reason.isEmpty() ? Ink::Text : Ink::Muted);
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
        drawLine(painter, upper(inner), qs(cell.figure), Qt::AlignRight,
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

class CandidateTable::Rows : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    const std::vector<CandidateRow>& all() const { return rows_; }

    /// Changes rows in place, so that the table keeps its scroll position under a slider.
    void replace(std::vector<std::string> headings, std::vector<CandidateRow> rows) {
        const int count = static_cast<int>(rows.size());
        const int before = rowCount({});
        headings_ = std::move(headings);
        if (count > before) {
            beginInsertRows({}, before, count - 1);
            rows_.insert(rows_.end(), rows.begin() + before, rows.end());
            endInsertRows();
        } else if (count < before) {
            beginRemoveRows({}, count, before - 1);
            rows_.resize(rows.size());
            endRemoveRows();
        }
        rows_ = std::move(rows);
        emit headerDataChanged(Qt::Horizontal, 0, verdictColumn);
        if (count > 0) {
            emit dataChanged(index(0, 0), index(count - 1, verdictColumn));
        }
    }

    int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(rows_.size());
    }
    int columnCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : verdictColumn + 1; }

    QVariant data(const QModelIndex& index, int role) const override {
        if (!index.isValid()) {
            return {};
        }
        const CandidateRow& row = rows_.at(static_cast<std::size_t>(index.row()));
        const Stacked& cell = row.cells.at(static_cast<std::size_t>(index.column()));
        switch (role) {
        case Qt::DisplayRole: return qs(cell.figure);
        case Qt::AccessibleDescriptionRole: return row.reason.isEmpty() ? qs(cell.detail) : row.reason;
        case Qt::ToolTipRole:
            return plainTip(
                (qs(row.cells.front().figure + "\n" + row.cells.front().detail) + "\n" + row.reason).trimmed());
        default: return {};
        }
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        if (orientation == Qt::Horizontal && role == Qt::TextAlignmentRole) {
            return static_cast<int>((section == 0 ? Qt::AlignLeft : Qt::AlignRight) | Qt::AlignVCenter);
        }
        const bool titled = orientation == Qt::Horizontal && role == Qt::DisplayRole && section < std::ssize(headings_);
        return titled ? QVariant(qs(headings_.at(static_cast<std::size_t>(section)))) : QVariant();
    }

private:
    std::vector<std::string> headings_;
    std::vector<CandidateRow> rows_;
};

CandidateTable::CandidateTable(std::function<void(const std::string&)> choose) : rows_(new Rows(this)) {
    setAccessibleName(tr("Candidates"));
    setModel(rows_);
    dressTable(this, 45);
    setItemDelegate(new CandidateDelegate(this, rows_->all()));
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    horizontalHeader()->setSectionsClickable(false);
    horizontalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    horizontalHeader()->setSectionResizeMode(0, QHeaderView::Stretch);
    for (int column = 1; column <= verdictColumn; ++column) {
        setColumnWidth(column, columnWidths.at(static_cast<std::size_t>(column)));
    }
    connect(selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            [this, choose = std::move(choose)](const QModelIndex& current) {
                if (!updating_ && current.isValid()) {
                    choose(std::string(rows_->all().at(static_cast<std::size_t>(current.row())).system));
                }
            });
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
    rows_->replace(tableHeadings(matrix), std::move(rows));
    if (row != currentIndex().row() || !selectionModel()->hasSelection()) {
        selectionModel()->setCurrentIndex(rows_->index(row, 0),
                                          QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    }
}

} // namespace rackwright
