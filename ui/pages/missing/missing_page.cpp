#include "ui/pages/missing/missing_page.h"

#include "core/base/typed_text.h"
#include "core/document/blocks/missing_blocks.h"
#include "ui/render/qt_text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/field_rows.h"
#include "ui/widgets/field_table.h"

#include <QLabel>

namespace rackwright {

MissingPage::MissingPage(Workspace& workspace)
    : Page(workspace), title_(makeParagraph({}, TextRole::Title)), detail_(makeParagraph({}, TextRole::Muted)),
      table_(new RowsView(
          tr("Missing figures"),
          {{tr("Priority"), 112}, {tr("For"), 200}, {tr("Figure"), 185}, {tr("Value"), 165}, {tr("Why it is needed")}},
          38)) {
    QVBoxLayout* column = makeColumn(this, 16, 6);
    column->addWidget(title_);
    column->addWidget(detail_);
    column->addSpacing(4);
    addCard(column, {}, 1)->addWidget(table_);
    column->addWidget(
        makeParagraph(tr("Type a value and press Enter. Select several rows to give them all the same value, or paste "
                         "a column from a spreadsheet. A figure left empty is never counted as a pass."),
                      TextRole::Caption));
    setFocusProxy(table_);
    table_->setCommit([this](const RowsView::Edits& edits) { return commit(edits); });
    // Only values can be typed, so a click anywhere in a row goes to its value.
    connect(table_->selectionModel(), &QItemSelectionModel::currentChanged, this, [this](const QModelIndex& current) {
        if (current.isValid() && current.column() != Value) {
            table_->selectionModel()->setCurrentIndex(current.siblingAtColumn(Value), QItemSelectionModel::NoUpdate);
        }
    });
    connect(&workspace, &Workspace::planReplaced, this, [this] {
        table_->setRows(0, {});
        figures_.clear();
    });
    refreshOn(&Workspace::evaluationChanged);
}

void MissingPage::showEvent(QShowEvent* event) {
    table_->setRows(0, {});
    figures_.clear();
    Page::showEvent(event);
    refresh();
}

void MissingPage::refresh() {
    table_->viewport()->update();
    if (!workspace().evaluating()) {
        lister_.start([plan = workspace().plan(), evaluation = workspace().sharedEvaluation(),
                       catalog = workspace().catalog()] { return missingData(plan, *evaluation, catalog); },
                      [this](std::vector<MissingFigure> missing) { showFigures(std::move(missing)); });
    }
}

void MissingPage::showFigures(std::vector<MissingFigure> missing) {
    const Headline headline = headlineOf(missing);
    title_->setText(qs(headline.title));
    detail_->setText(qs(headline.detail));
    std::set<std::string> listed;
    for (const MissingFigure& figure : figures_) {
        listed.insert(figure.id);
    }
    std::erase_if(missing, [&](const MissingFigure& figure) { return listed.contains(figure.id); });
    std::ranges::move(missing, std::back_inserter(figures_));
    table_->setRows(static_cast<int>(figures_.size()), std::bind_front(&MissingPage::cellAt, this));
    if (!table_->currentIndex().isValid()) {
        table_->setCurrentIndex(table_->model()->index(0, Value));
    }
}

RowsView::Cell MissingPage::cellAt(int row, int column) const {
    const MissingFigure& figure = figures_.at(static_cast<std::size_t>(row));
    const std::string value = figure.read(workspace().plan());
    const std::string unit(figure.field.rule.shownIn(workspace().units()).name);
    const QString prompt =
        unit.empty() || unit == "fraction" ? tr("Type it here") : tr("Type it here (%1)").arg(qs(unit));
    switch (column) {
    case Priority:
        return value.empty() ? RowsView::Cell{qs(labelOf(figure.stake)), toneOf(figure.stake)}
                             : RowsView::Cell{tr("Entered"), Tone::Good};
    case Where: return {qs(figure.where)};
    case Figure: return {.text = qs(figure.field.label), .tip = qs(figure.field.help), .bold = value.empty()};
    case Value:
        return fieldCell(figure.field, value, workspace().notation(),
                         figure.field.choices.empty() ? prompt : tr("Choose…"));
    default: return {.text = value.empty() ? qs(figure.consequence) : QString(), .muted = true};
    }
}

bool MissingPage::commit(const RowsView::Edits& edits) {
    Result<Plan> plan = workspace().plan();
    for (const RowsView::Edit& edit : edits) {
        const MissingFigure& figure = figures_.at(static_cast<std::size_t>(edit.row));
        plan = plan.and_then([&](const Plan& soFar) {
            return readTyped(edit.text.toStdString(), figure.field, workspace().notation())
                .and_then([&](const std::string& value) { return figure.write(soFar, value, workspace().catalog()); })
                .map_error([&](const Error& error) { return error.at(figure.where + ", " + figure.field.label); });
        });
    }
    return workspace().apply(edits.size() == 1
                                 ? changeOf(qs(figures_.at(static_cast<std::size_t>(edits.front().row)).field.label))
                                 : tr("Fill in missing data"),
                             plan);
}

} // namespace rackwright
