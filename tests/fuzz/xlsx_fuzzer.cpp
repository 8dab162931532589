#include "core/sheets/workbook_file.h"
#include "tests/fuzz/fuzzing.h"

#include <minizip/zip.h>

#include <array>

namespace rackwright::fuzz {
namespace {

/// Compression and checksums would turn nearly every change into the same refusal. So an input that is not an archive
/// is taken as the text of a workbook's parts, divided by form feeds, and is packed here.
QString packed(std::string_view input) {
    const std::array parts{"_rels/.rels", "xl/_rels/workbook.xml.rels", "xl/workbook.xml", "xl/sharedStrings.xml",
                           "xl/worksheets/sheet1.xml"};
    const QString path = scratchPath("book.xlsx");
    zipFile archive = zipOpen(qPrintable(path), APPEND_STATUS_CREATE);
    for (const char* name : parts) {
        const std::string_view text = input.substr(0, input.find('\f'));
        input.remove_prefix(std::min(input.size(), text.size() + 1));
        zipOpenNewFileInZip(archive, name, nullptr, nullptr, 0, nullptr, 0, nullptr, 0, 0);
        zipWriteInFileInZip(archive, text.data(), static_cast<unsigned>(text.size()));
        zipCloseFileInZip(archive);
    }
    zipClose(archive, nullptr);
    return path;
}

} // namespace

void tryInput(std::string_view input) {
    const auto sheets = readXlsxSheets(input.starts_with("PK") ? fileOf("book.xlsx", input) : packed(input));
    for (const Sheet& sheet : sheets.value_or(std::vector<Sheet>())) {
        for (int row = 0; row < std::min(sheet.rows(), 1000); ++row) {
            for (const Cell& cell : sheet.filled(row)) {
                require(sheet.at(row, cell.column).text == cell.text, "a cell is found where it is listed");
                require(sheet.originRow(row, cell.column) <= row, "a merge starts at its top");
            }
        }
    }
}

} // namespace rackwright::fuzz
