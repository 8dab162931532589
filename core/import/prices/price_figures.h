#pragma once

#include "core/import/prices/price_layout.h"
#include "core/sheets/cell_values.h"

// Private to this folder.
namespace rackwright::prices {

/// The currency that a cell names by its sign or its code, or else `own`.
std::string currencyIn(std::string_view text, const std::string& own);
/// Refuses text that names another currency.
Result<void> checkCurrency(std::string_view text, const std::string& own);

/// Reads the figures of one column as its heading and its other cells say that they are written.
class FigureColumn {
public:
    FigureColumn(const Sheet& sheet, int headingRow, int column, Figure figure, std::string currency);

    int column() const { return column_; }
    /// Money in whole units, a discount as a share, and a lead time in weeks. None for a cell that gives no figure.
    Result<std::optional<double>> at(int row) const;
    /// Under "Discount (%)" every figure is below 1, so they may be shares and not per cent.
    bool mayBeShares() const { return percent_ && allBelowOne_; }
    /// A discount that is a sum of money, and not a share.
    bool isAmount(int row) const;
    void readAsShares() { percent_ = false; }

private:
    Result<double> plainFigureIn(const Cell& cell) const;
    Result<double> weeksIn(const Cell& cell) const;

    const Sheet* sheet_;
    std::string heading_;
    int column_;
    Figure figure_;
    std::string currency_;
    std::optional<DecimalMark> mark_;
    double scale_ = 1;
    bool percent_ = false;
    bool amounts_ = false;

    bool allBelowOne_ = false;
};

} // namespace rackwright::prices
