#include "ui/render/pagination.h"

#include "ui/render/page_breaks.h"
#include "ui/render/qt_text.h"
#include "ui/render/typesetter.h"

#include <QPainter>

#include <algorithm>
#include <utility>

namespace rackwright {
namespace {

constexpr double bodyTop = 26;
constexpr double footerHeight = 19;
/// A table, or the two rows at either end of one, up to this tall is not split between pages.
constexpr double keptTogether = 48;
/// Less than this of a long text or a listing is not worth starting at the foot of a page.
constexpr double leastStart = 26;
constexpr double figurePadding = 3;
constexpr double tableGap = 2;

bool isChapter(const Heading& heading) {
    return heading.level == Heading::Level::Chapter;
}

class Paginator {
public:
    Paginator(const Document& document, QSizeF size)
        : document_(document), sheet_{size.width(), size.height()},
          body_{sideMargin, bodyTop, size.width() - 2 * sideMargin, size.height() - bodyTop - footerHeight},
          typesetter_(body_.width) {
        pages_.logo = logoOf(document.brand);
        pages_.theme = pages_.theme.withAccent(QColor(qs(document.brand.colour)));
        turnPage();
    }

    void add(const Block& block, const Block* next) {
        keptBelow_ = keptWith(block, next);
        std::visit(*this, block);
        // Only a note, or more of the same, follows a table closely.
        const auto* paragraph = std::get_if<Paragraph>(next);
        if (std::holds_alternative<Table>(block) && y_ > body_.y && lead_.height == 0 &&
            (std::get_if<Figure>(next) != nullptr || (paragraph != nullptr && !paragraph->note))) {
            spaceAboveLead_ = 2.5;
        }
    }

    void operator()(const Title& title) { putText(typesetter_.set(title)); }

    void operator()(const PageBreak& /*unused*/) {
        put({});
        turnPage();
    }

    void operator()(const Heading& heading) {
        // What is held can stand by itself, unless it only opens the chapter that this is a part of.
        constexpr double longestOpening = 22;
        if (leadLevel_ >= heading.level || lead_.height > longestOpening) {
            put({});
        }
        if (lead_.height == 0) {
            spaceAboveLead_ = isChapter(heading) ? 9 : 5;
        } else {
            lead_.height += 2.5;
        }
        leadLevel_ = heading.level;
        pages_.bookmarks.push_back({heading, 0, lead_.height});
        stack(lead_, typesetter_.set(heading));
    }

    void operator()(const Banner& banner) {
        Drawing drawing{body_.width, lead_.height == 0 && y_ > body_.y ? 1.0 : 0.0};
        stack(drawing, typesetter_.set(banner));
        drawing.height += 1.5;
        introduce(drawing);
    }

    void operator()(const Paragraph& paragraph) { introduce(typesetter_.set(paragraph)); }

    void operator()(const SignOff& signOff) {
        put(typesetter_.set(signOff));
        signOffPage_ = pages_.sheets.size();
    }

    void operator()(const Figure& figure) {
        // Rather than leave much of a page empty, a figure that may shrink parts from its listing.
        const bool fillsGap = figure.leastScale < 1 && room() > body_.height * 0.36 &&
                              room() < figure.drawing.height * figure.leastScale + figurePadding + keptBelow_;
        keptBelow_ = fillsGap ? 0 : keptBelow_;
        const double below = figurePadding + keptBelow_;
        const auto fits = [&](const Drawing& drawn) { return drawn.height + below <= room(); };
        const Drawing& drawing =
            figure.smaller && !fits(figure.drawing) && fits(*figure.smaller) ? *figure.smaller : figure.drawing;
        const double onItsOwn = std::max(body_.height - lead_.height - below - 0.01, leastStart);
        double scale = std::min({1.0, body_.width / drawing.width, onItsOwn / drawing.height});
        if (const double here = (room() - below - 0.01) / drawing.height; here >= figure.leastScale) {
            scale = std::min(scale, here);
        }
        Drawing placed{body_.width, drawing.height * scale + figurePadding};
        placed.place(drawing, 0, 1, scale);
        const Table rest = setBeside(figure.beside, placed, drawing.width * scale + 4);
        put(placed, keptBelow_);
        (*this)(rest);
    }

