#pragma once

#include "core/base/result.h"

#include <QString>

#include <optional>
#include <string>
#include <variant>
#include <vector>

// A table on its way to a CSV file or a workbook.
namespace rackwright::exports {

/// Nothing, text, or a number.
using Value = std::variant<std::monostate, std::string, double>;

struct Grid {
    std::string name;
    std::vector<std::string> headings;
    std::vector<std::vector<Value>> rows;
};

inline Value text(std::string_view words) {
    return words.empty() ? Value() : Value(std::string(words));
}

template <class Number>
Value number(const std::optional<Number>& figure) {
    return figure ? Value(static_cast<double>(*figure)) : Value();
}

template <class Amount>
Value number(const std::optional<Amount>& amount, double (*inUnit)(Amount)) {
    return amount ? Value(inUnit(*amount)) : Value();
}

/// Without the columns that hold nothing, from `first` on.
Grid withoutEmptyColumns(Grid grid, std::size_t first);

/// UTF-8 with a byte order mark, as Excel needs. Text that a spreadsheet would run as a formula gets an apostrophe.
std::string toCsv(const Grid& grid);

/// One sheet a grid. Text is stored as text, never as a formula. If anything fails, the file at `path` is as it was.
Result<void> writeXlsx(const std::vector<Grid>& grids, const QString& path);

} // namespace rackwright::exports
