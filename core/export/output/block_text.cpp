#include "core/export/output/block_text.h"

#include <algorithm>

namespace rackwright {
namespace {

std::size_t charactersIn(const std::string& utf8) {
    return static_cast<std::size_t>(
        std::ranges::count_if(utf8, [](unsigned char byte) { return (byte & 0xC0) != 0x80; }));
}

std::string lineOf(const std::string& text) {
    return text.empty() ? "" : textTable({.rows = {rowOf({text})}});
}

std::string textOf(const Title& title) {
    return lineOf(title.text).substr(title.text.empty() ? 0 : 2) + lineOf(title.addressee) + lineOf(title.subtitle);
}

std::string textOf(const Heading& heading) {
    return "\n" + textOf(Title{heading.text});
}

std::string textOf(const Paragraph& paragraph) {
    return lineOf(paragraph.text);
}

std::string textOf(const Banner& banner) {
    return textOf(Title{banner.title, banner.detail});
}

std::string textOf(const Table& table) {
    return textTable(table);
}

template <class Drawn>
std::string textOf(const Drawn& /*drawn*/) {
    return {};
}

} // namespace

std::string textTable(const Table& table) {
    std::vector<std::vector<std::string>> rows;
    if (!std::ranges::all_of(table.columns, &std::string::empty, &Column::title)) {
        std::ranges::transform(table.columns, std::back_inserter(rows.emplace_back()), &Column::title);
    }
    table.forEachRow([&](const TableRow& row) {
        std::ranges::transform(row, std::back_inserter(rows.emplace_back()),
                               [](const TableCell& cell) { return rackwright::textOf(cell); });
    });
    std::vector<std::size_t> widths;
    for (const std::vector<std::string>& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t column = 0; column < row.size(); ++column) {
            widths[column] = std::max(widths[column], charactersIn(row[column]));
        }
    }
    std::string text;
    for (const std::vector<std::string>& row : rows) {
        std::string line;
        for (std::size_t column = 0; column < row.size(); ++column) {
            const std::string padding(widths[column] - charactersIn(row[column]), ' ');
            const bool right = column < table.columns.size() && table.columns[column].align == Align::Right;
            line += "  " + (right ? padding + row[column] : row[column] + padding);
        }
        // A user's name must not break the row or steer the terminal.
        std::ranges::replace_if(line, [](unsigned char byte) { return byte < ' '; }, ' ');
        text += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
    }
    return text;
}

std::string blocksToText(const std::vector<Block>& blocks) {
    std::string text;
    for (const Block& block : blocks) {
        text += std::visit([](const auto& known) { return textOf(known); }, block);
    }
    return text.substr(text.starts_with('\n') ? 1 : 0);
}

} // namespace rackwright