    void operator()(const Table& table) {
        if (table.rows.empty()) {
            return;
        }
        // A table with no header carries straight on from one before it.
        const bool headed = typesetter_.setHeader(table).height > 0;
        y_ += headed && lead_.height == 0 && y_ > body_.y ? tableGap : 0;
        table.listing ? putListing(table) : putRows(table);
    }

    void operator()(const Cover& cover) {
        turnPage();
        coverPage_ = pages_.sheets.size() - 1;
        Drawing& page = pages_.sheets.back();
        page.add(Patch{{0, 0, 9, sheet_.height}, Ink::Accent});
        page.place(Typesetter(body_.width - 14).set(cover, body_.height), body_.x + 12, body_.y);
        y_ = body_.bottom();
        turnPage();
    }

    /// It leaves room, which is filled in once every chapter has its page.
    void operator()(const Contents& /*unused*/) {
        const auto chapters = std::ranges::count_if(document_.blocks, [](const Block& block) {
            return std::holds_alternative<Heading>(block) && isChapter(std::get<Heading>(block));
        });
        const auto lines = (chapters + 1) / 2;
        const Drawing room{body_.width, static_cast<double>(lines) * contentsLine + 2};
        (*this)(Heading{"Contents"});
        pages_.bookmarks.pop_back();
        put(room);
        contents_ = {pages_.sheets.size() - 1,
                     {body_.x, y_ - room.height, body_.width / 2 - 5, contentsLine},
                     static_cast<std::size_t>(lines)};
    }

    Pages finish() && {
        put({});
        if (pages_.sheets.size() > 1 && pages_.sheets.back().shapes.empty()) {
            pages_.sheets.pop_back();
        }
        fillContents();
        for (std::size_t index = 0; index < pages_.sheets.size(); ++index) {
            const Box room = index == coverPage_ ? Box{body_.x + 12, body_.y, 70, 24} : Box{body_.x, 9.5, 50, 8.5};
            const QSizeF size = QSizeF(pages_.logo.size()).scaled(room.width, room.height, Qt::KeepAspectRatio);
            pages_.logoBoxes.push_back({room.x, room.bottom() - size.height(), size.width(), size.height()});
            if (index != coverPage_) {
                addMargins(index);
            }
        }
        return std::move(pages_);
    }

private:
    static constexpr double contentsLine = 5.6;

    struct ContentsRoom {
        std::size_t page;
        Box firstLine;
        std::size_t lines;
    };

    void fillContents() {
        std::size_t count = 0;
        for (std::size_t index = 0; contents_ && index < pages_.bookmarks.size(); ++index) {
            const Bookmark& mark = pages_.bookmarks[index];
            if (isChapter(mark.heading)) {
                const std::size_t column = count / contents_->lines;
                Box line = contents_->firstLine;
                line.x += static_cast<double>(column) * (body_.width - line.width);
                line.y += static_cast<double>(count++ % contents_->lines) * contentsLine;
                Drawing& page = pages_.sheets[contents_->page];
                page.add(Lettering{{line.x, line.y, line.width - 10, line.height}, mark.heading.text, 3.1});
                page.add(Lettering{line, std::to_string(mark.page + 1), 3.1, Ink::Muted, Align::Right});
                page.add(Stroke{{line.x, line.bottom(), line.width, 0}});
                pages_.links.push_back({contents_->page, line, index});
            }
        }
    }

