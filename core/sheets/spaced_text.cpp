#include "core/sheets/spaced_text.h"

#include "core/base/text.h"
#include "core/sheets/vocabulary.h"

#include <algorithm>

namespace rackwright {
namespace {

bool continuesCell(const std::string& cell, const std::string& word) {
    const bool afterNumber = cell.find_first_not_of("0123456789./") == std::string::npos;
    const bool unit =
        word == "%" || word == "MHz" || word == "GB" || word == "MB" || (!hasDigit(word) && !unitSymbol(word).empty());
    return (afterNumber && unit) || (cell == "GPU" && isDigit(word.front()));
}

} // namespace

bool isAlignedBySpaces(std::string_view text, char separator) {
    const std::vector<std::string> lines = split(text.substr(0, 4096), '\n');
    const auto aligned = std::ranges::count_if(lines, [&](const std::string& line) {
        return line.find(separator) == std::string::npos && line.find("  ") != std::string::npos && hasDigit(line);
    });
    const auto divided = std::ranges::count_if(
        lines, [&](const std::string& line) { return line.find(separator) != std::string::npos; });
    return aligned > 0 && divided == 0;
}

Result<void> splitAtSpaces(std::string_view text, Sheet& sheet) {
    for (int row = 0; !text.empty(); ++row) {
        const std::size_t end = std::min(text.find('\n'), text.size());
        std::vector<std::string> cells;
        for (const std::string& word : split(text.substr(0, end).substr(text.starts_with('#') ? 1 : 0), ' ')) {
            if (!word.empty() && !cells.empty() && continuesCell(cells.back(), word)) {
                cells.back() += " " + word;
            } else if (!word.empty()) {
                cells.push_back(word);
            }
        }
        for (int column = 0; const std::string& cell : cells) {
            if (Result<void> added = sheet.add(row, column++, cell); !added) {
                return added;
            }
        }
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    return {};
}

} // namespace rackwright
