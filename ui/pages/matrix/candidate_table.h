#pragma once

#include "core/design/matrix/matrix.h"

#include <QTableView>

#include <functional>

namespace rackwright {

/// The candidates, best first, each with its figures or the reason that it is ruled out.
class CandidateTable : public QTableView {
public:
    /// `choose` hears the system of a row that the user picks.
    explicit CandidateTable(std::function<void(const std::string&)> choose);

    /// Shows these candidates of the matrix, with one of them selected. `moves` are those of placesMoved.
    void setCandidates(const Matrix& matrix, const std::vector<const Candidate*>& shown, std::string_view selected,
                       const std::map<std::string, int>& moves);

private:
    class Rows;

    Rows* rows_;
    bool updating_ = false;
};

} // namespace rackwright
