#include "ui/widgets/question_list.h"

#include "ui/render/qt_text.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/indicators.h"

#include <QComboBox>
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>
#include <QVBoxLayout>

#include <algorithm>

namespace rackwright {

QuestionList::QuestionList() : encodingRow_(new QWidget), encoding_(makeChoiceBox(tr("Encoding"))) {
    for (const auto& [name, script] :
         std::initializer_list<std::pair<const char*, QString>>{{"UTF-8", tr("Unicode")},
                                                                {"UTF-16LE", tr("Unicode")},
                                                                {"Windows-1252", tr("Western European")},
                                                                {"Windows-1250", tr("Central European")},
                                                                {"Windows-1257", tr("Baltic")},
                                                                {"Windows-1251", tr("Cyrillic")},
                                                                {"Windows-1253", tr("Greek")},
                                                                {"Windows-1254", tr("Turkish")},
                                                                {"Windows-1255", tr("Hebrew")},
                                                                {"Windows-1256", tr("Arabic")},
                                                                {"IBM850", tr("MS-DOS")},
                                                                {"Macintosh", tr("old Mac")},
                                                                {"GB18030", tr("simplified Chinese")},
                                                                {"Big5", tr("traditional Chinese")},
                                                                {"Shift_JIS", tr("Japanese")},
                                                                {"Windows-949", tr("Korean")}}) {
        encoding_->addItem(QString("%1 (%2)").arg(name, script), name);
    }
    encoding_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    connect(encoding_, &QComboBox::activated, this,
            [this] { emit answered(encodingKey, encoding_->currentData().toString().toStdString()); });
    QHBoxLayout* row = makeRow(encodingRow_);
    row->addWidget(makeLabel(tr("The text is read as"), TextRole::Muted));
    row->addWidget(encoding_);
    row->addStretch();
    auto* content = new QWidget;
    rows_ = makeColumn(content, 0, 4);
    scroller_ = makeScroller(content);
    QVBoxLayout* column = makeColumn(this, 0, 4);
    column->addWidget(encodingRow_);
    column->addWidget(scroller_);
    encodingRow_->hide();
    scroller_->hide();
}

void QuestionList::setReading(const std::vector<Workbook>& books, const Questions& questions) {
    const auto text = std::ranges::find_if(books, [](const Workbook& book) { return !book.encoding.empty(); });
    encodingRow_->setVisible(text != books.end());
    if (text != books.end()) {
        const QString name = qs(text->encoding);
        if (encoding_->findData(name, Qt::UserRole, Qt::MatchFixedString) < 0) {
            encoding_->addItem(name, name);
        }
        encoding_->setCurrentIndex(encoding_->findData(name, Qt::UserRole, Qt::MatchFixedString));
    }
    clearLayout(rows_);
    std::ranges::for_each(questions, [this](const Question& question) { addQuestion(question); });
    rows_->addStretch();
    constexpr int mostShown = 3;
    scroller_->setFixedHeight(std::min(mostShown, static_cast<int>(questions.size())) * fontMetrics().height() * 4);
    scroller_->setVisible(!questions.empty());
}

void QuestionList::addQuestion(const Question& question) {
    auto* pill = new Pill;
    pill->setStatus(question.answered ? Tone::Good : Tone::Warn, question.answered ? tr("Answered") : tr("Assumed"));
    QHBoxLayout* asked = makeRow();
    asked->addWidget(pill);
    asked->addWidget(makeParagraph(qs(question.text)), 1);
    QHBoxLayout* choices = makeRow();
    choices->addSpacing(pill->sizeHint().width() + asked->spacing());
    for (const auto& [key, label] : question.choices) {
        QPushButton* choice = makeButton(withoutMnemonic(qs(label)), ButtonRole::Plain,
                                         [this, about = question.key, answer = key] { emit answered(about, answer); });
        choice->setAutoDefault(false);
        choice->setCheckable(true);
        choice->setChecked(key == question.answer);
        choices->addWidget(choice);
    }
    choices->addStretch();
    rows_->addLayout(asked);
    rows_->addLayout(choices);
}

Result<Workbooks> inEncodingOf(const Workbooks& books, const Answers& answers) {
    const auto named = answers.find(encodingKey);
    if (named == answers.end()) {
        return books;
    }
    std::vector<Workbook> again;
    for (const Workbook& book : *books) {
        Result<Workbook> read = book.path.empty() ? book : readWorkbook(qs(book.path), named->second);
        if (!read) {
            return fail(read.error());
        }
        again.push_back(std::move(*read));
    }
    return std::make_shared<const std::vector<Workbook>>(std::move(again));
}

} // namespace rackwright
