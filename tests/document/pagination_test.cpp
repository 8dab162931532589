#include "ui/render/pdf.h"
#include "ui/render/shape_painter.h"

#include <QPageRanges>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>

namespace rackwright::test {
namespace {

std::vector<Lettering> wordsOn(const Drawing& page) {
    std::vector<Lettering> words;
    for (const Shape& shape : page.shapes) {
        if (const auto* lettering = std::get_if<Lettering>(&shape)) {
            words.push_back(*lettering);
        }
    }
    return words;
}

std::vector<Box> placesOf(const Drawing& page, std::string_view text) {
    std::vector<Box> boxes;
    for (const Lettering& words : wordsOn(page)) {
        if (words.text == text) {
            boxes.push_back(words.box);
        }
    }
    return boxes;
}

bool has(const Drawing& page, std::string_view text) {
    return !placesOf(page, text).empty();
}

std::vector<Drawing> pagesOf(std::vector<Block> blocks) {
    return paginate({.blocks = std::move(blocks)}, Paper::A4).sheets;
}

/// Every word that starts with "w", in the order that it is set. None may reach the footer.
std::vector<std::string> numberedWords(const std::vector<Drawing>& pages) {
    std::vector<std::string> found;
    for (const Drawing& page : pages) {
        for (const Lettering& line : wordsOn(page)) {
            for (const QString& word : QString::fromStdString(line.text).split(' ')) {
                if (word.startsWith('w')) {
                    found.push_back(word.toStdString());
                    EXPECT_LT(line.box.bottom(), page.height - 18) << line.text;
                }
            }
        }
    }
    return found;
}

std::vector<std::string> wordsUpTo(int count) {
    std::vector<std::string> words(static_cast<std::size_t>(count));
    std::ranges::generate(words, [next = 0]() mutable { return "w" + std::to_string(next++); });
    return words;
}

TEST(Pagination, RepeatsTableHeadersAndStrandsNoHeading) {
    for (std::size_t rows = 25; rows < 40; ++rows) {
        const Table table{{{"Column"}}, std::vector(rows, std::vector<TableCell>{{"row"}})};
        for (const Drawing& page :
             paginate({.blocks = {table, Heading{"Next"}, Table{{{"Column"}}, {{{"last"}}}}}}, Paper::A4).sheets) {
            EXPECT_TRUE(has(page, "Column")) << rows;
            EXPECT_EQ(has(page, "Next"), has(page, "last")) << rows;
        }
    }
}

TEST(Pagination, ACellOrABannerTallerThanAPageRunsOn) {
    std::string text;
    for (const std::string& word : wordsUpTo(2500)) {
        text += word + " ";
    }
    const std::vector<Drawing> pages = pagesOf({Heading{"Long"}, Table{{{"Name"}, {"Evidence"}}, {{{"one"}, {text}}}}});
    EXPECT_EQ(numberedWords(pages), wordsUpTo(2500));
    EXPECT_TRUE(std::ranges::all_of(pages, [](const Drawing& page) { return has(page, "Evidence"); }));
    EXPECT_EQ(numberedWords(pagesOf({Banner{Tone::Bad, "Long", text}})), wordsUpTo(2500));
}

TEST(Pagination, AListingKeepsItsOrderAndRepeatsItsHeadingInEachColumn) {
    for (const int count : {1, 59, 60, 61, 118, 119, 400}) {
        Table table{.columns = {{"Name"}}, .rows = {headingRow("Group")}, .listing = true};
        for (const std::string& word : wordsUpTo(count)) {
            table.rows.push_back({{word}});
        }
        const std::vector<Drawing> pages = pagesOf({table});
        EXPECT_EQ(numberedWords(pages), wordsUpTo(count));
        EXPECT_LE(std::ssize(pages), count / 110 + 1);
        for (const Drawing& page : pages) {
            EXPECT_EQ(placesOf(page, "Group").size(), placesOf(page, "Name").size()) << count;
        }
    }
}

TEST(Pagination, RowsThatDoNotFitBesideAFigureFollowIt) {
    Table table{{{"Name"}}};
    for (const std::string& word : wordsUpTo(70)) {
        table.rows.push_back({{word}});
    }
    const std::vector<Drawing> pages = pagesOf({Figure{{80, 150}, 1, table}});
    EXPECT_EQ(numberedWords(pages), wordsUpTo(70));
    EXPECT_GT(placesOf(pages.front(), "w0").at(0).x, 80);
}

TEST(Pagination, AFigureShrinksToFinishAPageOnlyAsFarAsItMay) {
    const Figure tall{{100, 150}};
    const Drawing lower{100, 110, {Patch{{0, 0, 100, 110}}}};
    EXPECT_EQ(pagesOf({tall, Figure{lower, 0.8}}).size(), 1U);
    EXPECT_EQ(pagesOf({tall, Figure{lower, 0.95}}).size(), 2U);
}

TEST(Pagination, AChapterOfOneSentenceIsSpacedLikeAnyOther) {
    const Drawing page = pagesOf({Heading{"One", Heading::Level::Chapter}, Paragraph{"Short."},
                                  Heading{"Two", Heading::Level::Chapter}, Paragraph{"More."}})
                             .front();
    EXPECT_GT(placesOf(page, "Two").at(0).y - placesOf(page, "Short.").at(0).bottom(), 8);
}

TEST(Pagination, ABarOrAPillLeavesACellItsWords) {
    const Drawing page = pagesOf({Table{{{}, {}},
                                        {{{.text = "12 of 64", .bar = TableCell::Bar{0.2}},
                                          {.text = "Over", .note = "By a third", .tone = Tone::Bad}}}}})
                             .front();
    EXPECT_TRUE(has(page, "12 of 64"));
    EXPECT_TRUE(has(page, "By a third"));
}

TEST(Pagination, SignaturesNeverStandOnAPageAlone) {
    for (int filled = 150; filled < 250; filled += 10) {
        const Drawing last = pagesOf({Figure{{100, filled * 1.0}}, Heading{"Sign-off"},
                                      Table{{{"Revision"}}, {{{"B"}}}}, SignOff{{"Engineer", "Client"}}})
                                 .back();
        EXPECT_TRUE(has(last, "Sign-off") && has(last, "Client")) << filled;
    }
}

TEST(Pagination, ALongAmountIsNeverBroken) {
    const Table table{{{"", 158}, {"", 20, Align::Right}}, {{{}, {"¥9,444,654,450"}}}};
    EXPECT_TRUE(has(pagesOf({table}).front(), "¥9,444,654,450"));
}

TEST(Wrapping, KeepsCordsAndFiguresWhole) {
    const ShapePainter measure(Theme::of(Shade::Light));
    for (int width = 28; width < 45; ++width) {
        for (const std::string& line :
             measure.wrapped("A/L1, B/L1, A/L2, B/L2 at 1,200 kW and 21.1 kW · 32 A", 3, false, width)) {
            EXPECT_FALSE(line.ends_with('/') || line.starts_with("kW") || line.starts_with("·")) << line;
        }
    }
}

TEST(Wrapping, ArabicLettersJoin) {
    const ShapePainter measure(Theme::of(Shade::Light));
    if (!QFontMetricsF(Theme::of(Shade::Light).font(12)).inFont(QChar(0x0628))) {
        GTEST_SKIP() << "No font has Arabic";
    }
    // Joined, this letter is far narrower than it is alone.
    EXPECT_LT(measure.widthOf("بببببب", 3, false), 0.8 * 6 * measure.widthOf("ب", 3, false));
}

TEST(Printing, TakesThePagesInTheRanges) {
    EXPECT_THAT(pagesIn(QPageRanges::fromString("2,4-9"), 5), testing::ElementsAre(1, 3, 4));
    EXPECT_THAT(pagesIn(QPageRanges::fromString("6-9"), 5), testing::IsEmpty());
    EXPECT_EQ(pagesIn({}, 5).size(), 5U);
}

} // namespace
} // namespace rackwright::test
