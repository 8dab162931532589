#pragma once
// Private to this folder.

#include "core/import/inventory/model_matcher.h"
#include "core/import/inventory/row_values.h"

namespace rackwright::inventory {

/// An elevation repeats a name down the units of one tall device, and also down a stack of like ones.
class RepeatedNames {
public:
    RepeatedNames(const SheetTable& table, RowValues& values, const Catalog& catalog)
        : table_(table), values_(values), catalog_(catalog) {}

    /// Whether a row that repeats the name of the device above it starts another one.
    bool isAnotherDevice(const DeviceRow& above, int row);

private:
    /// In rows: the table's own figure, or else the catalog's.
    std::optional<int> heightOf(const DeviceRow& device);
    int rowsInRun(int row);

    const SheetTable& table_;
    RowValues& values_;
    const Catalog& catalog_;
    std::optional<ModelMatcher> matcher_;
    int runStart_ = 0;
    int runEnd_ = 0;
};

} // namespace rackwright::inventory
