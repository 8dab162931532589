#include "tests/support/inventories.h"

#include "core/base/format.h"
#include "core/plan/occupancy.h"

#include <xlsxwriter.h>

namespace rackwright::test {

Result<inventory::Import> imported(std::string_view text, const Plan& plan, const inventory::Choices& choices,
                                   const QString& name) {
    const Scratch scratch;
    return inventory::importFiles({scratch.write(name, text).toStdString()}, choices, plan, builtInCatalog());
}

std::vector<std::string> layoutOf(const Plan& plan) {
    std::vector<std::string> lines;
    const Site site = siteOf(plan);
    for (const auto& [device, rack] : allDevices(site)) {
        lines.push_back((rack != nullptr ? rack->name + " " + spanText(*device) : "unracked") + " " + device->name +
                        " " + (device->draw() ? formatExact(inWatts(*device->draw())) + "W" : "?"));
    }
    return lines;
}

Device deviceCalled(const Plan& plan, std::string_view name) {
    const Site site = siteOf(plan);
    for (const Located& located : allDevices(site)) {
        if (located.device->name == name) {
            return *located.device;
        }
    }
    throw std::runtime_error("the plan has no device " + std::string(name));
}

std::vector<std::string> notesOf(const inventory::Import& import) {
    std::vector<std::string> lines;
    for (const inventory::Note& note : import.notes) {
        lines.push_back(note.rowsText() + ": " + note.reason);
    }
    return lines;
}

QString writeWorkbook(const Scratch& scratch, const std::vector<TestSheet>& sheets) {
    const QString path = scratch.path("book.xlsx");
    lxw_workbook* book = workbook_new(qPrintable(path));
    for (const TestSheet& sheet : sheets) {
        lxw_worksheet* cells = workbook_add_worksheet(book, sheet.name.c_str());
        for (const std::string& merge : sheet.merges) {
            worksheet_merge_range(cells, RANGE(merge.c_str()), "", nullptr);
        }
        for (lxw_row_t row = 0; row < sheet.rows.size(); ++row) {
            lxw_col_t column = 0;
            for (const QString& cell : QString::fromStdString(sheet.rows[row]).split(',')) {
                bool numeric = false;
                if (const double number = cell.toDouble(&numeric); numeric) {
                    worksheet_write_number(cells, row, column, number, nullptr);
                } else {
                    worksheet_write_string(cells, row, column, qUtf8Printable(cell), nullptr);
                }
                ++column;
            }
        }
    }
    workbook_close(book);
    return path;
}

} // namespace rackwright::test
