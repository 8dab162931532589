#pragma once

#include <string>
#include <vector>

namespace rackwright {

/// Lines up rows of text in columns for a terminal, each row indented by two spaces and ending in a newline.
/// `alignments` has 'l' or 'r' for each column; columns beyond it are left-aligned.
std::string textTable(const std::vector<std::vector<std::string>>& rows, std::string_view alignments = {});

} // namespace rackwright
