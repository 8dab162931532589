#pragma once

#include "core/document/document.h"
#include "core/planner/matrix/matrix.h"

namespace rackwright {

/// The best `most` candidates, and any that the plan has chosen, with the weights behind their scores.
std::vector<Block> matrixBlocks(const Matrix& matrix, std::size_t most);

} // namespace rackwright
