#pragma once

#include "core/sheets/workbook_file.h"

#include <QWidget>

class QComboBox;
class QScrollArea;
class QVBoxLayout;

namespace rackwright {

/// The part that every preview shares: how the files' text is read, and what they leave open.
class QuestionList : public QWidget {
    Q_OBJECT

public:
    QuestionList();

    void setReading(const std::vector<Workbook>& books, const Questions& questions);

signals:
    /// A named encoding comes under `encodingKey`.
    void answered(const std::string& key, const std::string& answer);

private:
    void addQuestion(const Question& question);

    QWidget* encodingRow_;
    QComboBox* encoding_;
    QVBoxLayout* rows_;
    QScrollArea* scroller_;
};

/// The same files, read again if the answers name an encoding.
Result<Workbooks> inEncodingOf(const Workbooks& books, const Answers& answers);

} // namespace rackwright
