#pragma once

#include "core/base/result.h"

#include <cstdint>
#include <set>
#include <span>
#include <string>
#include <vector>

namespace rackwright {

inline constexpr int mostRows = 1'000'000;
inline constexpr int mostColumns = 16'384;
inline constexpr std::int64_t mostUnpackedBytes = 200'000'000;

struct Cell {
    /// Trimmed, and empty for a cell that holds nothing.
    std::string_view text;
    /// A workbook stored it as a number, so its point is a decimal point. The unit of its format may follow it.
    bool numeric = false;
    int column = 0;
};

/// Cells that a workbook shows as one. Rows and columns count from 0, and the last ones are included.
struct Merge {
    int top = 0;
    int bottom = 0;
    int left = 0;
    int right = 0;
};

/// A grid of text. Only the cells that hold something take memory.
class Sheet {
public:
    std::string name;
    bool hidden = false;
    std::set<int> hiddenRows;
    std::set<int> hiddenColumns;

    /// Cells must come in reading order; one that does not is refused, as is one past the limits.
    Result<void> add(int row, int column, std::string_view text, bool numeric = false);
    void setMerges(std::vector<Merge> merges);

    int rows() const { return static_cast<int>(rowStarts_.size()); }
    int columns() const { return columns_; }
    std::size_t bytes() const { return text_.size(); }
    Cell at(int row, int column) const;
    /// The cells of a row that hold something, from `first` up to but not including `end`.
    std::vector<Cell> filled(int row, int first = 0, int end = mostColumns) const;
    /// The row whose cell shows at this place: its own, or the top one of a merge that starts in this column.
    int originRow(int row, int column) const;

private:
    struct Stored {
        std::uint32_t offset;
        std::uint32_t length;
        std::uint16_t column;
        bool numeric;
    };

    std::span<const Stored> stored(int row) const;
    Cell shown(const Stored& cell) const;

    std::string text_;
    std::vector<Stored> cells_;
    std::vector<std::uint32_t> rowStarts_;
    /// By left column, then by top row.
    std::vector<Merge> merges_;
    int columns_ = 0;
};

/// The sheets of a file. Delimited text has one, with no name.
struct Workbook {
    /// The file's name, without its folder.
    std::string name;
    std::vector<Sheet> sheets;
    /// What divides the cells of delimited text; 0 for XLSX.
    char separator = 0;
    /// How it was read, such as "GB18030 text, divided by commas".
    std::string form;
    /// For text read from a file.
    std::string path;
    std::string encoding;
    std::string otherEncoding;
};

/// "A" for column 0, "AA" for column 26.
std::string columnLetters(int column);
/// The reverse; -1 for text that is not one to three letters.
int columnOfLetters(std::string_view letters);

Error tooManyRows();
Error tooLargeUnpacked();

} // namespace rackwright
