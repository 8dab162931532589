#include "core/document/document.h"

#include <algorithm>
#include <iterator>

namespace rackwright {

void addChapter(Document& document, std::string title, std::vector<Block> blocks) {
    if (blocks.empty()) {
        return;
    }
    if (const auto* first = std::get_if<Heading>(&blocks.front()); first != nullptr && first->text == title) {
        blocks.erase(blocks.begin());
    }
    document.add(Heading{std::move(title), Heading::Level::Chapter});
    append(document.blocks, std::move(blocks));
}

void append(std::vector<Block>& blocks, std::vector<Block> more) {
    std::ranges::move(more, std::back_inserter(blocks));
}

} // namespace rackwright
