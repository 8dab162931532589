#pragma once

#include "core/base/arithmetic.h"
#include "core/base/field.h"

#include <QWidget>

#include <functional>
#include <optional>

class QCheckBox;
class QComboBox;
class QGridLayout;
class QLabel;
class QLineEdit;

namespace rackwright {

class Workspace;

/// Rows that edit the plan in place. Each row is given a function that reads its value and one that commits a new
/// one; a refusal is shown beneath the row, and the typed text stays for the user to mend. Escape restores it.
class Form : public QWidget {
public:
    template <class T>
    using Read = std::function<T()>;
    template <class T>
    using Commit = std::function<Result<void>(const T&)>;

    /// A key and its label.
    using Choices = std::vector<std::pair<std::string, QString>>;

    /// Its figures are in the units and the currency of the workspace's plan.
    explicit Form(const Workspace& workspace, int fieldWidth = 130);

    void addSection(const QString& title);
    /// Anything else, across both columns.
    void addWide(QWidget* widget);

    /// `hint` gives the grey text of an empty field: what is assumed, or that nothing is stated.
    QLineEdit* addText(const QString& label, const Read<std::string>& read, const Commit<std::string>& commit,
                       const Read<QString>& hint = {});
    /// An empty field commits no number. The rule's unit is shown after the figure, and sums are worked out.
    /// A fraction is shown and typed as a percentage.
    QLineEdit* addNumber(const QString& label, const NumberRule& rule, const Read<std::optional<double>>& read,
                         const Commit<std::optional<double>>& commit, const Read<QString>& hint = {});
    /// Asks how many, and on Enter does something that often. Leaving the field does nothing.
    QLineEdit* addCount(const QString& label, int most, const Commit<int>& commit);
    /// In millimetres, or shown in feet and inches, where a bare number is inches, or for a room's size feet.
    QLineEdit* addLength(const QString& label, const NumberRule& rule, const Read<bool>& imperial,
                         const Read<std::optional<double>>& read, const Commit<std::optional<double>>& commit,
                         const Read<QString>& hint = {});
    QComboBox* addChoice(const QString& label, const Read<Choices>& choices, const Read<std::string>& read,
                         const Commit<std::string>& commit);
    QCheckBox* addFlag(const QString& label, const Read<bool>& read, const Commit<bool>& commit);

    /// The row that suits a declared field, whose values are its own text. Its object name is the field's key.
    /// `hint` says what holds while it is empty. A list of choices without one has no entry for that.
    /// `items` gives choices that change with the catalog.
    QWidget* addField(const Field& field, const Read<std::string>& read, const Commit<std::string>& commit,
                      const Read<QString>& hint, const Read<rackwright::Choices>& items = {});

    /// Reads every row again. Call it when the plan changes.
    void refresh();

    /// Commits the field that is being typed in, if any, as leaving it would.
    static void commitFocusedField();

private:
    /// Returns the row's label for refusals.
    QLabel* addRow(const QString& label, QWidget* field);

    const Workspace& workspace_;
    int fieldWidth_;
    QGridLayout* grid_;
    std::vector<std::function<void()>> readers_;
};

} // namespace rackwright
