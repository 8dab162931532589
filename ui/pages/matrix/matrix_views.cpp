#include "ui/pages/matrix/matrix_views.h"

#include "core/design/matrix/matrix_plots.h"
#include "core/design/matrix/matrix_words.h"
#include "core/workload/profiles.h"
#include "ui/widgets/controls.h"
#include "ui/workspace/item_roles.h"

#include <QComboBox>
#include <QHeaderView>
#include <QStyledItemDelegate>
#include <QTableWidget>

namespace rackwright {
namespace {

constexpr int labelWidth = 170;
constexpr int rowHeight = 25;

void setCell(QTableWidget* table, int row, int column, std::string_view text, bool bold = false) {
    auto* item = new QTableWidgetItem(qs(text));
    item->setFont(theme().font(theme().size("body"), bold));
    item->setToolTip(plainTip(qs(text)));
    table->setItem(row, column, item);
}

QTableWidget* makeTable(const QString& name, int columns, int height) {
    auto* table = new QTableWidget(0, columns);
    table->setAccessibleName(name);
    dressTable(table, height);
    table->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    table->horizontalHeader()->setSectionResizeMode(0, QHeaderView::Fixed);
    table->setColumnWidth(0, labelWidth);
    return table;
}

} // namespace

Comparison::Comparison(const std::function<void(const std::string&)>& choose)
    : table_(makeTable(tr("Comparison"), columns + 1, rowHeight)) {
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
    table_->clearContents();
    for (std::size_t index = 0; index < columns; ++index) {
        const Candidate* candidate = findCandidate(matrix_, systems_.at(index));
        if (candidate == nullptr) {
            continue;
        }
        const Working facts = factsOf(matrix_, *candidate);
        table_->setRowCount(static_cast<int>(facts.size()));
        int row = 0;
        for (const Step& fact : facts) {
            setCell(table_, row, 0, fact.label, true);
            setCell(table_, row++, static_cast<int>(index) + 1, fact.value);
        }
    }
    // The first row may hold a whole reason.
    table_->setRowHeight(0, std::ranges::all_of(systems_,
                                                [this](const std::string& system) {
                                                    const Candidate* candidate = findCandidate(matrix_, system);
                                                    return candidate == nullptr || candidate->feasible;
                                                })
                                ? rowHeight
                                : 3 * rowHeight);
}

ReferenceView::ReferenceView() : table_(makeTable(tr("Reference"), 6, 47)) {
    dress(this, Surface::Card);
    QVBoxLayout* column = makeColumn(this, 10, 4);
    table_->setHorizontalHeaderLabels(
        {tr("Workload"), tr("Memory"), tr("Compute"), tr("Interconnect"), tr("Latency"), tr("Where to host it")});
    table_->horizontalHeader()->setSectionResizeMode(5, QHeaderView::Fixed);
    table_->setColumnWidth(5, 230);
    for (const Profile& profile : allProfiles()) {
        const int row = table_->rowCount();
        table_->insertRow(row);
        int cell = 0;
        for (const std::string_view text :
             {profile.name, profile.memory, profile.compute, profile.interconnect, profile.latency, profile.hosting}) {
            setCell(table_, row, cell, text, cell == 0);
            ++cell;
        }
    }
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
