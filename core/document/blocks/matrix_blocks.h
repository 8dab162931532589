#pragma once

#include "core/design/matrix/matrix.h"
#include "core/document/document.h"

namespace rackwright {

/// The best `most` candidates, and any that the plan has chosen, with the weights behind their scores.
std::vector<Block> matrixBlocks(const Matrix& matrix, std::size_t most);

} // namespace rackwright
