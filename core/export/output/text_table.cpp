#include "core/export/output/text_table.h"

#include <algorithm>

namespace rackwright {
namespace {

std::size_t charactersIn(const std::string& utf8) {
    return static_cast<std::size_t>(
        std::ranges::count_if(utf8, [](unsigned char byte) { return (byte & 0xC0) != 0x80; }));
}

} // namespace

std::string textTable(const std::vector<std::vector<std::string>>& rows, std::string_view alignments) {
    std::vector<std::size_t> widths;
    for (const std::vector<std::string>& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t column = 0; column < row.size(); ++column) {
            widths[column] = std::max(widths[column], charactersIn(row[column]));
        }
    }
    std::string table;
    for (const std::vector<std::string>& row : rows) {
        std::string line;
        for (std::size_t column = 0; column < row.size(); ++column) {
            const std::string padding(widths[column] - charactersIn(row[column]), ' ');
            const bool right = column < alignments.size() && alignments[column] == 'r';
            line += "  " + (right ? padding + row[column] : row[column] + padding);
        }
        // A user's name must not break the row or steer the terminal.
        std::ranges::replace_if(line, [](unsigned char byte) { return byte < ' '; }, ' ');
        table += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
    }
    return table;
}

} // namespace rackwright
