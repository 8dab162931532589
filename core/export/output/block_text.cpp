#include "core/export/output/block_text.h"

#include "core/export/output/text_table.h"

#include <algorithm>

namespace rackwright {
namespace {

std::string lineOf(const std::string& text) {
    return text.empty() ? "" : textTable({{text}});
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
    std::vector<std::vector<std::string>> rows(1);
    std::string alignments;
    for (const Column& column : table.columns) {
        rows.front().push_back(column.title);
        alignments += column.align == Align::Right ? 'r' : 'l';
    }
    if (std::ranges::all_of(rows.front(), &std::string::empty)) {
        rows.clear();
    }
    for (const std::vector<TableCell>& cells : table.rows) {
        std::ranges::transform(cells, std::back_inserter(rows.emplace_back()),
                               [](const TableCell& cell) { return rackwright::textOf(cell); });
    }
    return textTable(rows, alignments);
}

template <class Drawn>
std::string textOf(const Drawn& /*drawn*/) {
    return {};
}

} // namespace

std::string blocksToText(const std::vector<Block>& blocks) {
    std::string text;
    for (const Block& block : blocks) {
        text += std::visit([](const auto& known) { return textOf(known); }, block);
    }
    return text.substr(text.starts_with('\n') ? 1 : 0);
}

} // namespace rackwright
