#pragma once

#include "core/io/tables/sheet.h"

#include <QString>

namespace rackwright {

/// Reads XLSX or delimited text, by what the file holds and not by its name. Errors name the file.
Result<Workbook> readWorkbook(const QString& path);

/// Finds what divides the cells of UTF-8 text, such as cells pasted from a spreadsheet. Its lines end in "\n".
Result<Workbook> parseDelimited(std::string_view text, std::string name);

/// The sheets of an XLSX file.
Result<std::vector<Sheet>> readXlsxSheets(const QString& path);

/// Puts an apostrophe, which spreadsheets take as "this is text", before what they would run as a formula.
std::string withTextMark(const std::string& text);

/// Whether a file that the user opens is meant as a spreadsheet, and not as a plan or a brief.
bool isSpreadsheetFile(const QString& path);

} // namespace rackwright
