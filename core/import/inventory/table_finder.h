#pragma once

#include "core/base/question.h"
#include "core/import/inventory/table.h"

namespace rackwright::inventory {

/// The user's corrections to the guessed columns.
struct Mapping {
    /// All the columns of the tables with a signature.
    std::map<std::string, Columns> bySignature;
    /// A heading, a letter or a number from 1, for every list of devices. "none" leaves the field out.
    std::map<Fact, std::string> byName;
    /// The row of a sheet's headings, from 1, or 0 for none. By the sheet's place; an empty place is every sheet.
    std::map<std::string, int> headingRows;
};

/// Every table of the workbooks, in reading order. A visible sheet with none gives one of the kind Unknown.
/// Refuses a mapping that names a column which no table has.
Result<std::vector<SheetTable>> findTables(const std::vector<Workbook>& books, const Mapping& mapping);
/// The same, with the columns read as the asker's answers say.
Result<std::vector<SheetTable>> findTables(const std::vector<Workbook>& books, const Mapping& mapping, Asker& asker);

} // namespace rackwright::inventory
