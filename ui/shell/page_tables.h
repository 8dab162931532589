#pragma once

#include "core/document/document.h"

class QWidget;

namespace rackwright {

/// Every table and drawing of blocks that is in view on a page, in the order and with the rows that it shows.
std::vector<Block> blocksInView(const QWidget& page);

} // namespace rackwright