    void addMargins(std::size_t index) {
        Drawing& page = pages_.sheets[index];
        const double half = body_.width / 2;
        if (pages_.logo.isNull()) {
            page.add(Lettering{{body_.x, 12, half - 2, 6}, document_.headerLeft, 3.3, Ink::Text, Align::Left, true});
        }
        page.add(Lettering{{body_.x + half, 12, half, 6}, document_.headerRight, 2.9, Ink::Muted, Align::Right});
        page.add(Stroke{{body_.x, 20, body_.width, 0}, document_.brand.colour.empty() ? Ink::Text : Ink::Accent, 0.5});
        const Box foot{body_.x, sheet_.height - 15, body_.width, 6};
        page.add(Stroke{{foot.x, foot.y - 1, foot.width, 0}});
        page.add(Lettering{{foot.x, foot.y, foot.width - 30, foot.height},
                           document_.footer + (signOffPage_ > 0 ? " on page " + std::to_string(signOffPage_) : ""),
                           2.8,
                           Ink::Muted});
        page.add(Lettering{foot, "Page " + std::to_string(index + 1) + " of " + std::to_string(pages_.sheets.size()),
                           2.8, Ink::Muted, Align::Right});
    }

    void turnPage() {
        if (pages_.sheets.empty() || y_ > body_.y) {
            pages_.sheets.push_back(sheet_);
        }
        y_ = body_.y;
    }

    /// What this page has left beneath what is held.
    double room() const { return body_.bottom() - y_ - (y_ > body_.y ? spaceAboveLead_ : 0) - lead_.height; }

    /// The height of what must stay on a page with the end of a block: a short note, lines to sign on, or the listing
    /// of a figure.
    double keptWith(const Block& block, const Block* next) const {
        if (const auto* note = std::get_if<Paragraph>(next); note != nullptr && note->note) {
            const double height = typesetter_.set(*note).height;
            return height < leastStart ? height : 0;
        }
        if (const auto* signOff = std::get_if<SignOff>(next)) {
            return typesetter_.set(*signOff).height;
        }
        const auto* figure = std::get_if<Figure>(&block);
        const auto* table = std::get_if<Table>(next);
        if (figure == nullptr || table == nullptr || !table->listing || table->rows.empty()) {
            return 0;
        }
        Listing listing(*table, body_.width);
        const double most =
            body_.height - lead_.height - figure->drawing.height * figure->leastScale - figurePadding - tableGap;
        const double height = listing.take(most).height;
        return listing.done() && height <= most ? height + tableGap : 0;
    }

    /// Adds to a figure as many rows as a page would take beside it, and returns the others.
    Table setBeside(Table table, Drawing& figure, double left) const {
        if (table.rows.empty()) {
            return table;
        }
        const Typesetter typesetter(body_.width - left);
        const double most = std::max(figure.height, room() - keptBelow_ - 0.01);
        Drawing rows = typesetter.setHeader(table);
        auto row = table.rows.begin();
        for (; row != table.rows.end(); ++row) {
            const Drawing next = typesetter.setRow(table, *row);
            if (rows.height + next.height > most) {
                break;
            }
            stack(rows, next);
        }
        table.rows.erase(table.rows.begin(), row);
        figure.place(rows, left, 0);
        figure.height = std::max(figure.height, rows.height);
        return table;
    }

    void putListing(const Table& table) {
        for (Listing listing(table, body_.width); !listing.done();) {
            if (room() < leastStart) {
                turnPage();
            }
            putText(listing.take(room()));
            if (!listing.done()) {
                turnPage();
            }
        }
    }

    void putRows(const Table& table) {
        const Drawing header = typesetter_.setHeader(table);
        std::vector<Drawing> rows;
        double height = 0;
        for (const TableRow& cells : table.rows) {
            height += rows.emplace_back(typesetter_.setRow(table, cells)).height;
        }
        const auto staysWithNext = [&](std::size_t index, double run) {
            const bool atAnEnd = index == 0 || index + 2 == rows.size();
            return height <= keptTogether || isHeading(table.rows[index]) ||
                   (atAnEnd && run + rows[index + 1].height <= keptTogether);
        };
        for (std::size_t index = 0; index < rows.size();) {
            const bool first = index == 0;
            Drawing run{body_.width};
            do {
                stack(run, rows[index++]);
            } while (index < rows.size() && staysWithNext(index - 1, run.height));
            const double below = index == rows.size() ? keptBelow_ : 0;
            const double needed = isLong(run) ? leastStart : run.height + below;
            if (room() < needed + (first ? header.height : 0)) {
                turnPage();
            }
            if (first || y_ == body_.y) {
                stack(lead_, header);
            }
            putText(std::move(run), header);
        }
    }

