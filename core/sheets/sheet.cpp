#include "core/sheets/sheet.h"

#include "core/base/format.h"
#include "core/base/text.h"

#include <algorithm>

namespace rackwright {

Error tooManyRows() {
    return {"the file has more than the limit of " + formatNumber(mostRows) + " rows"};
}

Error tooLargeUnpacked() {
    return {"the file holds more than the limit of " + formatNumber(mostUnpackedBytes / 1e6) + " MB"};
}

Result<void> Sheet::add(int row, int column, std::string_view text, bool numeric) {
    const auto plain = [](char letter) { return letter > ' ' && letter <= '~'; };
    if (!text.empty() && !(plain(text.front()) && plain(text.back()))) {
        text = trimmed(text);
    }
    if (text.empty()) {
        return {};
    }
    // The limit is on rows of data, so it leaves room for a header.
    if (row > mostRows) {
        return fail(tooManyRows());
    }
    if (column >= mostColumns) {
        return fail("row " + std::to_string(row + 1) + " has more than " + formatNumber(mostColumns) + " columns");
    }
    if (text_.size() + text.size() > mostUnpackedBytes) {
        return fail(tooLargeUnpacked());
    }
    if (row < 0 || column < 0 || row + 1 < rows() || (row + 1 == rows() && column <= cells_.back().column)) {
        return fail("the cells of row " + std::to_string(row + 1) + " are out of order");
    }
    rowStarts_.resize(static_cast<std::size_t>(row) + 1, static_cast<std::uint32_t>(cells_.size()));
    cells_.push_back({static_cast<std::uint32_t>(text_.size()), static_cast<std::uint32_t>(text.size()),
                      static_cast<std::uint16_t>(column), numeric});
    text_ += text;
    columns_ = std::max(columns_, column + 1);
    return {};
}

void Sheet::setMerges(std::vector<Merge> merges) {
    merges_ = std::move(merges);
    std::ranges::sort(merges_, {}, [](const Merge& merge) { return std::pair(merge.left, merge.top); });
}

std::span<const Sheet::Stored> Sheet::stored(int row) const {
    if (row < 0 || row >= rows()) {
        return {};
    }
    const auto index = static_cast<std::size_t>(row);
    const std::size_t end = row + 1 < rows() ? rowStarts_[index + 1] : cells_.size();
    return std::span(cells_).subspan(rowStarts_[index], end - rowStarts_[index]);
}

Cell Sheet::shown(const Stored& cell) const {
    return {std::string_view(text_).substr(cell.offset, cell.length), cell.numeric, cell.column};
}

Cell Sheet::at(int row, int column) const {
    const std::span<const Stored> cells = stored(row);
    const auto found = std::ranges::lower_bound(cells, column, {}, [](const Stored& cell) { return int{cell.column}; });
    return found != cells.end() && found->column == column ? shown(*found) : Cell{.column = column};
}

std::vector<Cell> Sheet::filled(int row, int first, int end) const {
    std::vector<Cell> cells;
    cells.reserve(stored(row).size());
    for (const Stored& cell : stored(row)) {
        if (cell.column >= first && cell.column < end) {
            cells.push_back(shown(cell));
        }
    }
    return cells;
}

int Sheet::originRow(int row, int column) const {
    const auto after = std::ranges::upper_bound(merges_, std::pair(column, row), {},
                                                [](const Merge& merge) { return std::pair(merge.left, merge.top); });
    if (after == merges_.begin()) {
        return row;
    }
    const Merge& merge = *std::prev(after);
    return merge.left == column && merge.bottom >= row ? merge.top : row;
}

std::string columnLetters(int column) {
    std::string letters;
    for (; column >= 0; column = column / 26 - 1) {
        letters.insert(letters.begin(), static_cast<char>('A' + column % 26));
    }
    return letters;
}

int columnOfLetters(std::string_view letters) {
    int number = 0;
    for (const char letter : lowered(letters)) {
        if (letter < 'a' || letter > 'z' || letters.size() > 3) {
            return -1;
        }
        number = number * 26 + (letter - 'a' + 1);
    }
    return number - 1;
}

} // namespace rackwright
