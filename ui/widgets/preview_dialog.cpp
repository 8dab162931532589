#include "ui/widgets/preview_dialog.h"

#include "core/base/format.h"
#include "core/base/text.h"
#include "ui/render/qt_text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/question_list.h"

#include <QLabel>
#include <QPushButton>
#include <QTextDocument>
#include <QVBoxLayout>

namespace rackwright {

PreviewDialog::PreviewDialog(Workbooks books, std::vector<RowsView::Heading> headings, Read read, QWidget* parent)
    : QDialog(parent), books_(std::move(books)), read_(std::move(read)),
      headline_(makeParagraph(tr("Reading…"), TextRole::Title)), account_(makeParagraph({}, TextRole::Muted)),
      questions_(new QuestionList), rows_(new RowsView(tr("What is read"), std::move(headings))),
      add_(makeButton({}, ButtonRole::Plain,
                      [this] {
                          answers_[currentRow()->addKey] = currentRow()->added ? "skip" : "add";
                          reread();
                      })),
      accept_(makeButton(tr("Import"), ButtonRole::Primary, [this] { accept(); })) {
    setWindowTitle(tr("Import %1").arg(qs(books_->front().name)));
    resize(parent->window()->size().boundedTo({1160, 800}) - QSize(48, 40));
    connect(questions_, &QuestionList::answered, this, [this](const std::string& key, const std::string& answer) {
        answers_[key] = answer;
        reread();
    });
    rows_->onCurrentRow([this](int) { offerToAdd(); });
    QHBoxLayout* footer = makeRow(nullptr, 0, 12);
    footer->addWidget(add_);
    footer->addStretch();
    footer->addWidget(makeButton(tr("Cancel"), ButtonRole::Plain, [this] { reject(); }));
    footer->addWidget(accept_);
    QVBoxLayout* column = makeColumn(this, 16, 6);
    column->addWidget(headline_);
    column->addWidget(account_);
    column->addWidget(questions_);
    addCard(column, {}, 1)->addWidget(rows_);
    column->addLayout(footer);
    for (QPushButton* button : findChildren<QPushButton*>()) {
        button->setAutoDefault(false);
    }
    accept_->setDefault(true);
    add_->hide();
    reread();
}

void PreviewDialog::accept() {
    if (preview_ && !busy()) {
        QDialog::accept();
    }
}

void PreviewDialog::reread() {
    accept_->setEnabled(false);
    const auto work = [books = books_, answers = answers_, read = read_] {
        const Result<Workbooks> again = inEncodingOf(books, answers);
        return std::pair(again.value_or(books),
                         again.and_then([&](const Workbooks& found) { return read(*found, answers); }));
    };
    reader_.start(work, [this](std::pair<Workbooks, Result<Preview>> fresh) {
        preview_ = std::move(fresh.second);
        showPreview(*fresh.first);
    });
}

void PreviewDialog::showPreview(const std::vector<Workbook>& books) {
    constexpr std::size_t mostLines = 6;
    const std::vector<std::string> lines =
        preview_ ? preview_->account : std::vector{formatSentence(preview_.error().message)};
    headline_->setText(preview_ ? preview_->headline : tr("Nothing can be imported"));
    account_->setText(qs(joined(std::span(lines).first(std::min(lines.size(), mostLines)), "\n")) +
                      (lines.size() > mostLines ? "\n" + tr("Point here to see the rest.") : QString()));
    account_->setToolTip(lines.size() > mostLines ? Qt::convertFromPlainText(qs(joined(lines, "\n"))) : QString());
    questions_->setReading(books, preview_ ? preview_->questions : Questions());
    rows_->setRows(preview_ ? static_cast<int>(preview_->rows.size()) : 0, [this](int row, int column) {
        return preview_->rows.at(static_cast<std::size_t>(row)).cells.at(static_cast<std::size_t>(column));
    });
    accept_->setEnabled(preview_.has_value());
    offerToAdd();
}

const PreviewDialog::Row* PreviewDialog::currentRow() const {
    const auto row = static_cast<std::size_t>(rows_->currentIndex().row());
    return preview_ && row < preview_->rows.size() ? &preview_->rows[row] : nullptr;
}

void PreviewDialog::offerToAdd() {
    const Row* row = currentRow();
    add_->setVisible(preview_ &&
                     std::ranges::any_of(preview_->rows, [](const Row& any) { return !any.addKey.empty(); }));
    add_->setEnabled(row != nullptr && !row->addKey.empty());
    add_->setText(row != nullptr && row->added ? tr("Skip the chosen row") : tr("Add the chosen row to the bill"));
}

} // namespace rackwright
