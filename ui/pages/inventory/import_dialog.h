#pragma once

#include "core/export/output/import_output.h"
#include "core/records/model_review.h"
#include "ui/workspace/background_job.h"

#include <QDialog>

class QButtonGroup;
class QCheckBox;
class QComboBox;
class QHBoxLayout;
class QLabel;
class QPushButton;

namespace rackwright {

class ColumnGrid;
class QuestionList;
class RackStrip;
class RowsView;

/// Shows what spreadsheets would make of a plan, and lets the user correct how they are read.
class ImportDialog : public QDialog {
    Q_OBJECT

public:
    /// A plan that the inventory could go into.
    struct Target {
        QString label;
        Plan plan;
    };

    ImportDialog(Workbooks books, std::vector<Target> targets, Catalog library, QWidget* parent);

    bool busy() const { return reader_.busy(); }
    /// Once it is accepted: the target that was chosen, and that plan with the inventory in it.
    std::size_t target() const;
    const inventory::Import& import() const { return reading_.import.value(); }

    void accept() override;

private:
    /// All that one set of choices gives.
    struct Reading {
        inventory::Inventory inventory;
        Questions questions;

        Result<inventory::Import> import = fail("");
        std::vector<inventory::NoteGroup> notes;
        std::vector<ModelReview> models;
        std::vector<Shared<Rack>> racks;
    };

    QWidget* makeSheetCard();
    QWidget* makeResultCard();
    QHBoxLayout* makeFooter();
    void reread();
    void showReading();
    void showTable();
    void showHeadingRow(const inventory::SheetTable& table);

    void showResults();
    void revealNote(int row);
    const inventory::SheetTable* shownTable() const;

    Workbooks books_;
    std::vector<Target> targets_;
    Catalog library_;
    inventory::Choices choices_;
    Reading reading_;
    bool shownBefore_ = false;

    QLabel* headline_;
    QLabel* account_;
    QuestionList* questions_;
    QComboBox* tables_ = nullptr;
    QComboBox* headingRow_ = nullptr;
    QLabel* form_ = nullptr;
    QPushButton* guessAgain_ = nullptr;
    ColumnGrid* grid_ = nullptr;
    QButtonGroup* tabs_ = nullptr;
    RackStrip* racks_ = nullptr;
    RowsView* notes_ = nullptr;
    RowsView* models_ = nullptr;
    RowsView* changes_ = nullptr;
    QComboBox* into_ = nullptr;
    QCheckBox* keepMissing_ = nullptr;
    QCheckBox* remember_ = nullptr;
    QPushButton* accept_ = nullptr;
    BackgroundJob reader_;
};

} // namespace rackwright
