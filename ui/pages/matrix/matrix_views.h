#pragma once

#include "core/design/matrix/matrix.h"

#include <QWidget>

#include <functional>

class QComboBox;

// The two views that take the place of the ranking.
namespace rackwright {

class RowsView;

/// Three candidates side by side.
class Comparison : public QWidget {
public:
    /// `choose` hears the system that the user puts in the first column.
    explicit Comparison(const std::function<void(const std::string&)>& choose);

    /// Fills the columns with `chosen` and its strongest rivals.
    void startFrom(const Matrix& matrix, std::string_view chosen);
    /// Keeps the systems in the columns, and shows their new figures.
    void setMatrix(const Matrix& matrix);

private:
    void fill();

    static constexpr std::size_t columns = 3;

    Matrix matrix_;
    std::array<std::string, columns> systems_;
    std::array<QComboBox*, columns> choosers_{};
    RowsView* table_;
};

/// What each class of workload depends on, and where it is best hosted.
class ReferenceView : public QWidget {
public:
    ReferenceView();

    void highlight(std::string_view profile);

private:
    RowsView* table_;
};

} // namespace rackwright
