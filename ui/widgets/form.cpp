#include "ui/widgets/form.h"

#include "core/base/typed_text.h"
#include "core/plan/floor_geometry.h"
#include "ui/widgets/controls.h"
#include "ui/workspace/item_roles.h"
#include "ui/workspace/workspace.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QCheckBox>
#include <QComboBox>
#include <QGridLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QStyle>

#include <algorithm>

namespace rackwright {
namespace {

class LineField : public QLineEdit {
public:
    std::function<void()> restore;

protected:
    bool event(QEvent* event) override {
        // With nothing typed, Undo and Redo are meant for the plan.
        if (event->type() == QEvent::ShortcutOverride && !isModified()) {
            const auto* key = static_cast<QKeyEvent*>(event);
            if (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo)) {
                return false;
            }
        }
        if (event->type() == QEvent::KeyPress && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape) {
            restore();
            return true;
        }
        return QLineEdit::event(event);
    }
};

void showOutcome(QWidget* field, QLabel* problem, const Result<void>& outcome) {
    QString message = outcome ? QString() : qs(outcome.error().message);
    if (message != problem->text()) {
        problem->setText(message.isEmpty() ? message : message.front().toUpper() + message.mid(1));
        problem->setVisible(!outcome);
        field->setAccessibleDescription(message);
        field->setProperty("invalid", !outcome);
        field->style()->polish(field);
    }
}

} // namespace

Form::Form(const Workspace& workspace, int fieldWidth)
    : workspace_(workspace), fieldWidth_(fieldWidth), grid_(new QGridLayout(this)) {
    grid_->setContentsMargins(0, 0, 0, 0);
    grid_->setVerticalSpacing(6);
    grid_->setHorizontalSpacing(8);
    grid_->setColumnStretch(0, 1);
}

void Form::addSection(const QString& title) {
    addWide(makeLabel(title, TextRole::Section));
}

void Form::addWide(QWidget* widget) {
    grid_->addWidget(widget, grid_->rowCount(), 0, 1, 2);
}

QLabel* Form::addRow(const QString& label, QWidget* field) {
    const int row = grid_->rowCount();
    field->setAccessibleName(label);
    field->setFixedWidth(fieldWidth_);
    grid_->addWidget(makeParagraph(label, TextRole::Muted), row, 0);
    grid_->addWidget(field, row, 1);
    QLabel* problem = makeParagraph({}, TextRole::Problem);
    problem->hide();
    addWide(problem);
    return problem;
}

QLineEdit* Form::addText(const QString& label, const Read<std::string>& read, const Commit<std::string>& commit,
                         const Read<QString>& hint) {
    auto* field = new LineField;
    QLabel* problem = addRow(label, field);
    field->restore = [=] {
        field->setText(qs(read()));
        field->setCursorPosition(field->hasFocus() ? static_cast<int>(field->text().size()) : 0);
        field->setPlaceholderText(hint ? hint() : QString());
        showOutcome(field, problem, {});
    };
    connect(field, &QLineEdit::editingFinished, field, [=] {
        if (!field->isModified()) {
            return;
        }
        // The commit may move the focus, which would finish the editing a second time.
        field->setModified(false);
        const Result<void> outcome = commit(field->text().trimmed().toStdString());
        if (outcome) {
            field->restore();
        } else {
            field->setModified(true);
            showOutcome(field, problem, outcome);
        }
    });
    readers_.emplace_back([field] {
        if (!field->isModified() || !field->hasFocus()) {
            field->restore();
        }
    });
    field->restore();
    return field;
}

QLineEdit* Form::addNumber(const QString& label, const NumberRule& rule, const Read<std::optional<double>>& read,
                           const Commit<std::optional<double>>& commit, const Read<QString>& hint) {
    return addLength(label, rule, [] { return false; }, read, commit, hint);
}

QLineEdit* Form::addCount(const QString& label, int most, const Commit<int>& commit) {
    const auto entered = [=, this](const std::optional<double>& count) {
        const QWidget* focused = window()->focusWidget();
        const bool left = focused == nullptr || focused->accessibleName() != label;
        return count && !left ? commit(static_cast<int>(*count)) : Result<void>();
    };
    return addNumber(
        label, {.least = 1, .most = static_cast<double>(most), .whole = true}, [] { return std::optional<double>(); },
        entered, [] { return QCoreApplication::translate("Form", "How many?"); });
}

