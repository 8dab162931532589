#pragma once

#include "core/base/question.h"
#include "core/sheets/sheet.h"

#include <QString>

#include <memory>

namespace rackwright {

/// Reads XLSX or delimited text, by what the file holds and not by its name. Errors name the file.
Result<Workbook> readWorkbook(const QString& path, const std::string& encoding = {});

using Workbooks = std::shared_ptr<const std::vector<Workbook>>;

/// The key under which the user names the encoding of text files.
inline constexpr const char* encodingKey = "encoding";

Result<Workbooks> readWorkbooks(const std::vector<std::string>& paths, const Answers& answers = {});
std::vector<std::string> namesOfBooks(const std::vector<Workbook>& books);

/// Asks whether a file's text is right, where its encoding was guessed from a few letters.
void askAboutEncoding(const Workbook& book, Asker& asker);

/// Finds what divides the cells of UTF-8 text, such as cells pasted from a spreadsheet. Its lines end in "\n".
Result<Workbook> parseDelimited(std::string_view text, std::string name);

/// The sheets of an XLSX file.
Result<std::vector<Sheet>> readXlsxSheets(const QString& path);

/// Puts an apostrophe, which spreadsheets take as "this is text", before what they would run as a formula.
std::string withTextMark(const std::string& text);

/// Whether a file that the user opens is meant as a spreadsheet, and not as a plan or a brief.
bool isSpreadsheetFile(const QString& path);

} // namespace rackwright
