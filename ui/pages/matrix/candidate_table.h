#pragma once

#include "core/design/matrix/matrix.h"
#include "core/design/matrix/matrix_words.h"
#include "ui/widgets/rows_view.h"

#include <functional>

namespace rackwright {

struct CandidateRow {
    std::string system;
    std::vector<Stacked> cells;
    QString reason;
    bool sized = false;
    bool inPlan = false;
    double score = 0;
    Tone tone = Tone::Neutral;
    int moved = 0;
};

/// The candidates, best first, each with its figures or the reason that it is ruled out.
class CandidateTable : public RowsView {
public:
    /// `choose` hears the system of a row that the user picks.
    explicit CandidateTable(std::function<void(const std::string&)> choose);

    /// Shows these candidates of the matrix, with one of them selected. `moves` are those of placesMoved.
    void setCandidates(const Matrix& matrix, const std::vector<const Candidate*>& shown, std::string_view selected,
                       const std::map<std::string, int>& moves);

private:
    Cell cellAt(int row, int column) const;

    std::vector<CandidateRow> rows_;
    std::vector<std::string> titles_;
    bool updating_ = false;
};

} // namespace rackwright
