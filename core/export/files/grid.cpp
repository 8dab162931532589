#include "core/export/files/grid.h"

#include "core/files/safe_write.h"
#include "core/sheets/workbook_file.h"

#include <QFile>
#include <csv.h>
#include <fmt/format.h>
#include <xlsxwriter.h>

#include <algorithm>

namespace rackwright::exports {
namespace {

std::string numberText(double value) {
    std::string digits = fmt::format("{:.9f}", value);
    digits.erase(digits.find_last_not_of('0') + 1);
    const std::size_t point = digits.find('.');
    // "1.250" could be read as a thousand and more; "1.2500" cannot.
    return digits.ends_with('.')                            ? digits.substr(0, point)
           : digits.size() - point == 4 && digits[0] != '0' ? digits + "0"
                                                            : digits;
}

std::string cellText(std::string text) {
    text = withTextMark(text);
    if (text.find_first_of(",;\"\n\r\t|") == std::string::npos) {
        return text;
    }
    std::string quoted(csv_write(nullptr, 0, text.data(), text.size()), '\0');
    csv_write(quoted.data(), quoted.size(), text.data(), text.size());
    return quoted;
}

lxw_error writeSheet(lxw_workbook* book, lxw_format* headingFormat, const Grid& grid) {
    lxw_worksheet* sheet = workbook_add_worksheet(book, grid.name.c_str());
    lxw_error status = LXW_NO_ERROR;
    std::vector<std::size_t> widths;
    for (const std::string& heading : grid.headings) {
        worksheet_write_string(sheet, 0, static_cast<lxw_col_t>(widths.size()), heading.c_str(), headingFormat);
        widths.push_back(heading.size() + 3);
    }
    lxw_row_t row = 0;
    for (const std::vector<Value>& values : grid.rows) {
        ++row;
        for (lxw_col_t column = 0; column < values.size() && status == LXW_NO_ERROR; ++column) {
            if (const auto* words = std::get_if<std::string>(&values[column])) {
                status = worksheet_write_string(sheet, row, column, words->c_str(), nullptr);
                widths[column] = std::max(widths[column], words->size());
            } else if (const auto* figure = std::get_if<double>(&values[column])) {
                status = worksheet_write_number(sheet, row, column, std::round(*figure * 1e9) / 1e9, nullptr);
            }
        }
    }
    const auto columns = static_cast<lxw_col_t>(widths.size());
    for (lxw_col_t column = 0; column < columns; ++column) {
        worksheet_set_column(sheet, column, column, static_cast<double>(std::min<std::size_t>(widths[column], 70) + 1),
                             nullptr);
    }
    worksheet_freeze_panes(sheet, 1, 0);
    worksheet_autofilter(sheet, 0, 0, row, static_cast<lxw_col_t>(widths.size() - 1));
    return status;
}

} // namespace

Grid withoutEmptyColumns(Grid grid, std::size_t first) {
    for (std::size_t column = grid.headings.size(); column-- > first;) {
        const auto offset = static_cast<std::ptrdiff_t>(column);
        if (std::ranges::all_of(grid.rows, [&](const std::vector<Value>& row) { return row[column] == Value(); })) {
            grid.headings.erase(grid.headings.begin() + offset);
            std::ranges::for_each(grid.rows, [&](std::vector<Value>& row) { row.erase(row.begin() + offset); });
        }
    }
    return grid;
}

std::string toCsv(const Grid& grid) {
    std::string file = "\xEF\xBB\xBF";
    const auto addRow = [&](const std::vector<Value>& values) {
        for (const Value& value : values) {
            if (const auto* words = std::get_if<std::string>(&value)) {
                file += cellText(*words);
            } else if (const auto* figure = std::get_if<double>(&value)) {
                file += numberText(*figure);
            }
            file += &value == &values.back() ? "\r\n" : ",";
        }
    };
    addRow({grid.headings.begin(), grid.headings.end()});
    std::ranges::for_each(grid.rows, addRow);
    return file;
}

Result<void> writeXlsx(const std::vector<Grid>& grids, const QString& path) {
    return replaceFile(path, [&](const QString& scratchPath) -> Result<void> {
        lxw_workbook* book = workbook_new(QFile::encodeName(scratchPath).constData());
        lxw_format* heading = workbook_add_format(book);
        format_set_bold(heading);
        format_set_bottom(heading, LXW_BORDER_THIN);
        lxw_error status = LXW_NO_ERROR;
        for (const Grid& grid : grids) {
            status = status == LXW_NO_ERROR ? writeSheet(book, heading, grid) : status;
        }
        const lxw_error closed = workbook_close(book);
        status = status == LXW_NO_ERROR ? closed : status;
        return status == LXW_NO_ERROR ? Result<void>()
                                      : fail(std::string("cannot be written: ") + lxw_strerror(status));
    });
}

} // namespace rackwright::exports
