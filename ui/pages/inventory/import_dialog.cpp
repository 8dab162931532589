#include "ui/pages/inventory/import_dialog.h"

#include "core/base/format.h"
#include "ui/pages/inventory/column_grid.h"
#include "ui/pages/inventory/kept_choices.h"
#include "ui/pages/inventory/model_cells.h"
#include "ui/pages/inventory/rack_strip.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/indicators.h"
#include "ui/widgets/question_list.h"
#include "ui/widgets/tab_row.h"

#include <QCheckBox>
#include <QComboBox>
#include <QSplitter>
#include <QStackedWidget>

#include <algorithm>
#include <set>

namespace rackwright {
namespace {

using inventory::ChangeKind;

enum Tab { RacksTab, RowsTab, ModelsTab, ChangesTab };

QComboBox* makeBox(const QString& name) {
    QComboBox* box = makeChoiceBox(name);
    box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    box->setMaximumWidth(480);
    return box;
}

std::set<std::string> typesIn(const std::vector<Shared<Rack>>& racks, const std::vector<Device>& unracked) {
    std::set<std::string> types;
    const auto add = [&](const Device& device) { types.insert(device.type->info.id); };
    std::ranges::for_each(unracked, add);
    for (const Shared<Rack>& rack : racks) {
        std::ranges::for_each(rack->devices, add);
    }
    return types;
}

/// A bar of controls above a view.
QWidget* makeCard(QLayout* bar, QWidget* view) {
    auto* card = new QWidget;
    dress(card, Surface::Card);
    QVBoxLayout* column = makeColumn(card, 10, 4);
    column->addLayout(bar);
    column->addWidget(view, 1);
    return card;
}

Tone toneOf(ChangeKind kind) {
    if (kind == ChangeKind::Removed) {
        return Tone::Bad;
    }
    return kind == ChangeKind::Added || kind == ChangeKind::Installed ? Tone::Good : Tone::Warn;
}

} // namespace

ImportDialog::ImportDialog(Workbooks books, std::vector<Target> targets, Catalog library, QWidget* parent)
    : QDialog(parent), books_(std::move(books)), targets_(std::move(targets)), library_(std::move(library)),
      choices_(keptChoicesFor(books_)), headline_(makeParagraph(tr("Reading…"), TextRole::Title)),
      account_(makeParagraph({}, TextRole::Muted)), questions_(new QuestionList) {
    setWindowTitle(tr("Import %1").arg(qs(books_->front().name)));
    resize(parent->size().boundedTo({1320, 920}) - QSize(48, 40));
    auto* halves = new QSplitter(Qt::Vertical);
    halves->setObjectName("gap");
    halves->setChildrenCollapsible(false);
    halves->setHandleWidth(10);
    halves->addWidget(makeSheetCard());
    halves->addWidget(makeResultCard());
    halves->setSizes({4500, 5500});
    QVBoxLayout* column = makeColumn(this, 16, 4);
    column->addWidget(headline_);
    column->addWidget(account_);
    column->addWidget(questions_);
    column->addSpacing(4);
    column->addWidget(halves, 1);
    column->addSpacing(6);
    column->addLayout(makeFooter());
    for (QPushButton* button : findChildren<QPushButton*>()) {
        button->setAutoDefault(false);
    }
    accept_->setDefault(true);
    connect(questions_, &QuestionList::answered, this, [this](const std::string& key, const std::string& answer) {
        choices_.answers[key] = answer;
        reread();
    });

    reread();
}

QWidget* ImportDialog::makeSheetCard() {
    tables_ = makeBox(tr("Table"));
    headingRow_ = makeBox(tr("Headings"));
    form_ = makeParagraph({}, TextRole::Caption);
    guessAgain_ = makeButton(tr("Guess again"), ButtonRole::Link, [this] {
        choices_ = {};
        reread();
    });
    grid_ = new ColumnGrid([this](const inventory::Columns& columns) {
        choices_.mapping.bySignature[shownTable()->signature()] = columns;
        reread();
    });
    connect(tables_, &QComboBox::activated, this, &ImportDialog::showTable);
    connect(headingRow_, &QComboBox::activated, this, [this] {
        const inventory::SheetTable* table = shownTable();
        choices_.mapping.headingRows[inventory::placeOf(*table->book, *table->sheet)] =
            headingRow_->currentData().toInt();
        reread();
    });
    QHBoxLayout* bar = makeRow();
    bar->addWidget(tables_);
    bar->addWidget(headingRow_);
    bar->addWidget(form_, 1);
    bar->addWidget(guessAgain_);
    return makeCard(bar, grid_);
}

QWidget* ImportDialog::makeResultCard() {
    racks_ = new RackStrip;
    notes_ = new RowsView(tr("Rows left out or flagged"),
                          {{tr("Result"), 112}, {tr("Where"), 240}, {tr("Rows"), 180}, {tr("Why")}});
    models_ = new RowsView(tr("Models found"), modelHeadings());
    changes_ = new RowsView(tr("Changes"), {{tr("Change"), 120}, {tr("Name"), 240}, {tr("Detail")}});
    connect(notes_, &RowsView::clicked, this, [this](const QModelIndex& index) { revealNote(index.row()); });
    auto* stack = new QStackedWidget;
    for (QWidget* view : std::initializer_list<QWidget*>{racks_, notes_, models_, changes_}) {
        stack->addWidget(view);
    }
    QHBoxLayout* bar = makeRow(nullptr, 0, 2);
    tabs_ = addTabs(bar, {tr("Racks"), tr("Rows"), tr("Models"), tr("Changes")},
                    [stack](int index) { stack->setCurrentIndex(index); });
    bar->addStretch();
    return makeCard(bar, stack);
}

QHBoxLayout* ImportDialog::makeFooter() {
    into_ = makeBox(tr("Import into"));
    for (const Target& target : targets_) {
        into_->addItem(target.label);
    }
    keepMissing_ = new QCheckBox;
    keepMissing_->setAccessibleName(tr("Keep missing devices"));
    remember_ = new QCheckBox(tr("Keep my corrections for files with these headings"));
    remember_->setChecked(true);
    accept_ = makeButton(tr("Import"), ButtonRole::Primary, [this] { accept(); });
    connect(into_, &QComboBox::activated, this, &ImportDialog::reread);
    connect(keepMissing_, &QCheckBox::clicked, this, &ImportDialog::reread);
    QHBoxLayout* row = makeRow(nullptr, 0, 12);
    row->addWidget(into_);
    row->addWidget(keepMissing_);
    row->addWidget(remember_);
    row->addStretch();
    row->addWidget(makeButton(tr("Cancel"), ButtonRole::Plain, [this] { reject(); }));
    row->addWidget(accept_);
    if (targets_.size() < 2) {
        into_->hide();
    }
    keepMissing_->hide();
    remember_->hide();
    return row;
}

std::size_t ImportDialog::target() const {
    return static_cast<std::size_t>(into_->currentIndex());
}

void ImportDialog::accept() {
    if (reading_.import && !busy()) {
        keepChoices(*reading_.inventory.tables, remember_->isChecked() ? choices_ : inventory::Choices());
        QDialog::accept();
    }
}

void ImportDialog::reread() {
    accept_->setEnabled(false);
    const auto missing = keepMissing_->isChecked() ? inventory::Missing::Keep : inventory::Missing::Remove;
    const auto read = [books = books_, choices = choices_, plan = targets_.at(target()).plan, library = library_,
                       missing] {
        Reading reading;
        Result<inventory::Inventory> found = inEncodingOf(books, choices.answers).and_then([&](const Workbooks& again) {
            return readInventory(again, plan.catalog.over(library), choices);
        });

        if (found) {
            reading.inventory = {.books = found->books, .tables = found->tables};
            reading.questions = found->asker.questions();
        }
        reading.import = found.and_then(inventory::checkIsInventory).map([&] {
            return importInventory(std::move(*found), plan, library, missing);
        });
        if (!reading.import) {
            reading.inventory.notes = found ? found->notes : std::vector<inventory::Note>();
            return reading;
        }
        reading.questions = reading.import->questions;
        reading.notes = groupedNotes(*reading.import);
        reading.models = reviewModels(reading.import->plan);
        const std::set<RackId> named(reading.import->racks.begin(), reading.import->racks.end());
        reading.racks = allRacks(siteOf(reading.import->plan));
        std::erase_if(reading.racks, [&](const Shared<Rack>& rack) { return !named.contains(rack->id); });
        std::erase_if(reading.models, [used = typesIn(reading.racks, reading.import->plan.baseline.unracked)](
                                          const ModelReview& model) { return !used.contains(model.type->info.id); });
        return reading;
    };
    reader_.start(read, [this](Reading fresh) {
        // A refusal that leaves no tables must not take away the means to mend it.
        if (!fresh.inventory.tables) {
            fresh.inventory = reading_.inventory;
        }
        reading_ = std::move(fresh);
        showReading();
    });
}

const inventory::SheetTable* ImportDialog::shownTable() const {
    const int index = tables_->currentIndex();
    return index < 0 ? nullptr : &reading_.inventory.tables->at(static_cast<std::size_t>(index));
}

void ImportDialog::showReading() {
    const Result<inventory::Import>& import = reading_.import;
    headline_->setText(import ? qs(headlineOf(*import)) : tr("Nothing can be imported yet"));
    account_->setText(import ? qs(accountOf(*import)) : qs(formatSentence(import.error().message)));
    accept_->setEnabled(import.has_value());
    const bool corrected = !choices_.mapping.bySignature.empty() || !choices_.answers.empty();
    remember_->setVisible(corrected);
    guessAgain_->setVisible(corrected || !choices_.mapping.headingRows.empty());
    keepMissing_->setVisible(import && import->missing > 0);
    keepMissing_->setText(
        tr("Keep the %1 that it no longer lists").arg(qs(formatCount(import ? import->missing : 0, "device"))));

    const int before = tables_->currentIndex();
    tables_->clear();
    if (const auto& tables = reading_.inventory.tables; tables && !tables->empty()) {
        for (const inventory::SheetTable& table : *tables) {
            tables_->addItem(qs(titleOf(table)));
        }
        const auto best = std::ranges::min_element(*tables, {}, &inventory::SheetTable::kind) - tables->begin();
        tables_->setCurrentIndex(before >= 0 && before < tables_->count() ? before : static_cast<int>(best));
    }
    showTable();
    questions_->setReading(reading_.inventory.books ? *reading_.inventory.books : *books_, reading_.questions);

    showResults();
    if (!std::exchange(shownBefore_, true) && import) {
        accept_->setFocus();
        tabs_->button(import->changes.empty() ? RacksTab : ChangesTab)->setChecked(true);
    }
}

void ImportDialog::showTable() {
    const inventory::SheetTable* table = shownTable();
    headingRow_->setEnabled(table != nullptr);
    if (table != nullptr) {
        form_->setText(qs(table->book->form));
        showHeadingRow(*table);
        grid_->setTable(reading_.inventory, static_cast<std::size_t>(tables_->currentIndex()),
                        reading_.import ? reading_.import->notes : reading_.inventory.notes);
    }
}

void ImportDialog::showHeadingRow(const inventory::SheetTable& table) {
    constexpr int mostOffered = 30;
    const int shown = table.headingRow < table.firstRow ? table.headingRow + 1 : 0;
    headingRow_->clear();
    headingRow_->addItem(tr("No headings"), 0);
    for (int row = 1; row <= table.sheet->rows(); ++row) {
        if (row == shown || (row <= mostOffered && !table.sheet->filled(row - 1).empty())) {
            headingRow_->addItem(tr("Headings in row %1").arg(row), row);
        }
    }
    headingRow_->setCurrentIndex(headingRow_->findData(shown));
}

void ImportDialog::showResults() {
    const Result<inventory::Import>& import = reading_.import;
    racks_->setRacks(reading_.racks, import ? import->plan.baseline.standards : Standards());
    notes_->setRows(static_cast<int>(reading_.notes.size()), [this](int row, int column) -> RowsView::Cell {
        const inventory::NoteGroup& note = reading_.notes.at(static_cast<std::size_t>(row));
        if (column == 0) {
            return {note.imported ? tr("Flagged") : tr("Left out"), note.imported ? Tone::Warn : Tone::Neutral};
        }
        return {qs(std::array{note.place, note.rows, note.reason}.at(static_cast<std::size_t>(column - 1)))};
    });
    models_->setRows(static_cast<int>(reading_.models.size()), [this](int row, int column) {
        RowsView::Cell cell = modelCell(reading_.models.at(static_cast<std::size_t>(row)), column, library_,
                                        {.units = this->import().plan.baseline.standards.shownIn});
        cell.editable.reset();
        return cell;
    });
    const int changes = import ? static_cast<int>(import->changes.size()) : 0;
    changes_->setRows(changes, [this](int row, int column) -> RowsView::Cell {
        const inventory::Change& change = reading_.import->changes.at(static_cast<std::size_t>(row));
        return column == 0 ? RowsView::Cell{qs(labelOf(change.kind)), toneOf(change.kind)}
                           : RowsView::Cell{qs(column == 1 ? change.name : change.detail)};
    });
    const auto title = [this](Tab tab, const QString& text, std::size_t count) {
        tabs_->button(tab)->setText(text + " · " + qs(formatNumber(static_cast<double>(count))));
    };
    title(RacksTab, tr("Racks"), reading_.racks.size());
    title(RowsTab, tr("Notes on rows"), reading_.notes.size());
    title(ModelsTab, tr("Models"), reading_.models.size());
    title(ChangesTab, tr("Changes"), static_cast<std::size_t>(changes));
    const bool hadRacks = !allRacks(targets_.at(target()).plan.baseline).empty();
    tabs_->button(ChangesTab)->setVisible(hadRacks);
    if (!hadRacks && tabs_->checkedId() == ChangesTab) {
        tabs_->button(RacksTab)->setChecked(true);
    }
}

void ImportDialog::revealNote(int row) {
    const inventory::NoteGroup& note = reading_.notes.at(static_cast<std::size_t>(row));
    for (int index = 0; const inventory::SheetTable& table : *reading_.inventory.tables) {
        if (inventory::placeOf(*table.book, *table.sheet) == note.place && note.firstRow > table.firstRow &&
            note.firstRow <= table.endRow) {
            tables_->setCurrentIndex(index);
            showTable();
            grid_->showSheetRow(note.firstRow);
            return;
        }
        ++index;
    }
}

} // namespace rackwright