QLineEdit* Form::addLength(const QString& label, const NumberRule& rule, const Read<bool>& imperial,
                           const Read<std::optional<double>>& read, const Commit<std::optional<double>>& commit,
                           const Read<QString>& hint) {
    const auto shown = [=, this]() -> std::string {
        const std::optional<double> value = read();
        if (!value) {
            return {};
        }
        return imperial() ? formatLength(*value, true) : typedText(*value, rule, workspace_.notation());
    };
    const auto entered = [=, this](const std::string& text) {
        Notation notation = workspace_.notation();
        notation.units.imperial = notation.units.imperial || imperial();
        const bool feet = imperial() && rule.least >= bounds::roomSize.least &&
                          text.find_first_not_of("0123456789.,") == std::string::npos;
        return text.empty() ? commit(std::nullopt)
                            : readTyped(feet ? text + " ft" : text, rule, notation).and_then(commit);
    };
    return addText(label, shown, entered, hint);
}

QComboBox* Form::addChoice(const QString& label, const Read<Choices>& choices, const Read<std::string>& read,
                           const Commit<std::string>& commit) {
    QComboBox* box = makeChoiceBox(label);
    QLabel* problem = addRow(label, box);
    const auto reread = [=] {
        box->clear();
        for (const auto& [key, text] : choices()) {
            box->addItem(text, qs(key));
        }
        box->view()->setMinimumWidth(box->view()->sizeHintForColumn(0) + 30);
        box->setCurrentIndex(box->findData(qs(read())));
        box->setToolTip(plainTip(box->currentText()));
        showOutcome(box, problem, {});
    };
    connect(box, &QComboBox::activated, box, [=] {
        const Result<void> outcome = commit(box->currentData().toString().toStdString());
        reread();
        showOutcome(box, problem, outcome);
    });
    readers_.emplace_back(reread)();
    return box;
}

QCheckBox* Form::addFlag(const QString& label, const Read<bool>& read, const Commit<bool>& commit) {
    auto* box = new QCheckBox(label);
    QLabel* problem = makeParagraph({}, TextRole::Problem);
    problem->hide();
    addWide(box);
    addWide(problem);
    connect(box, &QCheckBox::clicked, box, [=](bool checked) {
        showOutcome(box, problem, commit(checked));
        box->setChecked(read());
    });
    readers_.emplace_back([=] { box->setChecked(read()); })();
    return box;
}

QWidget* Form::addField(const Field& field, const Read<std::string>& read, const Commit<std::string>& commit,
                        const Read<QString>& hint, const Read<rackwright::Choices>& items) {
    const QString label = qs(field.label);
    QWidget* widget = nullptr;
    if (field.isNumeric()) {
        const auto number = [read, unit = field.rule.unit] {
            const Result<double> value = parseNumber(read(), {.least = -HUGE_VAL, .most = HUGE_VAL, .unit = unit});
            return value ? std::optional(*value) : std::nullopt;
        };
        widget = addNumber(
            label, field.rule, number,
            [commit, rule = field.rule](const std::optional<double>& value) {
                return commit(value ? formatBeyondDoubt(*value, rule) : "");
            },
            hint);
    } else if (field.type == FieldType::Flag) {
        widget =
            addFlag(label, [read] { return read() == "yes"; }, [commit](bool on) { return commit(on ? "yes" : "no"); });
    } else if (field.choices.empty() && field.type != FieldType::Item) {
        widget = addText(label, read, commit, hint);
    } else {
        const auto choices = [hint, items, own = field.choices] {
            Choices all = hint ? Choices{{"", hint()}} : Choices();
            for (const auto& [key, text] : items ? items() : own) {
                all.emplace_back(key, qs(text));
            }
            return all;
        };
        widget = addChoice(label, choices, read, commit);
    }
    widget->setObjectName(qs(field.key));
    if (!field.help.empty()) {
        widget->setToolTip(plainTip(qs(field.help)));
    }
    return widget;
}

void Form::refresh() {
    for (const std::function<void()>& reader : readers_) {
        reader();
    }
}

void Form::commitFocusedField() {
    if (auto* field = dynamic_cast<LineField*>(QApplication::focusWidget())) {
        emit field->editingFinished();
    }
}

} // namespace rackwright
