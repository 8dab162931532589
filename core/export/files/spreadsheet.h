#pragma once

#include "core/base/result.h"
#include "core/document/table.h"

#include <QString>

#include <optional>
#include <string>
#include <vector>

// A table on its way to a CSV file or a workbook.
namespace rackwright::exports {

inline CellValue text(std::string_view words) {
    return std::string(words);
}

template <class Number>
CellValue number(const std::optional<Number>& figure) {
    return figure ? CellValue(static_cast<double>(*figure)) : CellValue();
}

template <class Amount>
CellValue number(const std::optional<Amount>& amount, double (*inUnit)(Amount)) {
    return amount ? CellValue(inUnit(*amount)) : CellValue();
}

/// UTF-8 with a byte order mark, as Excel needs. Text that a spreadsheet would run as a formula gets an apostrophe.
std::string toCsv(const Table& table);

/// One sheet a table. Text is stored as text, never as a formula. If anything fails, the file at `path` is as it was.
Result<void> writeXlsx(const std::vector<Table>& tables, const QString& path);

} // namespace rackwright::exports
