#include "ui/render/typesetter.h"

#include <algorithm>

namespace rackwright {
namespace {

// In millimetres; 3.1 is about 9 points.
constexpr double bodySize = 3.1;
constexpr double noteSize = 2.6;
constexpr double leading = 1.4;
constexpr double pillHeight = 4.8;

struct TableStyle {
    double size;
    /// Above and below the text of a cell.
    double padding;
    /// To its left and right.
    double inset;
};

TableStyle styleOf(const Table& table) {
    if (table.listing) {
        return {2.45, 0.3, 0.8};
    }
    return table.compact ? TableStyle{2.9, 1, 1.6} : TableStyle{bodySize, 1.7, 1.6};
}

/// A figure must not break. It borrows the space to its left, and if it is one word it shrinks as well.
void squeeze(Lettering& figure, double wide) {
    const double room = std::min(wide, figure.box.width + figure.size * 0.6);
    if (room == wide || (figure.text.find(' ') == std::string::npos && room > wide * 0.6)) {
        figure.box = {figure.box.right() - room, figure.box.y, room};
        figure.size *= room / wide;
    }
}

std::vector<Box> columnsOf(const Table& table, double width) {
    double total = 0;
    for (const Column& column : table.columns) {
        total += column.width;
    }
    std::vector<Box> boxes;
    double x = 0;
    for (const Column& column : table.columns) {
        const double wide = width * column.width / total;
        boxes.push_back(Box{x, 0, wide}.inset(styleOf(table).inset, 0));
        x += wide;
    }
    return boxes;
}

} // namespace

double Typesetter::flow(Drawing& drawing, const Lettering& style) const {
    double y = style.box.y;
    if (style.text.empty()) {
        return y;
    }
    for (std::string& line : measure_.wrapped(style.text, style.size, style.bold, style.box.width)) {
        drawing.add(Lettering{{style.box.x, y, style.box.width, style.size * leading},
                              std::move(line),
                              style.size,
                              style.ink,
                              style.align,
                              style.bold});
        y += style.size * leading;
    }
    return y;
}

Drawing Typesetter::set(const Title& title) const {
    Drawing drawing{width_};
    double below = flow(drawing, {{0, 0, width_}, title.text, 6.6, Ink::Text, Align::Left, true});
    below = flow(drawing, {{0, below, width_}, title.addressee, 3.5});
    drawing.height = flow(drawing, {{0, below, width_}, title.subtitle, 3.2, Ink::Muted}) + 4;
    return drawing;
}

Drawing Typesetter::set(const Heading& heading) const {
    Drawing drawing{width_};
    const bool chapter = heading.level == Heading::Level::Chapter;
    drawing.height =
        flow(drawing, {{0, 0, width_}, heading.text, chapter ? 5.0 : 3.7, Ink::Text, Align::Left, true}) + 1;
    return drawing;
}

Drawing Typesetter::set(const Paragraph& paragraph) const {
    Drawing drawing{width_};
    drawing.height = flow(drawing, {{0, 1, width_},
                                    paragraph.text,
                                    paragraph.note ? 2.8 : bodySize,
                                    paragraph.note ? Ink::Muted : Ink::Text}) +
                     1.2;
    return drawing;
}

Drawing Typesetter::set(const Banner& banner) const {
    const ToneStyle style = styleOf(banner.tone);
    Drawing words;
    const double below =
        flow(words, {{6, 3.2, width_ - 11}, withSign(banner.tone, banner.title), 4.5, style.text, Align::Left, true});
    Drawing drawing{width_, flow(words, {{6, below, width_ - 11}, banner.detail, bodySize}) + 3.6};
    drawing.add(Patch{{0, 0, width_, drawing.height}, style.background});
    drawing.add(Patch{{0, 0, 1.3, drawing.height}, style.fill});
    drawing.place(words, 0, 0);
    return drawing;
}

Drawing Typesetter::set(const SignOff& signOff) const {
    constexpr double pitch = 16;
    Drawing drawing{width_};
    for (const std::string& role : signOff.roles) {
        const double line = drawing.height + pitch - 5;
        drawing.add(Lettering{{0, line - 4, width_ * 0.2, 4}, role, bodySize, Ink::Text, Align::Left, true});
        for (const auto& [caption, from, wide] :
             {std::tuple("Name", 0.2, 0.28), {"Signature", 0.51, 0.29}, {"Date", 0.83, 0.17}}) {
            drawing.add(Stroke{{width_ * from, line, width_ * wide, 0}, Ink::Faint});
            drawing.add(Lettering{{width_ * from, line, width_ * wide, 4.5}, caption, noteSize, Ink::Muted});
        }
        drawing.height += pitch;
    }
    return drawing;
}

Drawing Typesetter::set(const Cover& cover, double height) const {
    Drawing drawing{width_, height};
    double y = flow(drawing, {{0, height * 0.27, width_}, cover.kind, 5, Ink::Muted});
    y = flow(drawing, {{0, y, width_},
                       cover.title,
                       measure_.widthOf(cover.title, 10.5, true) > 3 * width_ ? 6.0 : 10.5,
                       Ink::Text,
                       Align::Left,
                       true});
    drawing.add(Patch{{0, y + 4, 26, 1.2}, Ink::Accent});
    flow(drawing, {{0, y + 10, width_}, cover.subtitle, 4, Ink::Muted});
    Drawing facts{width_};
    for (const auto& [label, value] : cover.facts) {
        flow(facts, {{0, facts.height + 0.4, 30}, label, bodySize, Ink::Muted});
        facts.height = flow(facts, {{32, facts.height, width_ - 32}, value, 3.5}) + 1.6;
    }
    drawing.place(facts, 0, height - facts.height);
    return drawing;
}

Drawing Typesetter::setHeader(const Table& table) const {
    Drawing drawing{width_};
    if (std::ranges::any_of(table.columns, [](const Column& column) { return !column.title.empty(); })) {
        const std::vector<Box> boxes = columnsOf(table, width_);
        for (std::size_t index = 0; index < boxes.size(); ++index) {
            const Column& column = table.columns[index];
            drawing.height = std::max(drawing.height, flow(drawing, {{boxes[index].x, 1.2, boxes[index].width},
                                                                     column.title,
                                                                     std::min(noteSize, styleOf(table).size),
                                                                     Ink::Muted,
                                                                     column.align,
                                                                     true}) +
                                                          1.4);
        }
    }
    drawing.add(Stroke{{0, drawing.height, width_, 0}, Ink::Border});
    return drawing;
}

Drawing Typesetter::setCell(const TableCell& cell, double width, Align align, double size) const {
    constexpr double pillSize = 2.7;
    constexpr double barHeight = 1.4;
    Drawing drawing{width};
    if (!cell.tone) {
        Lettering words{{0, 0, width}, cell.text.words, size, Ink::Text, align, cell.bold};
        if (const double wide = align == Align::Right ? measure_.widthOf(cell.text.words, size, cell.bold) + 0.01 : 0;
            wide > width) {
            squeeze(words, wide);
        }
        drawing.height = flow(drawing, words);
    } else {
        const ToneStyle tone = styleOf(*cell.tone);
        const std::string text = withSign(*cell.tone, cell.text.words);
        const double wide = measure_.widthOf(text, pillSize, true) + 4;
        if (wide > width + 2 || size < pillSize) {
            drawing.height = flow(drawing, {{0, 0, width}, text, std::min(size, pillSize), tone.text, align, true});
        } else {
            drawing.height = size * leading;
            const Box pill{align == Align::Right ? width - wide : 0, (drawing.height - pillHeight) / 2, wide,
                           pillHeight};
            drawing.add(Patch{pill, tone.background, pillHeight / 2});
            drawing.add(Lettering{pill, text, pillSize, tone.text, Align::Centre, true});
            drawing.height += cell.note.empty() ? 0 : 0.8;
        }
    }
    if (cell.bar) {
        const bool alone = drawing.height == 0;
        const double room = alone ? size * leading : barHeight + 1;
        const double left = alone ? 2 : 0;
        drawing.addBar({left, drawing.height + (room - barHeight) / 2, width - left, barHeight}, cell.bar->share,
                       cell.bar->ink);
        drawing.height += room;
    }
    // A note by itself is a label, and sits on the line of the text beside it.
    const double small = drawing.height == 0 ? size : std::min(noteSize, size - 0.15);
    drawing.height = flow(drawing, {{0, drawing.height, width}, cell.note, small, Ink::Muted, align});
    return drawing;
}

Drawing Typesetter::setHeadingRow(const Table& table, const TableCell& cell) const {
    const TableStyle style = styleOf(table);
    const Drawing words = setCell(cell, width_ - 2 * style.inset, Align::Left, style.size);
    Drawing drawing{width_, words.height + 2 * style.padding + 0.4};
    drawing.add(Patch{{0, 0, width_, drawing.height}, Ink::NeutralSoft});
    drawing.place(words, style.inset, style.padding + 0.2);
    return drawing;
}

Drawing Typesetter::setRow(const Table& table, const TableRow& row) const {
    if (isHeading(row)) {
        return setHeadingRow(table, row.front());
    }
    const TableStyle style = styleOf(table);
    const std::vector<Box> boxes = columnsOf(table, width_);
    Drawing drawing{width_};
    for (std::size_t index = 0; index < std::min(row.size(), boxes.size()); ++index) {
        const Drawing cell = setCell(row[index], boxes[index].width, table.columns[index].align, style.size);
        drawing.place(cell, boxes[index].x, style.padding);
        drawing.height = std::max(drawing.height, cell.height + 2 * style.padding);
    }
    drawing.add(Stroke{{0, drawing.height, width_, 0}});
    return drawing;
}

} // namespace rackwright
