#pragma once

#include "core/document/document.h"

// Private to ui/render: how what is longer than a page is divided.
namespace rackwright {

/// Adds `lower` beneath `upper`.
void stack(Drawing& upper, const Drawing& lower);

/// Takes the lines of text that lie within `height` off the top of a drawing, and moves the rest up.
Drawing cutOff(Drawing& drawing, double height);

/// Sets a listing in two columns, a page at a time. Each column repeats the header and the heading it falls under.
class Listing {
public:
    Listing(const Table& table, double width);

    bool done() const { return next_ == rows_.size(); }
    /// As much as fits that height, and at least one row. The last two columns are about level.
    Drawing take(double height);

private:
    /// Of a column that holds the rows from `first` up to `end`.
    double heightOf(std::size_t first, std::size_t end) const;
    std::size_t endOfColumn(std::size_t first, double height) const;
    std::size_t levelBreak(double height) const;
    Drawing column(std::size_t first, std::size_t end) const;

    double width_;
    Drawing header_;
    std::vector<Drawing> rows_;
    /// How far down each row would start in one column, and then where the last would end.
    std::vector<double> tops_{0};
    /// The heading that each row is under, which for a heading is itself.
    std::vector<std::optional<std::size_t>> headings_;
    std::size_t next_ = 0;
};

} // namespace rackwright
