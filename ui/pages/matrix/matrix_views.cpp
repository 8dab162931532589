#include "ui/pages/matrix/matrix_views.h"

#include "core/design/matrix/matrix_plots.h"
#include "core/design/matrix/matrix_words.h"
#include "core/workload/profiles.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/rows_view.h"

#include <QComboBox>
#include <QHeaderView>
#include <QStyledItemDelegate>

namespace rackwright {
namespace {

constexpr int labelWidth = 170;
constexpr int rowHeight = 25;

} // namespace

Comparison::Comparison(const std::function<void(const std::string&)>& choose)
    : table_(new RowsView(tr("Comparison"), {{{}, labelWidth}, {}, {}, {}}, rowHeight)) {
    dress(this, Surface::Card);
    QVBoxLayout* column = makeColumn(this, 10, 6);
    QHBoxLayout* header = makeRow();
    header->addSpacing(labelWidth);
    for (std::size_t index = 0; index < columns; ++index) {
        auto* box = choosers_.at(index) = new QComboBox;
        box->setAccessibleName(tr("System in column %1").arg(index + 1));
        box->setItemDelegate(new QStyledItemDelegate(box));
        box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        box->setMaxVisibleItems(16);
        connect(box, &QComboBox::activated, this, [this, index, box, choose] {
            systems_.at(index) = box->currentData().toString().toStdString();
            fill();
            if (index == 0) {
                choose(systems_.front());
            }
        });
        header->addWidget(box, 1);
    }
    column->addLayout(header);
    table_->horizontalHeader()->hide();
    table_->setWordWrap(true);
    column->addWidget(table_, 1);
}

void Comparison::startFrom(const Matrix& matrix, std::string_view chosen) {
    systems_ = {std::string(chosen)};
    std::size_t next = 1;
    for (const Candidate* rival : contendersOf(matrix, chosen, columns)) {
        if (rival->system != chosen && next < columns) {
            systems_.at(next++) = rival->system;
        }
    }
    setMatrix(matrix);
}

void Comparison::setMatrix(const Matrix& matrix) {
    matrix_ = matrix;
    for (std::size_t index = 0; index < columns; ++index) {
        QComboBox* box = choosers_.at(index);
        box->clear();
        for (const Candidate& candidate : matrix_.candidates) {
            box->addItem(qs(candidate.name), qs(candidate.system));
        }
        box->setCurrentIndex(box->findData(qs(systems_.at(index))));
    }
    fill();
}

void Comparison::fill() {
    std::array<Working, columns> facts;
    Working labels;
    bool feasible = true;
    for (std::size_t index = 0; index < columns; ++index) {
        if (const Candidate* candidate = findCandidate(matrix_, systems_.at(index))) {
            labels = facts.at(index) = factsOf(matrix_, *candidate);
            feasible = feasible && candidate->feasible;
        }
    }
    table_->setRows(static_cast<int>(labels.size()),
                    [facts, labels](std::size_t row, std::size_t column) -> RowsView::Cell {
                        if (column == 0) {
                            return {.text = qs(labels.at(row).label), .bold = true};
                        }
                        return {facts.at(column - 1).empty() ? QString() : qs(facts.at(column - 1).at(row).value)};
                    });
    // The first row may hold a whole reason.
    table_->setRowHeight(0, feasible ? rowHeight : 3 * rowHeight);
}

ReferenceView::ReferenceView()
    : table_(new RowsView(tr("Reference"),
                          {{tr("Workload"), labelWidth},
                           {tr("Memory")},
                           {tr("Compute")},
                           {tr("Interconnect")},
                           {tr("Latency")},
                           {tr("Where to host it"), 230}},
                          47)) {
    dress(this, Surface::Card);
    QVBoxLayout* column = makeColumn(this, 10, 4);
    table_->setRows(static_cast<int>(allProfiles().size()), [](std::size_t row, std::size_t cell) -> RowsView::Cell {
        const Profile& profile = allProfiles()[row];
        const std::array texts{profile.name,         profile.memory,  profile.compute,
                               profile.interconnect, profile.latency, profile.hosting};
        return {.text = qs(texts.at(cell)), .bold = cell == 0};
    });
    column->addWidget(table_, 1);
    column->addWidget(makeParagraph(
        tr("The default weights follow these rows. Renting suits work that is urgent or occasional, or a team with "
           "nobody to run hardware; owning suits steady use. Compare gives both costs."),
        TextRole::Caption));
}

void ReferenceView::highlight(std::string_view profile) {
    const std::span<const Profile> profiles = allProfiles();
    table_->selectRow(static_cast<int>(std::ranges::find(profiles, profile, &Profile::key) - profiles.begin()));
}

} // namespace rackwright