    /// What follows a heading introduces what comes next, and stays with it.
    void introduce(const Drawing& drawing) {
        const bool follows = lead_.height > 0 && lead_.height + drawing.height < body_.height / 5;
        follows ? stack(lead_, drawing) : putText(drawing);
    }

    bool isLong(const Drawing& text) const { return text.height > body_.height / 4; }

    /// A long text runs on over as many pages as it needs, each of which starts with `header`.
    void putText(Drawing text, const Drawing& header = {}) {
        for (bool divided = isLong(text); divided && text.height > room();) {
            if (room() < leastStart) {
                turnPage();
                divided = room() >= leastStart;
                continue;
            }
            put(cutOff(text, room() - 0.01));
            turnPage();
            stack(lead_, header);
        }
        put(text);
    }

    /// Places what is held and then the drawing, on the next page if this one lacks the room for them and `below`.
    void put(const Drawing& drawing, double below = 0) {
        stack(lead_, drawing);
        if (lead_.height > 0 && room() < below - 0.001) {
            turnPage();
        }
        y_ += y_ > body_.y ? spaceAboveLead_ : 0;
        for (; placedBookmarks_ < pages_.bookmarks.size(); ++placedBookmarks_) {
            pages_.bookmarks[placedBookmarks_].page = pages_.sheets.size() - 1;
            pages_.bookmarks[placedBookmarks_].y += y_;
        }
        pages_.sheets.back().place(lead_, body_.x, y_);
        y_ += std::exchange(lead_, {}).height;
        spaceAboveLead_ = 0;
        leadLevel_.reset();
    }

    const Document& document_;
    Drawing sheet_;
    Box body_;
    Typesetter typesetter_;
    Pages pages_;
    double y_ = 0;
    /// Headings and what introduces them, held back so that they land on the same page as what follows.
    Drawing lead_;
    /// Of the last heading that is held.
    std::optional<Heading::Level> leadLevel_;
    double spaceAboveLead_ = 0;
    double keptBelow_ = 0;
    std::size_t placedBookmarks_ = 0;
    std::size_t signOffPage_ = 0;
    std::optional<std::size_t> coverPage_;
    std::optional<ContentsRoom> contents_;
};

} // namespace

QSizeF sizeOf(Paper paper) {
    return paper == Paper::A4 ? QSizeF(210, 297) : QSizeF(215.9, 279.4);
}

void Pages::paint(QPainter& painter, std::size_t page) const {
    ShapePainter(theme).paint(painter, sheets.at(page));
    if (!logo.isNull()) {
        painter.setRenderHints(QPainter::SmoothPixmapTransform | QPainter::LosslessImageRendering);
        painter.drawImage(rectOf(logoBoxes.at(page)), logo);
    }
}

Pages paginate(const Document& document, Paper paper) {
    Paginator paginator(document, sizeOf(paper));
    for (const Block& block : document.blocks) {
        paginator.add(block, &block == &document.blocks.back() ? nullptr : &block + 1);
    }
    return std::move(paginator).finish();
}

QImage logoOf(const Brand& brand) {
    constexpr int mostPixels = 1200;
    const QImage logo = QImage::fromData(QByteArray::fromStdString(brand.logo));
    return logo.width() > mostPixels || logo.height() > mostPixels
               ? logo.scaled(mostPixels, mostPixels, Qt::KeepAspectRatio, Qt::SmoothTransformation)
               : logo;
}

} // namespace rackwright
