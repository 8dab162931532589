#pragma once

#include "core/base/parse.h"
#include "core/import/inventory/inventory.h"
#include "core/sheets/cell_values.h"

namespace rackwright::inventory {

/// What is unsaid is as in `usual`. Without those it is the least that it can be, and volts and amps must be given.
std::optional<Feeds> completed(const StatedFeeds& stated, const std::optional<Feeds>& usual);

/// Reads the figures of one table in its units and with its decimal mark. A cell that cannot be read is noted, and
/// gives no value.
class RowValues {
public:
    RowValues(const SheetTable& table, Inventory& inventory);

    std::optional<Power> power(int row, Fact field = Fact::Power);
    /// A device's maximum, from all its feeds.
    std::optional<Power> draw(int row);
    std::optional<Mass> mass(int row, Fact field = Fact::Weight);
    std::optional<HalfUnits> height(int row, Fact field = Fact::Height);
    std::optional<double> number(int row, Fact field, const NumberRule& rule);
    std::optional<bool> flag(int row, Fact field) const;
    std::optional<bool> fullDepth(int row) const;
    Face face(int row) const;
    StatedFeeds feeds(int row);
    RackName place(int row) const;

    /// The user's answer, or else `likelier`. The question is recorded once.
    std::string ask(const std::string& key, std::string text, const std::string& likelier);
    bool isAnswered(const std::string& key) const { return inventory_.asker.isAnswered(key); }
    void doubt(int row, Fact field, const std::string& outcome);

private:
    using Factors = std::map<std::string, double, std::less<>>;

    void findDecimalMark();
    void findBareUnits();
    bool namesRepeatAcrossRows() const;
    /// The figures of a column that name no unit, or with `doubtful` those that could be read two ways.
    std::vector<std::pair<int, CellFigure>> sample(Fact field, bool doubtful) const;
    std::optional<double> amount(int row, Fact field, const Factors& factors, std::string unit, double most);

    const SheetTable& table_;

    Inventory& inventory_;
    /// A rack is known by its row as well as its name.
    bool byRow_;
    DecimalMark mark_ = DecimalMark::Point;
    /// The unit of a figure that names none.
    std::map<Fact, std::string> units_;
};

} // namespace rackwright::inventory
