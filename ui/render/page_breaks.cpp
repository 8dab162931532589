#include "ui/render/page_breaks.h"

#include "ui/render/typesetter.h"

#include <algorithm>
#include <cmath>

namespace rackwright {
namespace {

constexpr double gutter = 5;

Box& boxOf(Shape& shape) {
    return std::visit([](auto& known) -> Box& { return known.box; }, shape);
}

} // namespace

void stack(Drawing& upper, const Drawing& lower) {
    upper.place(lower, 0, upper.height);
    upper.height += lower.height;
}

Drawing cutOff(Drawing& drawing, double height) {
    Drawing top{drawing.width, height};
    Drawing rest{drawing.width};
    double resumes = height;
    for (Shape& shape : drawing.shapes) {
        const Box box = boxOf(shape);
        if (box.bottom() <= height) {
            top.add(std::move(shape));
            continue;
        }
        if (std::holds_alternative<Lettering>(shape)) {
            resumes = std::min(resumes, box.y);
        } else if (box.y < height) {
            top.add(shape);
            boxOf(top.shapes.back()).height = height - box.y;
        }
        rest.add(std::move(shape));
    }
    for (Shape& shape : rest.shapes) {
        Box& box = boxOf(shape);
        const double above = std::max(0.0, resumes - box.y);
        box = {box.x, box.y + above - resumes, box.width, box.height - above};
    }
    rest.height = drawing.height - resumes;
    drawing = std::move(rest);
    return top;
}

Listing::Listing(const Table& table, double width) : width_(width) {
    const Typesetter typesetter((width - gutter) / 2);
    header_ = typesetter.setHeader(table);
    std::optional<std::size_t> heading;
    for (const TableRow& row : table.rows) {
        heading = isHeading(row) ? rows_.size() : heading;
        headings_.push_back(heading);
        tops_.push_back(tops_.back() + rows_.emplace_back(typesetter.setRow(table, row)).height);
    }
}

Drawing Listing::take(double height) {
    std::size_t middle = endOfColumn(next_, height);
    const std::size_t end = endOfColumn(middle, height);
    if (end == rows_.size()) {
        middle = levelBreak(height);
    }
    Drawing page = column(next_, middle);
    if (middle < end) {
        const Drawing right = column(middle, end);
        page.place(right, (width_ + gutter) / 2, 0);
        page.height = std::max(page.height, right.height);
    }
    next_ = end;
    return page;
}

double Listing::heightOf(std::size_t first, std::size_t end) const {
    if (first == end) {
        return 0;
    }
    const std::size_t heading = headings_[first].value_or(first);
    return header_.height + (heading < first ? rows_[heading].height : 0) + tops_[end] - tops_[first];
}

std::size_t Listing::endOfColumn(std::size_t first, double height) const {
    std::size_t end = std::min(first + 1, rows_.size());
    while (end < rows_.size() && heightOf(first, end + 1) <= height) {
        ++end;
    }
    const bool strandsHeading = end < rows_.size() && end > first + 1 && headings_[end - 1] == end - 1;
    return strandsHeading ? end - 1 : end;
}

std::size_t Listing::levelBreak(double height) const {
    // Columns this much less level are worth it, if the second then starts with its heading.
    constexpr double forHeading = 14;
    std::size_t best = endOfColumn(next_, height);
    double least = HUGE_VAL;
    for (std::size_t middle = best; middle > next_; --middle) {
        const double taller = std::max(heightOf(next_, middle), heightOf(middle, rows_.size()));
        const double cost = taller + (middle == rows_.size() || headings_[middle] == middle ? 0 : forHeading);
        if (taller <= height && cost < least && headings_[middle - 1] != middle - 1) {
            best = middle;
            least = cost;
        }
    }
    return best;
}

Drawing Listing::column(std::size_t first, std::size_t end) const {
    Drawing drawing = header_;
    if (const std::size_t heading = headings_[first].value_or(first); heading < first) {
        stack(drawing, rows_[heading]);
    }
    for (std::size_t row = first; row < end; ++row) {
        stack(drawing, rows_[row]);
    }
    return drawing;
}

} // namespace rackwright
